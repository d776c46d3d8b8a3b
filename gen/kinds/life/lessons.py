"""What a lecture says of the rules and of the edges, found by trying the rules out."""

from typing import NamedTuple

from gen.kinds.life.rules import CONWAY, OFFSETS, BirthSurvival, Cell, Rules, World

CENTRE = (1, 1)
_CARD = World("dead", 3, 3)
_COUNTS = range(len(OFFSETS) + 1)
_FILLED_IN_TURN = [(0, 0), (1, 2), (2, 1), (0, 2), (2, 0), (0, 1), (2, 2), (1, 0)]
"""Scattered, so that no example suggests that the neighbours must touch."""


class Case(NamedTuple):
    """One rule: what becomes of a cell with any of these counts, and a 3 x 3 example."""

    outcome: str
    counts: tuple[int, ...]
    example: set[Cell]
    lives: bool


def cases(rule: BirthSurvival, rules: Rules) -> list[Case]:
    """Conway's four. Under another rule: death, survival, birth and no birth, where they occur."""

    def counts(alive: bool, lives: bool) -> tuple[int, ...]:
        after = (rules.next_generation(_example(alive, n), _CARD, rule) for n in _COUNTS)
        return tuple(n for n, live in zip(_COUNTS, after) if (CENTRE in live) == lives)

    def case(outcome: str, own: tuple[int, ...], alive: bool, lives: bool) -> list[Case]:
        if not own:
            return []
        shown = next((count for count in own if count), 0)  # no neighbour at all shows little
        return [Case(outcome, own, _example(alive, shown), lives)]

    surviving, dying = counts(True, True), counts(True, False)
    survival = case("survives", surviving, True, True)
    birth = case("born", counts(False, True), False, True)
    if surviving == CONWAY.survival:
        lonely = case("lonely", tuple(n for n in dying if n < surviving[0]), True, False)
        crowded = case("crowded", tuple(n for n in dying if n > surviving[-1]), True, False)
        return [*lonely, *survival, *crowded, *birth]
    no_birth = case("stays dead", counts(False, False), False, False)
    return [*case("dies", dying, True, False), *survival, *birth, *no_birth]


def _example(alive: bool, count: int) -> set[Cell]:
    return {*_FILLED_IN_TURN[:count], *([CENTRE] if alive else [])}


def copies(world: World, rules: Rules) -> dict[Cell, Cell]:
    """For each place just beyond the edges, the cell that is counted there, if any is."""
    found = {}
    rim = {(row, col) for row in (0, world.rows - 1) for col in range(world.cols)}
    rim |= {(row, col) for row in range(world.rows) for col in (0, world.cols - 1)}
    for row, col in sorted(rim):
        near = rules.neighbours((row, col), world)
        if len(near) == len(OFFSETS):
            for (down, right), cell in zip(OFFSETS, near):
                if not world.holds(place := (row + down, col + right)):
                    found[place] = cell
    return found
