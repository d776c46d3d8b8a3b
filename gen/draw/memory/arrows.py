"""The path of each arrow. It is level within a column, where nothing else is at that height."""

import math
from collections.abc import Iterator

from gen.draw.memory.graph import Link
from gen.draw.memory.layout import Layout
from gen.draw.scene import XY

_BEND_POINTS = 24


def path(layout: Layout, link: Link) -> list[XY]:
    source, target, pen = link.source, link.target, layout.pen
    level, port = layout.level(source, link.slot), _port(layout, link)
    near, far, way = (1, 0, -1) if source.is_mirrored else (0, 1, 1)
    box = layout.box(target)
    tip = (box.right if source.is_mirrored else box.x) - 4 * way, port
    neck = layout.spans[target.column][near] - (4 + 4.5 * pen.weight) * way, port
    points = [(layout.box(source).centre[0], level), (layout.spans[source.column][far], level)]
    if link.is_backward:
        return [*points, *_way_back(layout, link, level, port), tip]
    for lane in link.lanes:
        left, right = layout.spans[lane.column]
        points += [*_bend(points[-1], (left, layout.level(lane))), (right, layout.level(lane))]
    return [*points, *_bend(points[-1], neck), tip]


def _way_back(layout: Layout, link: Link, level: float, port: float) -> list[XY]:
    reach = layout.pen.arrow
    x = layout.spans[link.source.column][1] + reach * 0.4
    points = [(x, level), (x, layout.level(link.lanes[0]))]
    for lane in link.lanes:
        left, right = layout.spans[lane.column]
        points += [*_bend(points[-1], (right, layout.level(lane))), (left, layout.level(lane))]
    x = points[-1][0] - reach * 0.75
    return [*points, (x, points[-1][1]), (x, port)]


def _port(layout: Layout, link: Link) -> float:
    """Arrows into one side of an array arrive one under another, in the order they come from."""

    def origin(each: Link) -> float:
        return layout.level(each.lanes[-1]) if each.lanes else layout.level(each.source, each.slot)

    rivals = [
        each
        for each in layout.cluster.links
        if each.target is link.target and each.source.is_mirrored == link.source.is_mirrored
    ]
    rivals.sort(key=origin)
    pen, at = layout.pen, rivals.index(link)
    apart = min(pen.weight * 7, pen.cell / len(rivals))
    backward = sum(each.is_backward for each in rivals)
    if backward:  # they come from below, so the others can stay level
        apart = min(apart, pen.pitch * 0.9 / len(rivals))
    return layout.level(link.target) + (at - max(len(rivals) - backward - 1, 0) / 2) * apart


def _bend(start: XY, end: XY) -> Iterator[XY]:
    """A curve that is level at both ends, without its start."""
    count = _BEND_POINTS if abs(end[1] - start[1]) > 0.5 else 1
    for step in range(1, count + 1):
        share = step / count
        eased = (1 - math.cos(math.pi * share)) / 2
        yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * eased
