"""Paint a plot's axes, curves and guide lines with matplotlib. Its labels go on top, as any do.

There is no `Figure`: it takes long to import, and holds on to its pixels until the collector runs.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import matplotlib
from matplotlib import patches
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from gen.draw.outlines import Boxes, Clipped, Line, Outline, outlines
from gen.draw.scene import Disc, Polygon, Scene

_A_POINT_A_PIXEL = 72


def paint(scene: Scene) -> Image.Image:
    size = scene.width, scene.height
    agg: Any = RendererAgg(*size, _A_POINT_A_PIXEL)  # type: ignore[no-untyped-call]
    y_down = Affine2D().scale(1, -1).translate(0, scene.height)
    with matplotlib.rc_context():
        matplotlib.rcdefaults()  # the user's own settings must not change a figure
        matplotlib.rcParams["lines.scale_dashes"] = False
        for artist in _artists(outlines(scene, lower_only=True), y_down):
            artist.set_transform(y_down)
            artist.draw(agg)
    return Image.frombytes("RGB", size, agg.buffer_rgba(), "raw", "RGBX")


def _artists(shapes: Iterable[Outline], y_down: Affine2D) -> Iterator[Artist]:
    for shape in shapes:
        match shape:
            case Boxes(boxes, colour):
                for x, y, width, height in boxes:
                    yield patches.Rectangle((x, y), width, height, color=colour, linewidth=0)
            case Polygon(corners, colour):
                yield patches.Polygon(corners, color=colour, linewidth=0)
            case Disc(centre, radius, colour):
                yield patches.Circle(centre, radius, color=colour, linewidth=0)
            case Line(points, colour, width, cap, dashes):
                xs, ys = zip(*points)
                line = Line2D(xs, ys, linewidth=width, color=colour)
                line.set_linestyle((0, dashes) if dashes else "solid")
                line.set_solid_capstyle("projecting" if cap == "square" else cap)
                yield line
            case Clipped(box, inner):
                frame = Bbox.from_bounds(*box).transformed(y_down)
                for artist in _artists(inner, y_down):
                    artist.set_clip_box(Bbox([frame.min, frame.max]))
                    yield artist
