"""Life as a student would write it. `packed` and `sparse` do the same, fast."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]

OFFSETS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


@dataclass(frozen=True)
class BirthSurvival:
    """The neighbour counts at which a dead cell is born, and at which a live one survives."""

    birth: tuple[int, ...] = (3,)
    survival: tuple[int, ...] = (2, 3)

    def lives(self, alive: bool, neighbours: int) -> bool:
        return neighbours in (self.survival if alive else self.birth)

    def __str__(self) -> str:
        return f"B{''.join(map(str, self.birth))}/S{''.join(map(str, self.survival))}"


CONWAY = BirthSurvival()


class World(NamedTuple):
    edges: str = "infinite"
    """Or `dead` or `wrap`, which have a size."""
    rows: int = 0
    cols: int = 0

    def neighbours(self, cell: Cell) -> list[Cell]:
        """On a tiny wrapped grid a cell can come up twice, and then counts twice."""
        near = [(cell[0] + down, cell[1] + right) for down, right in OFFSETS]
        if self.edges == "wrap":
            return [(row % self.rows, col % self.cols) for row, col in near]
        return [other for other in near if self.holds(other)]

    def holds(self, cell: Cell) -> bool:
        return self.edges == "infinite" or (0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols)


def neighbour_counts(live: set[Cell], world: World) -> Counter[Cell]:
    return Counter(other for cell in live for other in world.neighbours(cell))


def next_generation(live: set[Cell], world: World, rule: BirthSurvival) -> set[Cell]:
    counts = neighbour_counts(live, world)
    return {cell for cell in live | set(counts) if rule.lives(cell in live, counts[cell])}
