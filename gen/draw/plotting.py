"""Paint a plot's axes, curves and guide lines with matplotlib. Its labels go on top, as any do."""

from itertools import groupby
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from matplotlib.transforms import Affine2D, Bbox, BboxTransform
from PIL import Image

from gen.draw import charts
from gen.draw.scene import Chart, Guide, Rect, Scene
from gen.draw.theme import DPI, points


def paint(scene: Scene) -> Image.Image:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()  # the user's own settings must not change a figure
        # The size in pixels is cut, not rounded, so a hair is added.
        size = (scene.width + 1e-9) / DPI, (scene.height + 1e-9) / DPI
        figure = Figure(size, dpi=DPI, facecolor=scene.background)
        _add_shapes(scene, figure)
        # A figure is a cycle, freed only by the collector, so it must not hold the pixels. It
        # would through a canvas, or through the titles of an `Axes`.
        agg: Any = RendererAgg(scene.width, scene.height, DPI)  # type: ignore[no-untyped-call]
        figure.draw(agg)
    return Image.frombytes("RGB", (scene.width, scene.height), agg.buffer_rgba(), "raw", "RGBX")


def _add_shapes(scene: Scene, figure: Figure) -> None:
    from_pixels = Affine2D().scale(1, -1).translate(0, scene.height)
    for layer, (_, alike) in enumerate(groupby(charts.lower_layer(scene), _pen)):
        first, *others = alike
        place: dict[str, Any] = {"transform": from_pixels, "zorder": layer}
        if isinstance(first, Rect):
            x, y, width, height = first.box
            figure.add_artist(Rectangle((x, y), width, height, color=first.colour, lw=0, **place))
        elif isinstance(first, Chart):
            _add_data(first, scene, figure, layer)
        else:
            paths = [guide.points for guide in (first, *others) if isinstance(guide, Guide)]
            lines = LineCollection(paths, colors=first.colour, lw=points(first.width), **place)
            lines.set(joinstyle="round", capstyle="butt" if first.dashes else "projecting")
            lines.set(linestyle=(0, first.dashes) if first.dashes else "solid")
            figure.add_artist(lines)


def _pen(shape: Rect | Guide | Chart) -> object:
    """Equal for guides that can be drawn in one go."""
    return shape[1:] if isinstance(shape, Guide) else id(shape)


def _add_data(chart: Chart, scene: Scene, figure: Figure, layer: int) -> None:
    x, _, width, height = chart.box
    frame = Bbox.from_bounds(x, scene.height - chart.box.bottom, width, height)
    from_data = BboxTransform(Bbox(list(zip(chart.across, chart.up))), frame)
    place: dict[str, Any] = {"transform": from_data, "clip_box": frame, "zorder": layer}
    for area in chart.areas:
        figure.add_artist(Polygon(area.points, color=area.colour, linewidth=0, **place))
    for curve in chart.curves:
        xs, ys = zip(*curve.points)
        line = Line2D(xs, ys, color=curve.colour, linewidth=points(curve.width), **place)
        if charts.has_dots(curve):
            line.set(marker="o", markersize=points(2 * charts.DOT), markeredgewidth=0)
        figure.add_artist(line)
