"""Which whole-degree aims hit a target, and which is the best."""

import math
from collections.abc import Iterator

from gen.core.numbers import snapped
from gen.kinds.cannon.rules import Cannon, Target

Aim = tuple[int, int]
"""Bearing and declination."""

_COMPASS = [(math.sin(math.radians(b)), math.cos(math.radians(b))) for b in range(360)]
_CUT = 2
"""Cutting to whole metres moves an impact by less than this."""


def distances(cannon: Cannon, target: Target) -> tuple[float, float]:
    """From the cannon to the target's nearest point, and to its farthest."""
    west, south, east, north = target.bounds
    x, y = cannon.location.x, cannon.location.y
    nearest = math.hypot(max(west - x, 0, x - east), max(south - y, 0, y - north))
    return nearest, math.hypot(max(x - west, east - x), max(y - south, north - y))


def hitting_aims(cannon: Cannon, target: Target) -> dict[Aim, tuple[int, int]]:
    """The aims that hit, with their impacts."""
    west, south, east, north = target.bounds
    nearest, farthest = distances(cannon, target)
    return {
        aim: (x, y)
        for aim, x, y in _impacts(cannon, nearest - _CUT, farthest + _CUT)
        if west <= x <= east and south <= y <= north
    }


def best_aim(cannon: Cannon, target: Target) -> Aim:
    """Nearest the centre, of the aims that hit if any does; then the lower angles."""
    impacts = hitting_aims(cannon, target) or {
        aim: (x, y) for aim, x, y in _impacts(cannon, 0, math.inf)
    }
    centre = target.centre

    def rank(aim: Aim) -> tuple[float, int, int]:
        x, y = impacts[aim]
        return (x - centre.x) ** 2 + (y - centre.y) ** 2, aim[1], aim[0]

    return min(impacts, key=rank)


def _impacts(cannon: Cannon, shortest: float, longest: float) -> Iterator[tuple[Aim, int, int]]:
    """`Flight.impact` for every aim with a range in these bounds, without an object for each."""
    x, y = cannon.location.x, cannon.location.y
    for declination in range(91):
        distance = cannon.aim(0, declination).range
        if shortest <= distance <= longest:
            for bearing, (east, north) in enumerate(_COMPASS):
                landing = snapped(x + distance * east), snapped(y + distance * north)
                yield (bearing, declination), int(landing[0]), int(landing[1])
