"""Run a universe, find its fate, and give back any generation that is to be drawn."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial

import numpy as np

from gen.core import limits
from gen.core.faults import Fault
from gen.kinds.life.engines import soup
from gen.kinds.life.engines.packed import PackedGrid
from gen.kinds.life.engines.plain import PlainEngine
from gen.kinds.life.engines.snapshot import Coordinates, Snapshot
from gen.kinds.life.engines.sparse import SparsePlane
from gen.kinds.life.problem import LifeProblem, Soup
from gen.kinds.life.rules import Cell, Rules

Engine = PackedGrid | SparsePlane | PlainEngine

_KEPT_BYTES = 64 * 2**20


class History:
    def __init__(self, problem: LifeProblem, rules: Rules) -> None:
        self.problem, self.rules = problem, rules
        self.population: list[int] = []
        self.settled_at: int | None = None
        self.period: int | None = None
        self.shift: Cell = (0, 0)
        self.first_stopped_birth: int | None = None
        engine = _engine(problem, rules)
        self.start = engine.snapshot()
        self._live_through(engine)
        reached = len(self.population) - 1
        self.final, _ = self._advanced(engine, reached, problem.generations, (0, 0))
        while len(self.population) <= problem.generations:
            self.population.append(self.population[-(self.period or 1)])
        self._kept = {0: self.start, problem.generations: self.final}
        self._kept_bytes = 0

    @property
    def fate(self) -> str:
        if self.period is None:
            return "unsettled" if self.settled_at is None else "extinct"
        if self.shift != (0, 0):
            return "spaceship"
        return "still life" if self.period == 1 else "oscillator"

    def snapshots(self, generations: Iterable[int]) -> Iterator[Snapshot]:
        """These generations, which must rise. Those that were not kept are run again."""
        engine, at, drift = None, 0, (0, 0)
        for generation in generations:
            snapshot = self._kept.get(generation)
            if snapshot is None:
                engine = engine or _engine(self.problem, self.rules)
                snapshot, drift = self._advanced(engine, at, generation, drift)
                at = generation
                if self._kept_bytes < _KEPT_BYTES:
                    self._kept[generation] = snapshot
                    self._kept_bytes += snapshot.size_in_bytes
            yield snapshot

    def _live_through(self, engine: Engine) -> None:
        """Step until the last generation, or until the rest follows from what has been."""
        seen: dict[Hashable, tuple[int, Cell]] = {}
        work = 0
        for generation in range(self.problem.generations + 1):
            if generation:
                engine.step()
            self.population.append(engine.population)
            if engine.birth_was_stopped and self.first_stopped_birth is None:
                self.first_stopped_birth = generation
            if not engine.population:
                self.settled_at = generation
                return
            anchor = engine.anchor()
            first, origin = seen.setdefault(engine.fingerprint(), (generation, anchor))
            if first < generation:
                self.settled_at, self.period = first, generation - first
                self.shift = anchor[0] - origin[0], anchor[1] - origin[1]
                return
            work += engine.population
            if isinstance(engine, SparsePlane) and generation < self.problem.generations:
                _check_budget(work, engine.population, generation)

    def _advanced(self, engine: Engine, at: int, goal: int, drift: Cell) -> tuple[Snapshot, Cell]:
        """Step from `at` to `goal`, skipping whole periods; `drift` is how far those moved it."""
        while at < goal and engine.population:
            if self.period and at >= (self.settled_at or 0) and goal - at >= self.period:
                laps = (goal - at) // self.period
                drift = drift[0] + laps * self.shift[0], drift[1] + laps * self.shift[1]
                at += laps * self.period
            else:
                engine.step()
                at += 1
        return engine.snapshot(drift), drift


def _check_budget(work: int, population: int, generation: int) -> None:
    if population > limits.LIFE_INFINITE_CELLS:
        limit = f"{limits.LIFE_INFINITE_CELLS:,} live cells"
    elif work > limits.LIFE_INFINITE_WORK:
        limit = f"{limits.LIFE_INFINITE_WORK:,} live cells summed over the generations"
    else:
        return
    raise Fault.on_key(
        "generations",
        f"At generation {generation:,} this run passes the limit of {limit}. "
        f"Set generations to {generation:,} or less, or bound it with rows and cols.",
    )


def _engine(problem: LifeProblem, rules: Rules) -> Engine:
    """The fast engines stand in for the right rules only."""
    world, lives = problem.world, partial(rules.lives, problem.rule)
    if type(rules) is not Rules:
        rows, cols = _start_cells(problem)
        return PlainEngine(set(zip(rows.tolist(), cols.tolist())), problem, rules)
    if world.edges == "infinite":
        return SparsePlane(*_start_cells(problem), lives, problem.generations)
    if isinstance(problem.start, Soup):
        grid = soup.fill(problem.start)
    else:
        grid = np.zeros((world.rows, world.cols), np.bool_)
        grid[_start_cells(problem)] = True
    return PackedGrid(grid, world.edges == "wrap", lives)


def _start_cells(problem: LifeProblem) -> tuple[Coordinates, Coordinates]:
    start = problem.start
    if isinstance(start, Soup):
        rows, cols = np.nonzero(soup.fill(start))
    else:
        lengths = np.array(start.lengths, np.int64)
        along = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        rows = np.repeat(np.array(start.rows, np.int64), lengths)
        cols = np.repeat(np.array(start.cols, np.int64), lengths) + along
    return rows.astype(np.int64) + problem.moved_by[0], cols.astype(np.int64) + problem.moved_by[1]
