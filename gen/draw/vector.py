"""Paint a scene with matplotlib, for SVG and PDF and as the top layer of a plot."""

import io
import logging
import os
import warnings
from itertools import groupby
from typing import Any

# A user's backend may not exist, and then the import fails. gen needs none.
os.environ.pop("MPLBACKEND", None)
logging.getLogger("matplotlib").setLevel(logging.ERROR)

import matplotlib  # noqa: E402
import numpy as np  # noqa: E402
from matplotlib import patches  # noqa: E402
from matplotlib.backends.backend_agg import FigureCanvasAgg  # noqa: E402
from matplotlib.collections import PolyCollection  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.lines import Line2D  # noqa: E402
from matplotlib.text import Text  # noqa: E402
from matplotlib.transforms import Affine2D, Transform  # noqa: E402
from PIL import Image  # noqa: E402

from gen.draw.scene import DPI, Disc, Polygon, Raster, Rect, Scene, Shape, Stroke  # noqa: E402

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
_ABOVE_AXES = 10


def points(pixels: float) -> float:
    return pixels * 72 / DPI


def blank_figure(scene: Scene) -> Figure:
    """Also undoes whatever a user's matplotlibrc has set, for this process."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(_SETTINGS)
    warnings.filterwarnings("ignore", "Glyph .* missing")  # gen has a warning of its own
    # The size in pixels is cut, not rounded, so a hair is added.
    size = (scene.width + 1e-9) / DPI, (scene.height + 1e-9) / DPI
    return Figure(size, dpi=DPI, facecolor=scene.background)


def pixel_transform(figure: Figure, scene: Scene) -> Transform:
    flip = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1)
    return flip + figure.transFigure


def paint(scene: Scene, figure: Figure) -> None:
    transform = pixel_transform(figure, scene)
    runs = groupby(scene.shapes, lambda shape: isinstance(shape, Rect))
    for layer, (_, shapes) in enumerate(runs):
        style: dict[str, Any] = {"transform": transform, "zorder": _ABOVE_AXES + layer}
        rects = []
        for shape in shapes:
            if isinstance(shape, Rect):
                rects.append(shape)
            else:
                _paint_shape(shape, scene, figure, style)
        if rects:
            corners = [
                [(b.x, b.y), (b.right, b.y), (b.right, b.bottom), (b.x, b.bottom)] for b, _ in rects
            ]
            colours = [rect.colour for rect in rects]
            figure.add_artist(PolyCollection(corners, facecolors=colours, linewidths=0, **style))


def pixels(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]


def texts(figure: Figure) -> list[str]:
    """Those of its scene, and any that matplotlib sets itself, such as the ticks' labels."""
    return [text.get_text() for text in figure.findobj(Text) if text.get_visible()]


def encode(figure: Figure, form: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=form, dpi=DPI, metadata=_NO_DATES[form])
    return buffer.getvalue()


def _paint_shape(shape: Shape, scene: Scene, figure: Figure, style: dict[str, Any]) -> None:
    if isinstance(shape, Disc):
        ring = (
            {"fill": False, "linewidth": points(shape.width)} if shape.width else {"linewidth": 0}
        )
        radius = shape.radius - shape.width / 2
        figure.add_artist(patches.Circle(shape.centre, radius, color=shape.colour, **ring | style))
    elif isinstance(shape, Polygon):
        figure.add_artist(patches.Polygon(shape.points, color=shape.colour, linewidth=0, **style))
    elif isinstance(shape, Stroke):
        xs, ys = zip(*shape.points)
        pen: dict[str, Any] = {
            "color": shape.colour,
            "linewidth": points(shape.width),
            "solid_capstyle": "round",
        }
        figure.add_artist(Line2D(xs, ys, **style | pen))
    elif isinstance(shape, Raster):
        bottom = scene.height - shape.y - shape.image.height
        figure.figimage(
            np.asarray(shape.image.convert("RGB")), shape.x, bottom, zorder=style["zorder"]
        )
    elif not isinstance(shape, Rect):
        figure.text(
            *shape.baseline,
            shape.text,
            size=points(shape.size),
            color=shape.colour,
            weight="bold" if shape.bold else "normal",
            horizontalalignment=shape.align,
            verticalalignment="baseline",
            rotation=90 * shape.turned,
            rotation_mode="anchor",
            parse_math=False,
            **style,
        )
