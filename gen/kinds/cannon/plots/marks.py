"""The marks that all of the cannon's plots share."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gen.core.words import listed
from gen.draw.labels import DOWN, UP
from gen.draw.plot import Plot
from gen.draw.scene import XY, Box, Disc, Polygon
from gen.kinds.cannon.rules import Flight, Point, Target

_SAME_SPOT = 16
_MOST_LABELS = 20


class Spot(NamedTuple):
    at: XY
    hit: bool | None
    """None where there is no target to hit."""


def mark_cannon(plot: Plot, at: XY) -> None:
    x, y = at
    plot.scene.add(Polygon([(x, y - 17), (x + 15, y + 11), (x - 15, y + 11)], plot.theme.ink))
    plot.labels.reserve(Box.around(at, 32, 34))


def label_cannon(plot: Plot, at: XY) -> None:
    plot.labels.place("cannon", at, plot.theme.ink, DOWN, size=28)


def mark_shots(plot: Plot, spots: Sequence[Spot], away_from: XY | None = None) -> None:
    """A disc for a hit and a cross for a miss. Shots on one spot share a label."""
    theme = plot.theme
    colours = {True: theme.good, False: theme.bad, None: theme.accent}
    groups: dict[Spot, list[int]] = {}
    for number, spot in enumerate(spots, 1):
        near = (g for g in groups if g.hit == spot.hit and math.dist(g.at, spot.at) < _SAME_SPOT)
        if first := next(near, None):
            groups[first].append(number)
            continue
        groups[spot] = [number]
        plot.scene.add(Disc(spot.at, 17, theme.background))
        if spot.hit is False:
            plot.scene.cross(spot.at, 10, theme.bad, 6)
        else:
            plot.scene.add(Disc(spot.at, 13, colours[spot.hit]))
        plot.labels.reserve(Box.around(spot.at, 30, 30))
    for (at, hit), numbers in list(groups.items())[:_MOST_LABELS]:
        toward: float = UP + 45
        if away_from and math.dist(at, away_from) > 1:
            toward = math.degrees(math.atan2(at[1] - away_from[1], at[0] - away_from[0]))
        plot.labels.place(numbered(numbers), at, colours[hit], toward, size=32, bold=True)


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


def metres(length: float) -> str:
    return f"{length:,.1f} m"
