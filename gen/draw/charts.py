"""A chart's frame, grid and labels as plain shapes, so that every format draws them alike."""

from gen.draw import fonts
from gen.draw.scene import XY, Chart, Disc, Guide, Mark, Polygon, Rect, Scene, Text
from gen.draw.theme import TICK

_DOT = 7
"""The radius of the dot on each point of a curve that has few."""
_MOST_DOTS = 61
_AXIS, _GRID = 2, 1.5


def lower_layer(scene: Scene) -> list[Rect | Guide | Chart]:
    """In the order of painting. Here a `Chart` stands for its areas and curves alone."""
    shapes: list[Rect | Guide | Chart] = []
    for chart in scene.shapes:
        if isinstance(chart, Chart):
            shapes += [Rect(chart.box, chart.ground)] if chart.ground else _grid(chart)
            shapes += [chart, *_axes(chart)]
    return shapes + [shape for shape in scene.shapes if isinstance(shape, Guide)]


def upper_layer(scene: Scene) -> list[Mark]:
    """All the rest, with the charts' tick labels."""
    labels: list[Mark] = []
    marks: list[Mark] = []
    for shape in scene.shapes:
        if isinstance(shape, Chart):
            labels += _labels(shape)
        elif not isinstance(shape, Guide):
            marks.append(shape)
    return marks + labels


def data_in_pixels(chart: Chart) -> list[Polygon | Guide | Disc]:
    """To be cut off at the chart's box."""
    shapes: list[Polygon | Guide | Disc] = []
    for area in chart.areas:
        shapes.append(Polygon([chart.pixel(*point) for point in area.points], area.colour))
    for curve in chart.curves:
        points = [chart.pixel(*point) for point in curve.points]
        shapes.append(Guide(points, curve.colour, curve.width))
        if len(points) <= _MOST_DOTS:
            shapes += [Disc(point, _DOT, curve.colour) for point in points]
    return shapes


def _ticks(chart: Chart) -> tuple[dict[float, str], dict[float, str]]:
    """Each label by its pixel, across and up."""
    across, up = chart.ticks
    return (
        {chart.pixel(value, 0)[0]: label for value, label in across.items()},
        {chart.pixel(0, value)[1]: label for value, label in up.items()},
    )


def _grid(chart: Chart) -> list[Guide]:
    box, (xs, ys) = chart.box, _ticks(chart)
    lines = [[(x, box.y), (x, box.bottom)] for x in xs] + [[(box.x, y), (box.right, y)] for y in ys]
    return [Guide(line, chart.theme.faint, _GRID) for line in lines]


def _axes(chart: Chart) -> list[Guide]:
    box, (xs, ys) = chart.box, _ticks(chart)
    lines: list[list[XY]] = [[(x, box.bottom), (x, box.bottom + TICK - 1)] for x in xs]
    lines += [[(box.x - TICK + 1, y), (box.x, y)] for y in ys]
    if not chart.ground:
        lines.append([(box.x, box.y), (box.x, box.bottom), (box.right, box.bottom)])
    return [Guide(line, chart.theme.line, _AXIS) for line in lines]


def _labels(chart: Chart) -> list[Text]:
    box, (xs, ys), size, colour = chart.box, _ticks(chart), fonts.SMALLEST, chart.theme.muted
    below = box.bottom + 2 * TICK + size * fonts.CAP_HEIGHT / 2
    labels = [Text((x, below), label, size, colour) for x, label in xs.items()]
    labels += [Text((box.x - 2 * TICK, y), label, size, colour, "right") for y, label in ys.items()]
    return [label for label in labels if label.text]
