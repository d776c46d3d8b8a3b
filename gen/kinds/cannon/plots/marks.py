"""The marks that all of the cannon's plots share."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gen.core.words import listed
from gen.draw.labels import DOWN, UP
from gen.draw.plot import Plot
from gen.draw.scene import XY, Disc, Polygon
from gen.kinds.cannon.rules import Flight, Point, Target

_SAME_SPOT = 16
_MOST_LABELS = 20


class Spot(NamedTuple):
    at: XY
    hit: bool | None
    """None where there is no target to hit."""
    number: int


def mark_cannon(plot: Plot, at: XY) -> None:
    x, y = at
    plot.scene.add(Polygon([(x, y - 17), (x + 15, y + 11), (x - 15, y + 11)], plot.theme.ink))
    plot.labels.mark(at, 32)


def label_cannon(plot: Plot, at: XY) -> None:
    plot.labels.place(
        "cannon", at, plot.theme.ink, DOWN, size=28, optional=plot.labels.bounds.height < 400
    )


def colour_of(plot: Plot, hit: bool | None) -> str:
    return {True: plot.theme.good, False: plot.theme.bad, None: plot.theme.accent}[hit]


def mark_impact(plot: Plot, at: XY, hit: bool | None, scale: float = 1) -> None:
    """A disc for a hit and a cross for a miss. A small one has no halo, so it hides little."""
    if scale == 1:
        plot.scene.add(Disc(at, 17, plot.theme.background))
    if hit is False:
        plot.scene.cross(at, 10 * scale, plot.theme.bad, 6 * scale)
    else:
        plot.scene.add(Disc(at, 13 * scale, colour_of(plot, hit)))


def mark_shots(plot: Plot, spots: Sequence[Spot], away_from: XY | None = None) -> None:
    """Shots on one spot share a mark and a label."""
    groups: dict[Spot, list[int]] = {}
    for spot in spots:
        near = (g for g in groups if g.hit == spot.hit and math.dist(g.at, spot.at) < _SAME_SPOT)
        groups.setdefault(next(near, spot), []).append(spot.number)
    for spot in groups:
        is_jostled = any(math.dist(spot.at, other.at) < 30 for other in groups if other != spot)
        scale = 0.65 if is_jostled or max(plot.labels.bounds[2:]) < 290 else 1
        mark_impact(plot, spot.at, spot.hit, scale)
        plot.labels.mark(spot.at, 30 * scale)
    for (at, hit, _), numbers in list(groups.items())[:_MOST_LABELS]:
        toward: float = UP + 45
        if away_from and math.dist(at, away_from) > 1:
            toward = math.degrees(math.atan2(at[1] - away_from[1], at[0] - away_from[0]))
        plot.labels.place(numbered(numbers), at, colour_of(plot, hit), toward, size=32, bold=True)


def numbered(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]}–{numbers[-1]}"
    return ", ".join(map(str, numbers)) if len(numbers) <= 5 else listed(numbers, most=4)


def arc(flight: Flight, pieces: int = 80) -> list[Point]:
    return [flight.at(flight.time * k / pieces) for k in range(pieces + 1)]


def outline(target: Target) -> list[XY]:
    """Its corners in turn, and the first again."""
    west, south, east, north = target.bounds
    return [(west, south), (east, south), (east, north), (west, north), (west, south)]


def target_name(index: int, count: int) -> str:
    return f"target {index + 1}" if count > 1 else "target"


def metres(length: float) -> str:
    return f"{length:,.1f} m"
