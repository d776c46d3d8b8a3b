"""The infinite plane as a sorted list of live cells. Sorting their neighbours counts them."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gen.core.faults import Fault
from gen.kinds.life.engines.snapshot import Coordinates, Lives, Scattered
from gen.kinds.life.rules import OFFSETS, Cell


class SparsePlane:
    """A cell is one number, `2 * (row * stride + col) + 1`.

    It votes for each neighbour with that cell's even number. Sorted, the votes for a cell stand
    together, followed by the cell itself if it is alive.
    """

    birth_was_stopped = False

    def __init__(
        self, rows: Coordinates, cols: Coordinates, lives: Lives, generations: int
    ) -> None:
        self.down, self.across = _Axis(rows, generations), _Axis(cols, generations)
        # Twice the width, so that two shapes with equal gaps between their numbers are equal.
        self.stride = 2 * self.across.length
        largest = 2 * self.down.length * self.stride
        if largest >= 2**63:
            text = "So many cells so far apart are past the limit for this many generations."
            raise Fault.on_key("generations", f"{text} Run fewer.")
        number = np.int32 if largest < 2**31 else np.int64  # the shorter sorts twice as fast
        keys = self.down.squeeze(rows) * self.stride + self.across.squeeze(cols)
        self.cells: NDArray[Any] = np.unique(2 * keys + 1).astype(number)
        steps = [2 * (down * self.stride + right) - 1 for down, right in OFFSETS]
        self.ballot: NDArray[Any] = np.array([0, *steps], number)[:, None]
        # By twice the length of a cell's run of equal places, plus one if the cell is alive.
        self.lives = np.array([lives(bool(i & 1), i // 2 - i % 2) for i in range(20)])

    @property
    def population(self) -> int:
        return len(self.cells)

    def step(self) -> None:
        if not len(self.cells):
            return
        votes = (self.ballot + self.cells).ravel()
        votes.sort()
        places = votes | 1
        is_end = np.ones(len(votes) + 1, np.bool_)
        np.not_equal(places[1:], places[:-1], out=is_end[1:-1])
        ends = is_end.nonzero()[0]
        last = votes.take(ends[1:] - 1)
        outcome = ends[1:] - ends[:-1]
        outcome += outcome
        outcome += last & 1
        self.cells = last.compress(self.lives.take(outcome)) | 1

    def fingerprint(self) -> bytes:
        """The same for a shape wherever it is."""
        return hashlib.sha256((self.cells - self.cells[:1]).data).digest()

    def anchor(self) -> Cell:
        return divmod(int(self.cells[0]) >> 1, self.stride)

    def snapshot(self, moved_by: Cell = (0, 0)) -> Scattered:
        rows, cols = np.divmod(self.cells.astype(np.int64) >> 1, self.stride)
        down, right = moved_by
        return Scattered(self.down.restore(rows) + down, self.across.restore(cols) + right)


class _Axis:
    """Shortens each gap that nothing can cross in time, so that any span fits a number."""

    def __init__(self, positions: Coordinates, generations: int) -> None:
        margin = generations + 2
        self.real = np.unique(positions) if len(positions) else np.zeros(1, np.int64)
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
