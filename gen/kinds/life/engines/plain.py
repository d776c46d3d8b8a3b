"""The rules themselves as an engine: slow, but right for whatever rules it is given."""

import numpy as np

from gen.kinds.life.engines.snapshot import Dense, Scattered, Snapshot
from gen.kinds.life.problem import LifeProblem
from gen.kinds.life.rules import Cell, Rules


class PlainEngine:
    birth_was_stopped = False

    def __init__(self, live: set[Cell], problem: LifeProblem, rules: Rules) -> None:
        self.live, self.world, self.rule, self.rules = live, problem.world, problem.rule, rules

    @property
    def population(self) -> int:
        return len(self.live)

    def step(self) -> None:
        self.live = self.rules.next_generation(self.live, self.world, self.rule)

    def anchor(self) -> Cell:
        return min(self.live) if self.world.edges == "infinite" else (0, 0)

    def fingerprint(self) -> frozenset[Cell]:
        top, left = self.anchor()
        return frozenset((row - top, col - left) for row, col in self.live)

    def snapshot(self, moved_by: Cell = (0, 0)) -> Snapshot:
        rows, cols = np.array(sorted(self.live), np.int64).reshape(-1, 2).T
        if self.world.edges == "infinite":
            return Scattered(rows + moved_by[0], cols + moved_by[1])
        bits = np.zeros((self.world.rows, 1 + self.world.cols), np.bool_)
        bits[rows, 1 + cols] = True
        return Dense(np.packbits(bits, axis=1, bitorder="little"), self.world.cols)
