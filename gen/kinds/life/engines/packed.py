"""A bounded grid, stepped 64 cells to a word."""

import hashlib

import numpy as np

from gen.kinds.life.engines.adders import WORK_ARRAYS, Adders
from gen.kinds.life.engines.bands import Bits, Words
from gen.kinds.life.engines.snapshot import Dense
from gen.kinds.life.rules import BirthSurvival, Cell

_STRETCH = 9_000
"""In words. The adders' arrays for this many stay in the processor's cache."""
_ONE = np.ones((), np.uint64)


class Board:
    """Packed cells with none alive at their rim. The lines of words lie end to end in one array."""

    def __init__(self, words: Words, rule: BirthSurvival) -> None:
        size, width = words.size, words.shape[1]
        cells = np.zeros(size + 2 * width + 2, np.uint64)
        lines = cells[1:-1].reshape(-1, width)
        self.words = lines[1:-1]
        self.words[:] = words
        self.seams = lines[0], lines[1], lines[-2], lines[-1]
        self.following = np.empty_like(words)
        work = _aligned(WORK_ARRAYS, min(size, _STRETCH) + 2)
        following = self.following.ravel()
        self.adders = [
            Adders(cells, width, 1 + width + at, following[at : at + _STRETCH], work, rule)
            for at in range(0, size, _STRETCH)
        ]

    def run(self, steps: int) -> list[int]:
        """The population after each step."""
        counts = np.empty((steps, *self.words.shape), np.uint8)
        for count in counts:
            self._step()
            np.bitwise_count(self.words, count)
        populations: list[int] = counts.reshape(steps, -1).sum(1, np.uint32).tolist()
        return populations

    def _step(self) -> None:
        self._find_following()
        self.words[:] = self.following

    def _find_following(self) -> None:
        above, first, last, below = self.seams  # a band's last row is above the next one's first
        np.left_shift(last, _ONE, above)
        np.right_shift(first, _ONE, below)
        for adders in self.adders:
            adders.apply()


class PackedGrid(Board):
    """A ring of spare cells surrounds the grid: dead, or on a torus a copy of the far side.

    The ring is stepped too, which shows a birth off the edge.
    """

    def __init__(self, grid: Bits, wrap: bool, rule: BirthSurvival) -> None:
        super().__init__(Dense.of(grid).words, rule)
        self.rows, self.cols = grid.shape
        self.wrap, self.inside = wrap, Dense.of(np.ones_like(grid)).words
        self.first_population = int(np.count_nonzero(grid))
        self.generation = 0
        self.first_stopped_birth: int | None = None

    def fingerprint(self) -> bytes:
        return hashlib.sha256(self.words.data).digest()

    def anchor(self) -> Cell:
        return 0, 0

    def snapshot(self, moved_by: Cell = (0, 0)) -> Dense:
        return Dense(self.words.copy(), self.rows, self.cols)

    def saved(self) -> tuple[int, Words]:
        return self.generation, self.words.copy()

    def restore(self, saved: tuple[int, Words]) -> None:
        self.generation, self.words[:] = saved

    def _step(self) -> None:
        if self.wrap:
            self._copy_far_sides()
        self._find_following()
        np.bitwise_and(self.following, self.inside, self.words)
        self.generation += 1
        is_watched = not self.wrap and self.first_stopped_birth is None
        if is_watched and not np.array_equal(self.following, self.words):
            self.first_stopped_birth = self.generation

    def _copy_far_sides(self) -> None:
        words = self.words
        for source, ghost in ((self.rows, 0), (1, self.rows + 1)):
            band, line = divmod(source, len(words))
            row = (words[line] >> band) & _ONE
            band, line = divmod(ghost, len(words))
            words[line] |= row << band
        words[:, 0], words[:, -1] = words[:, -2], words[:, 1]


def _aligned(count: int, size: int) -> Words:
    """Arrays that each start a 64-byte line of the cache, where they are faster to write."""
    size += -size % 8
    room = np.empty(count * size + 8, np.uint64)
    start = -room.ctypes.data // 8 % 8
    return room[start : start + count * size].reshape(count, size)
