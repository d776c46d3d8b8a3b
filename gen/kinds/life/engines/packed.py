"""A bounded grid at 64 cells a word. Adders made of bit operations count all 64 at once."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from gen.kinds.life.engines.snapshot import Bits, Dense, Lives
from gen.kinds.life.rules import Cell

Words = NDArray[np.uint64]

_ONE, _TOP, _ALL = np.uint64(1), np.uint64(63), np.uint64(2**64 - 1)


class PackedGrid:
    """The rows lie end to end in one array, so that "above" and "below" are plain offsets.

    A ring of spare cells surrounds the grid: dead, or on a torus a copy of the far side. One
    more blank row at each end lets the ring be stepped too, which shows a birth off the edge.
    """

    def __init__(self, grid: Bits, wrap: bool, lives: Lives) -> None:
        self.rows, self.cols = grid.shape
        self.wrap = wrap
        self.width = (self.cols + 2 + 63) // 64
        self.cells, self.inside = self._pack(grid), self._pack(np.ones_like(grid))
        self.population = int(np.count_nonzero(grid))
        self.birth_was_stopped = False
        # The block of nine counts the cell itself, which spares a subtraction.
        self.outcomes = [
            (total, lives(False, total), lives(True, total - 1))
            for total in range(1, 10)
            if lives(False, total) or lives(True, total - 1)
        ]
        self.work = np.zeros((9, len(self.cells)), np.uint64)

    def step(self) -> None:
        if self.wrap:
            self._copy_far_sides()
        inner = slice(self.width, -self.width)
        alive, inside = self.cells[inner], self.inside[inner]
        following = self._apply_rule(alive, self._block_totals())
        np.bitwise_and(following, inside, out=alive)
        if not self.wrap and not self.birth_was_stopped:
            self.birth_was_stopped = not np.array_equal(following, alive)
        self.population = int(np.bitwise_count(alive).sum(dtype=np.uint32))

    def fingerprint(self) -> bytes:
        return hashlib.sha256(self.cells.data).digest()

    def anchor(self) -> Cell:
        return 0, 0

    def snapshot(self, moved_by: Cell = (0, 0)) -> Dense:
        lines = self.cells.reshape(-1, self.width)[2:-2]
        return Dense(lines.astype("<u8").view(np.uint8), self.cols)

    def _pack(self, grid: Bits) -> Words:
        bits = np.zeros((self.rows + 4, self.width * 64), np.bool_)
        bits[2:-2, 1 : self.cols + 1] = grid
        return np.packbits(bits, bitorder="little").view("<u8").astype(np.uint64)

    def _copy_far_sides(self) -> None:
        lines = self.cells.reshape(-1, self.width)
        for source, ghost in ((self.cols, 0), (1, self.cols + 1)):
            bit = (lines[:, source // 64] >> np.uint64(source % 64)) & _ONE
            lines[:, ghost // 64] |= bit << np.uint64(ghost % 64)
        lines[1], lines[-2] = lines[-3], lines[2]

    def _block_totals(self) -> list[Words]:
        """The four binary digits of the number of live cells in each 3 x 3 block."""
        cells, width = self.cells, self.width
        west, east, spare, low, high = self.work[:5]
        np.left_shift(cells, _ONE, out=west)
        west[1:] |= np.right_shift(cells, _TOP, out=spare)[:-1]
        np.right_shift(cells, _ONE, out=east)
        east[:-1] |= np.left_shift(cells, _TOP, out=spare)[1:]
        _add(west, cells, east, low, high, spare)

        above, level, below = slice(-2 * width), slice(width, -width), slice(2 * width, None)
        ones, twos, spare, _, _, fours, eights, carry, _ = self.work[:, level]
        _add(low[above], low[level], low[below], ones, carry, spare)
        _add(high[above], high[level], high[below], twos, fours, spare)
        np.bitwise_and(twos, carry, out=spare)
        twos ^= carry
        np.bitwise_and(fours, spare, out=eights)
        fours ^= spare
        return [ones, twos, fours, eights]

    def _apply_rule(self, alive: Words, digits: list[Words]) -> Words:
        _, _, spare, match, _, _, _, _, following = self.work[:, self.width : -self.width]
        following.fill(0)
        for total, if_dead, if_alive in self.outcomes:
            # No total passes 9, so only 1 and 9 need the eights to tell them apart.
            places = (3, 0) if total >= 8 else (0, 1, 2, 3) if total == 1 else (0, 1, 2)
            tests = [(digits[place], bool(total >> place & 1)) for place in places]
            if if_dead != if_alive:
                tests.append((alive, if_alive))
            match.fill(_ALL)
            for words, wanted in tests:
                match &= words if wanted else np.invert(words, out=spare)
            following |= match
        result: Words = following
        return result


def _add(a: Words, b: Words, c: Words, digit: Words, carry: Words, spare: Words) -> None:
    """A full adder: three bits in; their sum's low digit and its carry out."""
    np.bitwise_xor(a, b, out=spare)
    np.bitwise_xor(spare, c, out=digit)
    spare &= c
    np.bitwise_and(a, b, out=carry)
    carry |= spare
