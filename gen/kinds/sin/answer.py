from dataclasses import dataclass

from gen.contract.problem import Problem
from gen.kinds.sin.rules import Rules, Wave

Colour = tuple[int, int, int]

_ASKED_AT = (0.1, 0.35, 0.6, 0.8)


@dataclass(frozen=True)
class SineProblem(Problem):
    wave: Wave
    connect: bool = False
    axis: bool = True
    background: Colour = (0, 0, 0)
    axis_colour: Colour = (255, 0, 0)
    curve_colour: Colour = (255, 255, 0)

    def asked_columns(self) -> list[int]:
        return sorted({round(share * (self.wave.width - 1)) for share in _ASKED_AT})


@dataclass(frozen=True)
class Facts:
    amplitude: float
    offset: int
    rows: list[int]
    out_of_bounds: tuple[int, int] | None


@dataclass(frozen=True)
class SineAnswer(Facts):
    problem: SineProblem
    xs: list[float]
    ys: list[float]


def solve(problem: SineProblem, rules: Rules) -> SineAnswer:
    wave = problem.wave
    xs = [rules.x(wave, col) for col in range(wave.width)]
    ys = [rules.y(wave, x) for x in xs]
    rows = [rules.row(wave, y) for y in ys]
    outside = (pixel for pixel in enumerate(rows) if not rules.is_inside(wave, *pixel))
    return SineAnswer(wave.amplitude, wave.offset, rows, next(outside, None), problem, xs, ys)
