"""Random squares with a chosen verdict. The wrong ones are a small step from a magic one."""

from gen.core.chance import Chance
from gen.kinds.magic import methods
from gen.kinds.magic.rules import VERDICTS, Square, check, symmetries


def possible_verdicts(n: int) -> tuple[str, ...]:
    return VERDICTS[:2] if n == 1 else VERDICTS[1:] if n == 2 else VERDICTS


def random_square(n: int, seed: int, want: str) -> Square:
    chance = Chance("magic", seed)
    while True:
        square = _order_two(want, chance) if n == 2 else _spoiled(_magic(n, chance), want, chance)
        result = check(square)
        # Where it can be had, a semi-magic square fails on one diagonal only.
        both_fail = want == "semi-magic" and n > 2 and result.constant not in result.diagonal_sums
        if result.verdict == want and not both_fail:
            return square


def _magic(n: int, chance: Chance) -> Square:
    """One of many squares, by changes that keep every sum."""
    square = _relabelled(methods.generate(n), chance)
    half = [chance.choice((i, n - 1 - i)) for i in chance.shuffled(range(n // 2))]
    order = [*half, *[n // 2] * (n % 2), *(n - 1 - i for i in reversed(half))]
    return chance.choice(symmetries(_reordered(square, order)))


def _relabelled(square: Square, chance: Chance) -> Square:
    n = len(square)
    if n % 2:  # in base n, each line holds every digit once, or the middle digit throughout
        high, low = (_fixing_the_middle(n, chance) for _ in range(2))
        labels = [n * high[value // n] + low[value % n] for value in range(n * n)]
    elif n == 4:  # in base 2, each line holds each bit twice
        bits, flips = chance.shuffled(range(4)), chance.next_int(16)
        labels = [sum((v >> i & 1) << bit for i, bit in enumerate(bits)) ^ flips for v in range(16)]
    else:
        labels = list(range(n * n))[:: chance.choice((1, -1))]
    return tuple(tuple(labels[value - 1] + 1 for value in row) for row in square)


def _fixing_the_middle(n: int, chance: Chance) -> list[int]:
    digits = chance.shuffled(digit for digit in range(n) if digit != n // 2)
    return [*digits[: n // 2], n // 2, *digits[n // 2 :]]


def _reordered(square: Square, order: list[int]) -> Square:
    """Rows and columns alike, which keeps their sums and the main diagonal's."""
    return tuple(tuple(square[row][col] for col in order) for row in order)


def _spoiled(square: Square, want: str, chance: Chance) -> Square:
    n = len(square)
    if want == "semi-magic":
        return chance.choice(symmetries(_reordered(square, chance.shuffled(range(n)))))
    if want == "equal sums":
        shift = chance.choice((-1, 1, 2, 3, 4, 5, 6))
        return tuple(tuple(value + shift for value in row) for row in square)
    if want == "not magic":  # a near miss: two close numbers change places
        low = chance.between(1, n * n - 1)
        high = min(low + chance.between(1, 2), n * n)
        swap = {low: high, high: low}
        return tuple(tuple(swap.get(value, value) for value in row) for row in square)
    return square


def _order_two(want: str, chance: Chance) -> Square:
    if want == "not magic":
        a, b, c, d = chance.shuffled(range(1, 5))
        return (a, b), (c, d)
    a = chance.between(1, 9)
    b = a if want == "equal sums" else chance.between(1, 9)
    return (a, b), (b, a)
