"""The arcs in 3-D, seen from the south-east at equal scale.

The projection is done here because matplotlib's 3-D axes place their labels where they overlap.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import product

from gen.draw.labels import DOWN, RIGHT, UP
from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot, tick_label, ticks
from gen.draw.scene import XY, Polygon, Scene, Stroke
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.plots.marks import (
    Spot,
    arc,
    label_cannon,
    mark_cannon,
    mark_shots,
    outline,
    target_name,
)
from gen.kinds.cannon.rules import Point

Project = Callable[[float, float, float], XY]

_TURN, _TILT = math.radians(22), math.radians(27)
_MOST_ARCS = 50


def flights(answer: CannonAnswer, style: Style) -> Scene:
    targets, location = answer.problem.targets, answer.problem.location
    arcs = [arc(shot.flight) for shot in answer.fired[:_MOST_ARCS]]
    places = [point for path in arcs for point in path]
    places += [corner for target in targets for corner in (target.p1, target.p2)]
    xs, ys = _grid_lines(places)
    corners = [Point(x, y) for x, y in product((xs[0], xs[-1]), (ys[0], ys[-1]))]
    width, height = style.room
    rim = min(44, height / 12)  # for labels
    spare = 2 * rim + min(160, width / 12)
    us, vs = zip(*(_flat(point.x, point.y, point.z) for point in (*places, *corners)))
    across, up = max(us) - min(us), max(vs) - min(vs)
    scale = min((width - spare) / across, (height - 2 * rim) / up)
    plot, theme = Plot(style, up * scale + 3 * rim), style.theme
    middle = (min(us) + max(us)) / 2, (min(vs) + max(vs)) / 2
    project = _projection(middle, scale, plot.area.centre)
    _ground(plot, project, xs, ys)
    for target in targets:
        edge = [project(x, y, 0) for x, y in outline(target)]
        plot.scene.add(Polygon(edge[:-1], theme.accent_tint), Stroke(edge, theme.accent, 4))
        plot.labels.avoid(edge)
    for shot, path in zip(answer.fired, arcs):
        top, end = path[len(path) // 2], path[-1]
        shadow = [project(path[0].x, path[0].y, 0), project(end.x, end.y, 0)]
        plot.scene.add(Stroke(shadow, theme.line, 2))
        plot.line([project(top.x, top.y, 0), project(top.x, top.y, top.z)], theme.line, 2, DASHED)
        curve = [project(point.x, point.y, point.z) for point in path]
        colour = theme.good if shot.hit else theme.bad if targets else theme.accent
        plot.scene.add(Stroke(curve, colour, 5))
        plot.labels.avoid(curve)
    origin = project(location.x, location.y, 0)
    mark_cannon(plot, origin)
    ends = [project(path[-1].x, path[-1].y, 0) for path in arcs]
    hits = [shot.hit if targets else None for shot in answer.fired]
    mark_shots(plot, [Spot(*pair, n) for n, pair in enumerate(zip(ends, hits), 1)], origin)
    label_cannon(plot, origin)
    for index, target in enumerate(targets[:5]):
        at = project(target.centre.x, target.bounds[1], 0)
        plot.labels.place(target_name(index, len(targets)), at, theme.accent, DOWN, gap=8, size=28)
    _number_the_ground(plot, project, xs, ys)
    return plot.scene


def _grid_lines(places: list[Point]) -> tuple[list[float], list[float]]:
    """Evenly spaced lines, the same distance apart both ways, that enclose the places."""
    xs, ys = [point.x for point in places], [point.y for point in places]
    size = max(max(xs) - min(xs), max(ys) - min(ys), *(point.z for point in places), 1)
    first, second, *_ = ticks((0, size), 700, whole=False, upright=True)
    step = second - first
    return _multiples_around(xs, step), _multiples_around(ys, step)


def _multiples_around(values: list[float], step: float) -> list[float]:
    first, last = math.floor(min(values) / step - 0.01), math.ceil(max(values) / step + 0.01)
    return [step * k for k in range(first, last + 1)]


def _flat(x: float, y: float, z: float) -> XY:
    depth = y * math.cos(_TURN) - x * math.sin(_TURN)
    across = x * math.cos(_TURN) + y * math.sin(_TURN)
    return across, depth * math.sin(_TILT) + z * math.cos(_TILT)


def _projection(middle: XY, scale: float, centre: XY) -> Project:
    def project(x: float, y: float, z: float) -> XY:
        u, v = _flat(x, y, z)
        return centre[0] + (u - middle[0]) * scale, centre[1] - (v - middle[1]) * scale

    return project


def _ground(plot: Plot, project: Project, xs: list[float], ys: list[float]) -> None:
    theme = plot.theme
    for x in xs:
        plot.scene.add(Stroke([project(x, ys[0], 0), project(x, ys[-1], 0)], theme.faint, 2))
    for y in ys:
        plot.scene.add(Stroke([project(xs[0], y, 0), project(xs[-1], y, 0)], theme.faint, 2))
    rim = [project(xs[0], ys[0], 0), project(xs[-1], ys[0], 0), project(xs[-1], ys[-1], 0)]
    plot.scene.add(Stroke(rim, theme.line, 3))
    plot.labels.avoid(rim)


def _number_the_ground(plot: Plot, project: Project, xs: list[float], ys: list[float]) -> None:
    """Last, and only where there is room: the shots matter more."""
    place, theme = partial(plot.labels.place, size=28, optional=True), plot.theme
    place("north", project(xs[-1], ys[-1], 0), theme.ink, UP + 45, 8)
    for x in xs[1::2]:
        place(f"x = {tick_label(x)}", project(x, ys[0], 0), theme.muted, DOWN + 20, 10)
    for y in ys[1:-1:2]:
        place(f"y = {tick_label(y)}", project(xs[-1], y, 0), theme.muted, RIGHT + 20, 14)
