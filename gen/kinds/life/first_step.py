"""The step from generation 0 to 1, cell by cell, as `neighbors` and a worksheet explain it."""

from collections import Counter
from dataclasses import dataclass

from gen.core import limits
from gen.core.answer import Unavailable
from gen.core.words import counted, listed
from gen.kinds.life import rules
from gen.kinds.life.engines.snapshot import Snapshot
from gen.kinds.life.problem import Area, Run
from gen.kinds.life.rules import Cell


@dataclass(frozen=True)
class FirstStep:
    run: Run
    view: Area
    before: set[Cell]
    counts: Counter[Cell]
    after: set[Cell]

    def what_happens(self, cell: Cell) -> str:
        """`survives`, `born`, `lonely`, `crowded`, or `stays dead`; under other rules, `dies`."""
        if cell in self.after:
            return "survives" if cell in self.before else "born"
        if cell not in self.before:
            return "stays dead"
        if self.run.rule.survival != rules.CONWAY.survival:
            return "dies"
        return "lonely" if self.counts[cell] < 2 else "crowded"

    def name(self, cell: Cell) -> str:
        return "".join(f"[{index + self.run.index_base}]" for index in cell)

    def explain(self, cell: Cell) -> str:
        outcome = self.what_happens(cell)
        verb = {"born": "is born", "lonely": "dies of loneliness", "crowded": "dies of crowding"}
        return (
            f"Cell {self.name(cell)} is {'alive' if cell in self.before else 'dead'} with "
            f"{counted(self.counts[cell], 'live neighbour')}, so it {verb.get(outcome, outcome)}."
        )

    def tally(self) -> str:
        before, after = self.before, self.after
        return (
            f"Generation 1 has {counted(len(after), 'live cell')}: {len(after & before)} surviving "
            f"and {len(after - before)} newborn, with {counted(len(before - after), 'death')}."
        )

    def rows(self, live: set[Cell]) -> list[str]:
        top, left, rows, cols = self.view
        return [
            "".join("O" if (row, col) in live else "." for col in range(left, left + cols))
            for row in range(top, top + rows)
        ]


def first_step(run: Run, start: Snapshot) -> FirstStep:
    view = start.area()
    if run.world.edges == "infinite":  # one cell of margin holds every birth
        view = (view.joined(Area(*run.around, 1, 1)) if run.around else view).grown(1)
    if max(view.rows, view.cols) > limits.LIFE_NEIGHBORS_SIDE:
        raise Unavailable(f"it is more than {limits.LIFE_NEIGHBORS_SIDE} cells a side")
    found = zip(*start.raster(view, view.rows, view.cols).nonzero())
    live = {(view.top + int(row), view.left + int(col)) for row, col in found}
    counts = rules.neighbour_counts(live, run.world)
    return FirstStep(run, view, live, counts, rules.next_generation(live, run.world, run.rule))


def either(counts: tuple[int, ...]) -> str:
    return listed(counts, "or") or "no number of"
