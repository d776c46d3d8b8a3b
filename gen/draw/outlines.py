"""A scene for matplotlib, SVG or PDF: a few kinds of shape, in the order of painting."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from gen.draw import charts
from gen.draw.scene import XY, Box, Chart, Disc, Guide, Polygon, Raster, Rect, Scene, Stroke, Text

_LONG_CURVE = 4_000


class Boxes(NamedTuple):
    """Filled as one, so that no hairline shows between neighbours."""

    boxes: Sequence[Box]
    colour: str


class Line(NamedTuple):
    points: Sequence[XY]
    colour: str
    width: float
    cap: Literal["butt", "round", "square"]
    dashes: Sequence[float] = ()
    """In pixels."""


class Clipped(NamedTuple):
    box: Box
    shapes: "Sequence[Outline]"


Outline = Boxes | Line | Clipped | Disc | Polygon | Raster | Text


def outlines(scene: Scene, lower_only: bool = False) -> Iterator[Outline]:
    yield Boxes([Box(0, 0, scene.width, scene.height)], scene.background)
    shapes = [*charts.lower_layer(scene), *([] if lower_only else charts.upper_layer(scene))]
    for colour, run in groupby(shapes, lambda shape: isinstance(shape, Rect) and shape.colour):
        if colour:
            boxes = (shape.box.snapped for shape in run if isinstance(shape, Rect))
            yield Boxes([box for box in boxes if box.width > 0 and box.height > 0], colour)
        else:
            yield from (_outline(shape) for shape in run if not isinstance(shape, Rect))


def _outline(shape: Chart | Guide | Stroke | Disc | Polygon | Raster | Text) -> Outline:
    match shape:
        case Chart():
            return Clipped(shape.box, [_outline(each) for each in charts.data_in_pixels(shape)])
        case Guide(points, colour, width, dashes):
            cap: Literal["butt", "square"] = "butt" if dashes else "square"
            return Line(_thinned(points), colour, width, cap, [width * each for each in dashes])
        case Stroke(points, colour, width):
            return Line(points, colour, width, "round")
    return shape


def _thinned(points: Sequence[XY]) -> list[XY]:
    """Of the points within one pixel's width, a long curve needs its ends and its extremes."""
    if len(points) < _LONG_CURVE:
        return list(points)
    kept = []
    for _, run in groupby(points, lambda point: round(point[0])):
        column = list(run)
        ys = [y for _, y in column]
        needed = {0, ys.index(min(ys)), ys.index(max(ys)), len(ys) - 1}
        kept += [column[at] for at in sorted(needed)]
    return kept
