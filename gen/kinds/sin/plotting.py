"""Run a program on a blank canvas, as far as it gets."""

from dataclasses import dataclass
from typing import NamedTuple

from gen.kinds.sin.answer import SineProblem
from gen.kinds.sin.rules import Pixel, Rules


class Throw(NamedTuple):
    col: int
    """The loop's."""
    pixel: Pixel


@dataclass(frozen=True)
class Plotted:
    pixels: list[Pixel]
    throw: Throw | None = None

    def rows(self, width: int) -> list[int | None]:
        """Of each column's top pixel."""
        tops = dict(sorted(self.pixels, reverse=True))
        return [tops.get(col) for col in range(width)]


def plot(problem: SineProblem, rules: Rules) -> Plotted:
    wave, pixels = problem.wave, list[Pixel]()
    for col in rules.columns(wave):
        pixel = rules.pixel(col, rules.row_of(wave, col))
        landing = rules.landing(wave, *pixel, problem.language)
        if landing is None:
            return Plotted(pixels, Throw(col, pixel))
        pixels.append((pixel[0], landing))
    return Plotted(pixels)
