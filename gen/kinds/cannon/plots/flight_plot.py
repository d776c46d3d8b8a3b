"""The arcs in 3-D, seen from the south-east at equal scale.

The projection is done here because matplotlib's 3-D axes place their labels where they overlap.
"""

import math
from collections.abc import Callable
from itertools import product

from gen.draw.labels import DOWN, RIGHT, UP
from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot, tick_label, ticks
from gen.draw.scene import XY, Box, Polygon, Scene, Stroke
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.plots.marks import Spot, arc, label_cannon, mark_cannon, mark_shots, outline
from gen.kinds.cannon.rules import Point

Project = Callable[[float, float, float], XY]

_TURN, _TILT = math.radians(22), math.radians(27)
_MOST_ARCS = 50


def flights(answer: CannonAnswer, style: Style) -> Scene:
    plot, theme = Plot(style), style.theme
    targets, location = answer.problem.targets, answer.problem.location
    arcs = [arc(shot.flight) for shot in answer.fired[:_MOST_ARCS]]
    places = [point for path in arcs for point in path]
    places += [corner for target in targets for corner in (target.p1, target.p2)]
    xs, ys = _grid_lines(places)
    corners = [Point(x, y) for x, y in product((xs[0], xs[-1]), (ys[0], ys[-1]))]
    project = _projection([*places, *corners], plot.area.inset(44))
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
    mark_shots(plot, [Spot(*pair) for pair in zip(ends, hits)], origin)
    label_cannon(plot, origin)
    for target in targets[:5]:
        at = project(target.centre.x, target.bounds[1], 0)
        plot.labels.place("target", at, theme.accent, DOWN, gap=8, size=28)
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


def _projection(places: list[Point], box: Box) -> Project:
    def flat(x: float, y: float, z: float) -> XY:
        depth = y * math.cos(_TURN) - x * math.sin(_TURN)
        across = x * math.cos(_TURN) + y * math.sin(_TURN)
        return across, depth * math.sin(_TILT) + z * math.cos(_TILT)

    us, vs = zip(*(flat(point.x, point.y, point.z) for point in places))
    scale = min((box.width - 160) / (max(us) - min(us)), box.height / (max(vs) - min(vs)))
    middle = (min(us) + max(us)) / 2, (min(vs) + max(vs)) / 2

    def project(x: float, y: float, z: float) -> XY:
        u, v = flat(x, y, z)
        return box.centre[0] + (u - middle[0]) * scale, box.centre[1] - (v - middle[1]) * scale

    return project


def _ground(plot: Plot, project: Project, xs: list[float], ys: list[float]) -> None:
    theme = plot.theme
    for x in xs:
        plot.scene.add(Stroke([project(x, ys[0], 0), project(x, ys[-1], 0)], theme.faint, 2))
    for y in ys:
        plot.scene.add(Stroke([project(xs[0], y, 0), project(xs[-1], y, 0)], theme.faint, 2))
    rim = [project(xs[0], ys[0], 0), project(xs[-1], ys[0], 0), project(xs[-1], ys[-1], 0)]
    plot.scene.add(Stroke(rim, theme.line, 3))
    place = plot.labels.place
    for x in xs[1::2]:
        place(f"x = {tick_label(x)}", project(x, ys[0], 0), theme.muted, DOWN + 20, 10, 28)
    for y in ys[1:-1:2]:
        place(f"y = {tick_label(y)}", project(xs[-1], y, 0), theme.muted, RIGHT + 20, 14, 28)
    place("north", rim[2], theme.ink, UP + 45, 8, 28)
