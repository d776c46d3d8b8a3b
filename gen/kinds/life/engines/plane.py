"""The infinite plane, as islands of cells too far apart to meet within one leap.

A small island, such as a glider, is worked out once and then looked up. The largest goes on a
packed board, unless it is thin. Whatever is left is stepped by sorting.
"""

import hashlib
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gen.core import limits
from gen.kinds.life.engines import bands
from gen.kinds.life.engines.packed import Board
from gen.kinds.life.engines.snapshot import Coordinates, Patch, Scattered
from gen.kinds.life.engines.sparse import Numbering, Numbers
from gen.kinds.life.engines.timeline import LEAP
from gen.kinds.life.rules import BirthSurvival, Cell

_REACH = LEAP + 1
"""Nothing spreads faster than a cell a generation, so this far from an island all stays dead."""
_SMALL_ISLAND = 16
_MOST_ISLANDS = 64
_PLACES_FOR_A_CELL = 400
"""A board steps about this many places in the time that sorting takes for one live cell."""
_LARGEST_BOARD = 2**25


class _Story(NamedTuple):
    """A small island at each age through a leap, counted from the number of its first cell."""

    shapes: list[Numbers]
    populations: list[int]


class Plane:
    first_stopped_birth = None
    age: int
    """How many steps of this leap have been taken."""
    small: list[tuple[Numbers, _Story]]
    """Each with the number of its first cell."""
    board: Board | None
    corner: Cell
    rest: Numbers
    gathered: Numbers | None

    def __init__(
        self, rows: Coordinates, cols: Coordinates, rule: BirthSurvival, generations: int
    ) -> None:
        # The search for a cycle looks a leap past the end, and a story a leap past that.
        self.numbering, self.rule = Numbering(rows, cols, rule, generations + 2 * LEAP), rule
        self.first_population = len(self.numbering.start)
        self._story = lru_cache(maxsize=256)(self._told)
        self.restore(self.numbering.start)

    def run(self, steps: int) -> list[int]:
        """The population after each step. It stops short where a leap ends, or past the limit."""
        if self.age == LEAP:
            self.restore(self.saved())
        sorted_counts = []
        for _ in range(min(steps, LEAP - self.age)):
            self.rest = self.numbering.following(self.rest)
            sorted_counts.append(len(self.rest))
            if len(self.rest) > limits.LIFE_INFINITE_CELLS:
                break
        parts = [sorted_counts, *(story.populations[self.age + 1 :] for _, story in self.small)]
        if self.board:
            parts.append(self.board.run(len(sorted_counts)))
        self.age += len(sorted_counts)
        self.gathered = None
        return list(map(sum, zip(*parts)))

    def fingerprint(self) -> bytes:
        """The same for a shape wherever it is."""
        cells = self.saved()
        return hashlib.sha256((cells - cells[:1]).data).digest()

    def anchor(self) -> Cell:
        return divmod(int(self.saved()[0]) >> 1, self.numbering.stride)

    def snapshot(self, moved_by: Cell = (0, 0)) -> Patch | Scattered:
        if self.board and not self.small and not len(self.rest):
            top, left = self._real(np.array(self.corner[:1]), np.array(self.corner[1:]), moved_by)
            return Patch(self.board.words.copy(), top.item(), left.item())
        return Scattered(*self._real(*self.numbering.positions(self.saved()), moved_by))

    def saved(self) -> Numbers:
        """All the live cells, in order."""
        if self.gathered is None:
            parts = [self.rest, *(story.shapes[self.age] + first for first, story in self.small)]
            if self.board:
                grid, (top, left) = bands.unpack(self.board.words), self.corner
                places = np.flatnonzero(grid)
                rows = places // grid.shape[1]
                cols = places - rows * grid.shape[1]
                parts.append(self.numbering.numbers(rows + top, cols + left))
            self.gathered = np.sort(np.concatenate(parts), kind="stable")  # merges sorted runs
        return self.gathered

    def restore(self, saved: Numbers) -> None:
        """Begin a leap with these cells."""
        self.age, self.small, self.board = 0, [], None
        self.rest = self.gathered = saved
        islands = _islands(saved, *self.numbering.positions(saved))
        if not islands:
            return
        rest = [saved[:0]]
        for island in islands:
            if len(island) <= _SMALL_ISLAND:
                first = island[:1]
                self.small.append((first, self._story((island - first).tobytes())))
            else:
                rest.append(island)
        rest.sort(key=len)
        if len(rest) > 1 and self._put_on_a_board(rest[-1]):
            rest.pop()
        self.rest = np.concatenate(rest)

    def _put_on_a_board(self, island: Numbers) -> bool:
        rows, cols = self.numbering.positions(island)
        top, left = int(rows[0]) - _REACH, int(cols.min()) - _REACH
        height, width = int(rows[-1]) + 1 + _REACH - top, int(cols.max()) + 1 + _REACH - left
        if height * width > min(_PLACES_FOR_A_CELL * len(island), _LARGEST_BOARD):
            return False
        grid = bands.blank(height, width)
        grid.put((rows - top) * width + (cols - left), True)
        self.board, self.corner = Board(bands.pack(grid), self.rule), (top, left)
        return True

    def _told(self, shape: bytes) -> _Story:
        ages = [np.frombuffer(shape, self.numbering.type) + 1]  # a live cell's number is odd
        for _ in range(LEAP):
            ages.append(self.numbering.following(ages[-1]))
        return _Story([cells - 1 for cells in ages], list(map(len, ages)))

    def _real(
        self, rows: Numbers, cols: Numbers, moved_by: Cell
    ) -> tuple[Coordinates, Coordinates]:
        down, across = self.numbering.down, self.numbering.across
        return down.restore(rows) + moved_by[0], across.restore(cols) + moved_by[1]


def _islands(cells: Numbers, rows: Numbers, cols: Numbers) -> list[Numbers]:
    """Cut along every wide gap between rows and between columns. Empty, if that gives too many."""
    row_cuts, col_cuts = _cuts(rows), _cuts(np.sort(cols))
    if not len(row_cuts) and not len(col_cuts):
        return [cells] if len(cells) else []
    labels = row_cuts.searchsorted(rows) * (len(col_cuts) + 1) + col_cuts.searchsorted(cols)
    order = labels.argsort(kind="stable")
    cells, labels = cells[order], labels[order]
    ends = (labels[1:] != labels[:-1]).nonzero()[0] + 1
    if len(ends) >= _MOST_ISLANDS:
        return []
    return [cells[start:end] for start, end in pairwise([0, *ends.tolist(), len(cells)])]


def _cuts(ordered: Numbers) -> Numbers:
    """The last position before each wide gap."""
    return ordered[:-1][ordered[1:] - ordered[:-1] > 2 * _REACH]
