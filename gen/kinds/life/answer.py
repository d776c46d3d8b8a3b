from dataclasses import dataclass
from typing import TYPE_CHECKING

from gen.kinds.life.course import Course, course
from gen.kinds.life.first_step import FirstStep, first_step
from gen.kinds.life.lessons import Case, cases
from gen.kinds.life.problem import LifeProblem
from gen.kinds.life.rules import Cell, Rules
from gen.kinds.life.steady import Steady, is_gun, steady

if TYPE_CHECKING:
    from gen.kinds.life.engines.history import History
    from gen.kinds.life.engines.snapshot import Snapshot

_LONGEST_WRITTEN_SIDE = 256


@dataclass(frozen=True)
class Facts:
    population: list[int]
    edges: str
    rule: str
    start: list[str] | None
    final: list[str] | None
    fate: str
    settled_at: int | None
    period: int | None
    shift: Cell | None
    steady_period: int | None
    steady_growth: int | None
    steady_from: int | None


@dataclass(frozen=True)
class LifeAnswer(Facts):
    problem: LifeProblem
    steady: Steady | None
    is_gun: bool
    cases: list[Case]
    first_step: FirstStep | None
    """None if the world is too large to explain cell by cell."""
    course: Course | None
    """None if it is too large to ask."""
    first_stopped_birth: int | None
    history: "History"
    """Gives any generation's cells when asked, since all of them might not fit in memory."""


def solve(problem: LifeProblem, rules: Rules) -> LifeAnswer:
    from gen.kinds.life.engines.history import History  # NumPy is slow to import

    history = History(problem, rules)
    trend = steady(history.population)
    step = first_step(problem, history.start, rules)
    return LifeAnswer(
        population=history.population,
        edges=problem.world.edges,
        rule=str(problem.rule),
        start=_rows(history.start),
        final=_rows(history.final),
        fate=history.fate,
        settled_at=history.settled_at,
        period=history.period,
        shift=history.shift if history.fate == "spaceship" else None,
        steady_period=trend.period if trend else None,
        steady_growth=trend.growth if trend else None,
        steady_from=trend.since if trend else None,
        problem=problem,
        steady=trend,
        is_gun=trend is not None and is_gun(history, trend),
        cases=cases(problem.rule, rules),
        first_step=step,
        course=course(step, rules) if step else None,
        first_stopped_birth=history.first_stopped_birth,
        history=history,
    )


def _rows(snapshot: "Snapshot") -> list[str] | None:
    area = snapshot.area()
    if max(area.rows, area.cols) > _LONGEST_WRITTEN_SIDE:
        return None
    grid = snapshot.raster(area, area.rows, area.cols).tolist()
    return ["".join("O" if alive else "." for alive in row) for row in grid]
