"""One shot's compass bearing beside its mathematical angle, and its velocity in parts."""

import math

from gen.core.words import minus
from gen.draw.notes import Note, paint_notes
from gen.draw.page import Style
from gen.draw.plot import Plot
from gen.draw.scene import XY, Box, Disc, Scene, Stroke, Text
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.wording import degrees

_NOTES = 200


def mathematical(shot: Shot) -> float:
    return 90 - shot.flight.bearing % 360


def angles(shot: Shot, style: Style) -> Scene:
    plot, flight = Plot(style), shot.flight
    area, theta = plot.area, mathematical(shot)
    half = area._replace(width=area.width / 2 - 20, height=area.height - _NOTES)
    other = half._replace(x=area.right - half.width)
    _from_above(plot, shot, half)
    _from_the_side(plot, shot, other)
    speed, elevation = f"{flight.velocity:.6g}", degrees(flight.elevation)
    east, north = (flight.ground_speed * share for share in flight.heading)
    above = [
        Note(minus(f"θ = 90° − {degrees(shot.flight.bearing % 360)} = {degrees(theta)}"), "bad"),
        Note(minus(f"x: {flight.ground_speed:.2f} × cos θ = {east:z.2f} m/s")),
        Note(minus(f"y: {flight.ground_speed:.2f} × sin θ = {north:z.2f} m/s")),
    ]
    side = [
        Note(f"ground: {speed} × cos {elevation} = {flight.ground_speed:.2f} m/s"),
        Note(f"z: {speed} × sin {elevation} = {flight.climb:.2f} m/s"),
    ]
    if flight.elevation != shot.aim[1]:
        complement = f"90° − {degrees(shot.aim[1])} = {elevation} from the horizon"
        side.insert(0, Note(complement, "extra"))
    for box, notes in ((half, above), (other, side)):
        below = Box(box.x + 60, box.bottom + 16, box.width - 60, _NOTES - 16)
        paint_notes(plot.scene, plot.theme, notes, below, 34)
    return plot.scene


def _polar(centre: XY, radius: float, angle: float) -> XY:
    turn = math.radians(angle)
    return centre[0] + radius * math.cos(turn), centre[1] - radius * math.sin(turn)


def _heading(plot: Plot, box: Box, text: str) -> Box:
    plot.scene.add(Text((box.x + 60, box.y + 22), text, 36, plot.theme.ink, "left", bold=True))
    plot.labels.bounds = box._replace(y=box.y + 56, height=box.height - 56)
    return plot.labels.bounds


def _sweep(plot: Plot, centre: XY, radius: float, start: float, end: float, colour: str) -> XY:
    """An arc with an arrowhead. Returns its middle."""
    path = [_polar(centre, radius, start + (end - start) * k / 60) for k in range(61)]
    plot.labels.avoid(path)
    head = math.degrees(22 / radius)
    if abs(end - start) > head:
        neck = end - math.copysign(head, end - start)
        shaft = [_polar(centre, radius, start + (neck - start) * k / 60) for k in range(61)]
        plot.scene.add(Stroke(shaft, colour, 5))
        plot.scene.arrow(shaft[-1], path[-1], colour, 5)
    else:
        plot.scene.add(Stroke(path, colour, 5))
    return path[30]


def _from_above(plot: Plot, shot: Shot, box: Box) -> None:
    theme, theta = plot.theme, mathematical(shot)
    box = _heading(plot, box, "From above")
    centre, radius = box.centre, box.height / 2 - 52
    plot.scene.add(Disc(centre, radius + 1, theme.faint, 3))
    for angle in (0, 90, 180, 270):
        plot.line([centre, _polar(centre, radius, angle)], theme.line, 2)
    for name, angle in (("E, +x", 0), ("N, +y", 90), ("W", 180), ("S", 270)):
        plot.labels.place(name, _polar(centre, radius, angle), theme.muted, -angle, gap=8, size=28)
    tip = _polar(centre, radius, theta)
    foot = tip[0], centre[1]
    plot.arrow(centre, foot, theme.good, 5)
    plot.arrow(foot, tip, theme.good, 5)
    plot.arrow(centre, tip, theme.ink, 7)
    bearing_at = _sweep(plot, centre, radius * 0.62, 90, theta, theme.accent)
    theta_at = _sweep(plot, centre, radius * 0.26, 0, theta, theme.bad)
    plot.labels.place(minus(f"θ = {degrees(theta)}"), theta_at, theme.bad, -theta / 2, gap=10)
    bearing = f"bearing {degrees(shot.flight.bearing % 360)}"
    plot.labels.place(bearing, bearing_at, theme.accent, -(90 + theta) / 2, gap=10)
    parts = (
        ("x", centre, foot, 90 if tip[1] < foot[1] else -90),
        ("y", foot, tip, 0 if tip[0] > centre[0] else 180),
    )
    for name, start, end, toward in parts:
        if math.dist(start, end) > 30:
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            plot.labels.place(name, middle, theme.good, toward, gap=6, size=34, bold=True)


def _from_the_side(plot: Plot, shot: Shot, box: Box) -> None:
    theme, elevation = plot.theme, shot.flight.elevation
    box = _heading(plot, box, "From the side")
    corner, length = (box.x + 70, box.bottom - 70), min(box.height - 130, 600)
    tip = _polar(corner, length, elevation)
    foot = tip[0], corner[1]
    plot.line([corner, (corner[0] + length + 40, corner[1])], theme.line, 2)
    plot.arrow(corner, foot, theme.accent, 7)
    plot.arrow(foot, tip, theme.good, 7)
    plot.arrow(corner, tip, theme.ink, 7)
    angle_at = _sweep(plot, corner, 130, 0, elevation, theme.extra)
    slope = _polar(corner, length * 0.6, elevation)
    plot.labels.place(degrees(elevation), angle_at, theme.extra, -elevation / 2, gap=10)
    plot.labels.place(f"{shot.flight.velocity:.6g} m/s", slope, theme.ink, -elevation - 90, gap=14)
    plot.labels.place("z", (foot[0], (foot[1] + tip[1]) / 2), theme.good, 0, size=34, bold=True)
    plot.labels.place("ground", ((corner[0] + foot[0]) / 2, foot[1]), theme.accent, 90)
