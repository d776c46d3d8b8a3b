"""Paint a scene with matplotlib: a plot, and any SVG or PDF."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import matplotlib
import numpy as np
from matplotlib import patches
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D
from PIL import Image

from gen.draw import fonts
from gen.draw.scene import Chart, Disc, Guide, Polygon, Raster, Rect, Scene, Shape, Stroke, Text
from gen.draw.theme import DPI, TICK

_SETTINGS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "pdf.fonttype": 42,
    "svg.fonttype": "path",  # as text, PowerPoint would change the font
    "svg.hashsalt": "gen",
}
_NO_DATES: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}
_GUIDES, _ABOVE_GUIDES = 5, 10
_MOST_DOTS = 61


def points(pixels: float) -> float:
    return pixels * 72 / DPI


@contextmanager
def figure_of(scene: Scene) -> Iterator[Figure]:
    """To be saved within the block, where the user's matplotlib settings do not hold."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # gen has a warning of its own
        # The size in pixels is cut, not rounded, so a hair is added.
        size = (scene.width + 1e-9) / DPI, (scene.height + 1e-9) / DPI
        figure = Figure(size, dpi=DPI, facecolor=scene.background)
        _paint(scene, figure)
        yield figure


def _paint(scene: Scene, figure: Figure) -> None:
    from_pixels = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1)
    transform = from_pixels + figure.transFigure
    above = []
    for shape in scene.shapes:
        if isinstance(shape, Chart):
            _paint_chart(shape, scene, figure)
        elif isinstance(shape, Guide):
            xs, ys = zip(*shape.points)
            line = Line2D(xs, ys, linewidth=points(shape.width), linestyle=shape.dashes)
            line.set(color=shape.colour, transform=transform, zorder=_GUIDES)
            figure.add_artist(line)
        else:
            above.append(shape)
    runs = groupby(above, lambda shape: isinstance(shape, Rect))
    for layer, (_, shapes) in enumerate(runs):
        style: dict[str, Any] = {"transform": transform, "zorder": _ABOVE_GUIDES + layer}
        corners, colours = [], []
        for shape in shapes:
            if isinstance(shape, Rect):
                x, y, right, bottom = shape.box.x, shape.box.y, shape.box.right, shape.box.bottom
                corners.append([(x, y), (right, y), (right, bottom), (x, bottom)])
                colours.append(shape.colour)
            else:
                _paint_shape(shape, scene, figure, style)
        if corners:
            figure.add_artist(PolyCollection(corners, facecolors=colours, linewidths=0, **style))


def pixels(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]


def encode(figure: Figure, form: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=form, dpi=DPI, metadata=_NO_DATES[form])
    return buffer.getvalue()


def _paint_chart(chart: Chart, scene: Scene, figure: Figure) -> None:
    box, theme, width, height = chart.box, chart.theme, scene.width, scene.height
    place = box.x / width, 1 - box.bottom / height, box.width / width, box.height / height
    ground = chart.ground or "none"
    axes = figure.add_axes(place, xlim=chart.across, ylim=chart.up, facecolor=ground)
    axes.set_autoscale_on(False)
    axes.spines[:].set(color=theme.line, linewidth=1, visible=not chart.ground)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(
        color=theme.line,
        labelcolor=theme.muted,
        labelsize=points(fonts.SMALLEST),
        length=points(TICK),
        width=1,
        pad=points(TICK),
    )
    for axis, ticks in zip((axes.xaxis, axes.yaxis), chart.ticks):
        axis.set_ticks(list(ticks), list(ticks.values()))
    if not chart.ground:
        axes.grid(color=theme.faint, linewidth=0.75)
        axes.set_axisbelow(True)
    for area in chart.areas:
        axes.fill(*zip(*area.points), color=area.colour, linewidth=0, zorder=2)
    for path, colour, pen in chart.curves:
        marker = "o" if len(path) <= _MOST_DOTS else ""
        axes.plot(*zip(*path), color=colour, linewidth=points(pen), marker=marker, markersize=6)


def _paint_shape(shape: Shape, scene: Scene, figure: Figure, style: dict[str, Any]) -> None:
    if isinstance(shape, Disc):
        ring = {"fill": not shape.width, "linewidth": points(shape.width)}
        radius = shape.radius - shape.width / 2
        figure.add_artist(patches.Circle(shape.centre, radius, color=shape.colour, **ring | style))
    elif isinstance(shape, Polygon):
        figure.add_artist(patches.Polygon(shape.points, color=shape.colour, linewidth=0, **style))
    elif isinstance(shape, Stroke):
        xs, ys = zip(*shape.points)
        line = Line2D(xs, ys, linewidth=points(shape.width), color=shape.colour, **style)
        line.set_solid_capstyle("round")
        figure.add_artist(line)
    elif isinstance(shape, Raster):
        bottom = scene.height - shape.y - shape.image.height
        dots = np.asarray(shape.image.convert("RGB"))
        figure.figimage(dots, shape.x, bottom, zorder=style["zorder"])
    elif isinstance(shape, Text):
        figure.text(
            *shape.baseline,
            shape.text,
            size=points(shape.size),
            color=shape.colour,
            family="DejaVu Sans Mono" if shape.mono else "DejaVu Sans",
            weight="bold" if shape.bold else "normal",
            horizontalalignment=shape.align,
            verticalalignment="baseline",
            rotation=90 * shape.turned,
            rotation_mode="anchor",
            parse_math=False,
            **style,
        )
