"""The rules themselves as an engine: slow, but right for whatever rules it is given."""

import numpy as np

from gen.kinds.life.engines.snapshot import Dense, Scattered, Snapshot
from gen.kinds.life.problem import LifeProblem
from gen.kinds.life.rules import Cell, Rules


class PlainEngine:
    first_stopped_birth = None

    def __init__(self, live: set[Cell], problem: LifeProblem, rules: Rules) -> None:
        self.live, self.world, self.rule, self.rules = live, problem.world, problem.rule, rules
        self.first_population = len(live)

    def run(self, steps: int) -> list[int]:
        """One step, however many are asked for."""
        self.live = self.rules.next_generation(self.live, self.world, self.rule)
        return [len(self.live)]

    def saved(self) -> frozenset[Cell]:
        return frozenset(self.live)

    def restore(self, saved: frozenset[Cell]) -> None:
        self.live = set(saved)

    def anchor(self) -> Cell:
        return min(self.live) if self.world.edges == "infinite" else (0, 0)

    def fingerprint(self) -> frozenset[Cell]:
        top, left = self.anchor()
        return frozenset((row - top, col - left) for row, col in self.live)

    def snapshot(self, moved_by: Cell = (0, 0)) -> Snapshot:
        rows, cols = np.array(sorted(self.live), np.int64).reshape(-1, 2).T
        if self.world.edges == "infinite":
            return Scattered(rows + moved_by[0], cols + moved_by[1])
        grid = np.zeros((self.world.rows, self.world.cols), np.bool_)
        grid[rows, cols] = True
        return Dense.of(grid)
