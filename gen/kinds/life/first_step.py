"""The step from generation 0 to 1, cell by cell, as `neighbors` and a worksheet explain it."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gen.core import limits
from gen.kinds.life.problem import Area, LifeProblem
from gen.kinds.life.rules import CONWAY, Cell, Rules

if TYPE_CHECKING:
    from gen.kinds.life.engines.snapshot import Snapshot


@dataclass(frozen=True)
class FirstStep:
    problem: LifeProblem
    view: Area
    before: set[Cell]
    counts: Counter[Cell]
    after: set[Cell]
    near: set[Cell]
    """The neighbours of the cell that the scenario points out."""

    def what_happens(self, cell: Cell) -> str:
        """`survives`, `born`, `lonely`, `crowded`, or `stays dead`; under other rules, `dies`."""
        if cell in self.after:
            return "survives" if cell in self.before else "born"
        if cell not in self.before:
            return "stays dead"
        if self.problem.rule.survival != CONWAY.survival:
            return "dies"
        return "lonely" if self.counts[cell] < min(CONWAY.survival) else "crowded"

    def name(self, cell: Cell) -> str:
        return self.problem.language.subscript(index + self.problem.index_base for index in cell)

    def rows(self, live: set[Cell]) -> list[str]:
        return self.view.written(live)


def first_step(problem: LifeProblem, start: "Snapshot", rules: Rules) -> FirstStep | None:
    view, world, centre = start.area(), problem.world, problem.around
    if world.edges == "infinite":  # one cell of margin holds every birth
        view = (view.joined(Area(*centre, 1, 1)) if centre else view).grown(1)
    if max(view.rows, view.cols) > limits.LIFE_NEIGHBORS_SIDE:
        return None
    found = zip(*start.raster(view, view.rows, view.cols).nonzero())
    live = {(view.top + int(row), view.left + int(col)) for row, col in found}
    near = set(rules.neighbours(centre, world)) if centre else set()
    after = rules.next_generation(live, world, problem.rule)
    return FirstStep(problem, view, live, rules.neighbour_counts(live, world), after, near)
