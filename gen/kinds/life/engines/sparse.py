"""Live cells of the plane as a sorted list of numbers. Sorting their neighbours counts them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gen.core.faults import Fault
from gen.kinds.life.engines.snapshot import Coordinates
from gen.kinds.life.rules import OFFSETS, RULES, BirthSurvival

Numbers = NDArray[Any]


class Numbering:
    """A cell is one number, `2 * (row * stride + col) + 1`, once the widest gaps are shortened.

    It votes for each neighbour with that cell's even number. Sorted, the votes for a cell stand
    together, followed by the cell itself if it is alive.
    """

    def __init__(
        self, rows: Coordinates, cols: Coordinates, rule: BirthSurvival, generations: int
    ) -> None:
        self.down, self.across = _Axis(rows, generations), _Axis(cols, generations)
        # Twice the width, so that two shapes with equal gaps between their numbers are equal.
        self.stride = 2 * self.across.length
        self.middle = self.down.length // 2  # rows above it have negative numbers
        largest = 2 * (self.middle + 1) * self.stride
        if largest >= 2**63:
            text = "So many cells so far apart are past the limit for this many generations."
            raise Fault.on_key("generations", f"{text} Run fewer.")
        self.type = np.int32 if largest < 2**31 else np.int64  # the shorter sorts twice as fast
        self.start = _distinct(self.numbers(self.down.squeeze(rows), self.across.squeeze(cols)))
        steps = [2 * (down * self.stride + right) - 1 for down, right in OFFSETS]
        self.ballot: Numbers = np.array([0, *steps], self.type)[:, None]
        # By twice the length of a cell's run of equal places, plus one if the cell is alive.
        self.lives = np.array([RULES.lives(rule, bool(i & 1), i // 2 - i % 2) for i in range(20)])

    def numbers(self, rows: Coordinates, cols: Coordinates) -> Numbers:
        return (2 * ((rows - self.middle) * self.stride + cols) + 1).astype(self.type)

    def positions(self, cells: Numbers) -> tuple[Numbers, Numbers]:
        """With the gaps still shortened."""
        places = cells >> 1
        rows = places // self.stride
        return rows + self.middle, places - rows * self.stride

    def following(self, cells: Numbers) -> Numbers:
        if not len(cells):
            return cells
        votes = (self.ballot + cells).ravel()
        votes.sort()
        places = votes | 1
        is_end = np.ones(len(votes) + 1, np.bool_)
        np.not_equal(places[1:], places[:-1], out=is_end[1:-1])
        ends = is_end.nonzero()[0]
        last = votes.take(ends[1:] - 1)
        outcome = ends[1:] - ends[:-1]
        outcome += outcome
        outcome += last & 1
        following: Numbers = last.compress(self.lives.take(outcome)) | 1
        return following


class _Axis:
    """Shortens each gap that nothing can cross in time, so that any span fits a number."""

    def __init__(self, positions: Coordinates, generations: int) -> None:
        margin = generations + 2
        self.real = _distinct(positions) if len(positions) else np.zeros(1, np.int64)
        gaps = np.minimum(np.diff(self.real), 2 * margin)
        self.squeezed = margin + np.concatenate(([0], np.cumsum(gaps)))
        self.length = int(self.squeezed[-1]) + margin + 1
        self.borders = self.squeezed[:-1] + gaps // 2

    def squeeze(self, positions: Coordinates) -> Coordinates:
        return self.squeezed[np.searchsorted(self.real, positions)]

    def restore(self, positions: Coordinates) -> Coordinates:
        nearest = np.searchsorted(self.borders, positions)
        real: Coordinates = positions - self.squeezed[nearest] + self.real[nearest]
        return real


def _distinct(numbers: Numbers) -> Numbers:
    """What `np.unique` gives. That is slow for many numbers, and slow to import."""
    ordered = np.sort(numbers)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))
