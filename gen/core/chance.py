"""Random cases whose meaning never changes: a seed gives the same case in every release.

Python's own generators promise no such thing, so this is `java.util.Random`, whose
specification is frozen and which a student's program can reproduce.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

MULTIPLIER, INCREMENT, MASK = 0x5DEECE66D, 0xB, 2**48 - 1
_TRIES = 200


class JavaRandom:
    def __init__(self, seed: int) -> None:
        self.state = (seed ^ MULTIPLIER) & MASK

    def next_int(self, bound: int) -> int:
        while True:
            self.state = (self.state * MULTIPLIER + INCREMENT) & MASK
            bits = self.state >> 17
            if bound & (bound - 1) == 0:
                return (bound * bits) >> 31
            if bits - bits % bound + bound <= 2**31:  # Java rejects the last, partial range
                return bits % bound


class Chance(JavaRandom):
    """Choices made from any hashable story, since neighbouring Java seeds start alike."""

    def __init__(self, *story: object) -> None:
        super().__init__(derived_seed(*story))

    def between(self, low: int, high: int) -> int:
        return low + self.next_int(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.next_int(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.next_int(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


def derived_seed(*story: object) -> int:
    """A seed that fits a Java `int`, so that it can be pasted into a student's program."""
    digest = hashlib.sha256("\0".join(map(str, story)).encode()).digest()
    return int.from_bytes(digest[:4]) >> 1


@dataclass(frozen=True)
class Draw(Generic[T]):
    """A case, with the `seed` and `want` that give it again."""

    case: T
    seed: int
    want: str


def deal(
    make: Callable[[int, str], T],
    wants: Sequence[str],
    count: int,
    story: tuple[object, ...],
    version: int,
    first_seed: int | None = None,
    fair: Callable[[T], bool] = lambda case: True,
) -> list[Draw[T]]:
    """The `count` cases of one version, unlike each other and those of all earlier versions.

    Earlier versions are dealt again to know what they hold, so no version depends on how many
    follow it. Where the cases run out, the least used one comes back.
    """
    used: Counter[str] = Counter()
    hand: list[Draw[T]] = []
    for turn in range(version + 1):
        hand = []
        for place in range(count):
            want = _want(wants, story, turn, max(turn - 1, 0) * count + place)
            seeds = (derived_seed(*story, turn, place, attempt) for attempt in range(_TRIES))
            draws = (Draw(make(seed, want), seed, want) for seed in seeds)
            if first_seed is not None and place == 0:
                hand.append(Draw(make(first_seed, want), first_seed, want))
            else:
                hand.append(_freshest(draws, used, fair))
            used[repr(hand[-1].case)] += 1
    return hand


def _want(wants: Sequence[str], story: tuple[object, ...], turn: int, place: int) -> str:
    """Deal the wants like cards, so that a few versions cover them all. Version 0 has its own."""
    deck, card = divmod(place, len(wants))
    return Chance(*story, "wants", turn > 0, deck).shuffled(wants)[card]


def _freshest(draws: Iterable[Draw[T]], used: Counter[str], fair: Callable[[T], bool]) -> Draw[T]:
    ranked = []
    for draw in draws:
        rank = (used[repr(draw.case)], not fair(draw.case))
        if rank == (0, False):
            return draw
        ranked.append((rank, draw))
    return min(ranked, key=lambda pair: pair[0])[1]
