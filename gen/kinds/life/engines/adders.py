"""Count neighbours and apply the rule with bit operations, on 64 cells at once."""

import numpy as np
from numpy import bitwise_and as and_
from numpy import bitwise_or as or_
from numpy import bitwise_xor as xor

from gen.kinds.life.engines.bands import Words
from gen.kinds.life.rules import CONWAY, BirthSurvival

WORK_ARRAYS = 6


class Adders:
    """They write the next generation of a stretch of `cells`, from `start`, into `following`.

    Slicing and allocating would take as long as the sums, so all is laid out once. The last
    argument of each operation receives its result.
    """

    def __init__(
        self,
        cells: Words,
        width: int,
        start: int,
        following: Words,
        work: Words,
        rule: BirthSurvival,
    ) -> None:
        size = len(following)
        self.rule, self.is_conway, self.following = rule, rule == CONWAY, following
        self.alive = cells[start : start + size]
        self.column = [
            cells[at - 1 : at + size + 1] for at in (start - width, start, start + width)
        ]
        self.sums = list(work[:4, : size + 2])
        pair_low, pair_high, low, high = self.sums
        self.lows = low[:-2], pair_low[1:-1], low[2:]
        self.highs = high[:-2], pair_high[1:-1], high[2:]
        self.spares = list(work[4:, :size])

    def apply(self) -> None:
        # In two binary digits: the pair above and below each cell, and the column of all three.
        above, level, below = self.column
        pair_low, pair_high, low, high = self.sums
        xor(above, below, pair_low)
        and_(above, below, pair_high)
        xor(pair_low, level, low)
        and_(pair_low, level, high)
        or_(high, pair_high, high)

        # A cell's neighbours are its own pair, and the columns to its west and east.
        west, pair, east = self.lows
        ones, carry = self.spares
        _add(west, pair, east, ones, carry)
        if self.is_conway:
            self._conway(ones, carry)
        else:
            self._any_rule(ones, carry)

    def _conway(self, ones: Words, carry: Words) -> None:
        """Two or three neighbours: just one of the four digits that are worth two is set."""
        (west, pair, east), lives = self.highs, self.following
        or_(ones, self.alive, lives)
        one_side = or_(pair, carry, ones)
        is_odd = xor(carry, pair, carry)
        xor(is_odd, west, is_odd)
        xor(is_odd, east, is_odd)
        and_(lives, is_odd, lives)
        other_side = or_(west, east, carry)
        and_(lives, xor(one_side, other_side, ones), lives)

    def _any_rule(self, ones: Words, carry: Words) -> None:
        (twos, _, _), (west, pair, east) = self.lows, self.highs
        fours = self.lows[1]
        _add(west, pair, east, twos, fours)
        carried = and_(twos, carry, west)
        xor(twos, carry, twos)
        eights = and_(fours, carried, pair)
        xor(fours, carried, fours)

        (birth, survival), match, spare = (self.rule.birth, self.rule.survival), carry, west
        self.following.fill(0)
        for count in {*birth, *survival}:
            tests = [(ones, count & 1), (twos, count & 2), (fours, count & 4)]
            if count in (0, 8):  # only these two need the eights to tell them apart
                tests.append((eights, count))
            if (count in birth) != (count in survival):
                tests.append((self.alive, count in survival))
            match.fill(2**64 - 1)
            for digit, is_wanted in tests:
                and_(match, digit if is_wanted else np.invert(digit, spare), match)
            or_(self.following, match, self.following)


def _add(a: Words, b: Words, c: Words, digit: Words, carry: Words) -> None:
    """A full adder: three bits in; their sum's low digit and its carry out. It spoils `b`."""
    xor(a, c, digit)
    and_(digit, b, carry)
    xor(digit, b, digit)
    or_(carry, and_(a, c, b), carry)
