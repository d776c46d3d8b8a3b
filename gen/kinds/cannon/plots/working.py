"""The arithmetic that leads from one shot's angles to its range, a line at a time."""

from gen.core.numbers import in_full
from gen.core.words import minus
from gen.draw.theme import Tone
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.wording import degrees

Line = tuple[str, Tone]


def mathematical(shot: Shot) -> float:
    return 90 - shot.flight.bearing % 360


def from_above(shot: Shot) -> list[Line]:
    flight = shot.flight
    east, north = (flight.ground_speed * share for share in flight.heading)
    return [
        (
            minus(f"θ = 90° − {degrees(flight.bearing % 360)} = {degrees(mathematical(shot))}"),
            "bad",
        ),
        (minus(f"x: {flight.ground_speed:.2f} × cos θ = {east:z.2f} m/s"), "ink"),
        (minus(f"y: {flight.ground_speed:.2f} × sin θ = {north:z.2f} m/s"), "ink"),
    ]


def from_the_side(shot: Shot) -> list[Line]:
    flight = shot.flight
    speed, elevation = f"{flight.velocity:.6g}", degrees(flight.elevation)
    lines: list[Line] = []
    if flight.elevation != shot.aim[1]:
        lines.append((f"90° − {degrees(shot.aim[1])} = {elevation} from the horizon", "extra"))
    # The last two name their terms: multiplied as rounded, these would give other digits.
    return [
        *lines,
        (f"ground: {speed} × cos {elevation} = {flight.ground_speed:.2f} m/s", "ink"),
        (f"z: {speed} × sin {elevation} = {flight.climb:.2f} m/s", "ink"),
        (f"time: 2 × z / {in_full(flight.gravity)} = {flight.time:.2f} s", "ink"),
        (f"range: ground × time = {flight.range:.2f} m", "ink"),
    ]
