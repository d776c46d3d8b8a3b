"""A 1920 x 1080 matplotlib plot, laid out in pixels, under a scene for labels and notes."""

from collections.abc import Sequence
from typing import Any

from gen.draw import fonts, vector  # first, since it prepares matplotlib's import

# isort: split
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from gen.draw.labels import Labels
from gen.draw.page import Style, page
from gen.draw.scene import XY, Box, Text

Span = tuple[float, float]

_TICK = 10
_TITLE = 32
DASHED = (0, (4, 3))


class Plot:
    def __init__(self, style: Style) -> None:
        self.theme = style.theme
        self.scene, self.area = page(style, *style.room)
        self.labels = Labels(self.scene, self.area, self.theme)
        self.figure = vector.blank_figure(self.scene)

    def finished(self) -> Figure:
        vector.paint(self.scene, self.figure)
        return self.figure

    def line(self, path: Sequence[XY], colour: str, width: float, dashes: Any = "solid") -> None:
        """A line in pixels, under the scene, that labels keep off where they can."""
        xs, ys = zip(*path)
        line = Line2D(
            xs, ys, linewidth=vector.points(width), linestyle=dashes, color=colour, zorder=5
        )
        line.set_transform(vector.pixel_transform(self.figure, self.scene))
        self.figure.add_artist(line)
        self.labels.avoid(path)

    def axes(self, box: Box, across: Span, up: Span) -> "Chart":
        """Bare axes whose data fill exactly this box."""
        width, height = self.scene.width, self.scene.height
        place = box.x / width, 1 - box.bottom / height, box.width / width, box.height / height
        axes = self.figure.add_axes(place, xlim=across, ylim=up, facecolor="none")
        axes.set_autoscale_on(False)
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[:].set(color=self.theme.line, linewidth=1)
        axes.tick_params(
            color=self.theme.line,
            labelcolor=self.theme.muted,
            labelsize=vector.points(fonts.SMALLEST),
            length=vector.points(_TICK),
            width=1,
            pad=vector.points(_TICK),
        )
        return Chart(axes, box, across, up)

    def chart(
        self,
        outer: Box,
        spans: tuple[Span, Span],
        titles: tuple[str, str],
        equal_scale: bool = False,
        anchor: float = 0.5,
        whole: bool = False,
    ) -> "Chart":
        """Axes with ticks, titles and a faint grid, all inside `outer`.

        For an equal scale one span grows, keeping the point `anchor` of the way along it fixed.
        """
        across, up = spans
        gutter = overhang = 0.0
        for _ in range(3):  # the ticks decide the margins, and the margins the ticks
            left = _TITLE + 24 + gutter + 2 * _TICK
            box = Box(
                outer.x + left, outer.y + 16, outer.width - left - overhang, outer.height - 122
            )
            if equal_scale:
                across, up = _to_equal_scale(spans, box, anchor)
            xs, ys = ticks(across, box.width, whole), ticks(up, box.height, whole, upright=True)
            gutter = max(gutter, *map(_tick_width, ys))
            overhang = max(overhang, _tick_width(xs[-1]) / 2)
        chart = self.axes(box, across, up)
        chart.set_ticks(xs, ys)
        chart.axes.grid(color=self.theme.faint, linewidth=0.75)
        chart.axes.set_axisbelow(True)
        self.scene.add(
            Text((box.centre[0], outer.bottom - _TITLE / 2), titles[0], _TITLE, self.theme.ink),
            Text(
                (outer.x + _TITLE / 2, box.centre[1]),
                titles[1],
                _TITLE,
                self.theme.ink,
                turned=True,
            ),
        )
        self.labels.bounds = box.inset(4)
        return chart


class Chart:
    def __init__(self, axes: Axes, box: Box, across: Span, up: Span) -> None:
        self.axes, self.box, self.across, self.up = axes, box, across, up

    def pixel(self, x: float, y: float) -> XY:
        (left, right), (bottom, top), box = self.across, self.up, self.box
        return (
            box.x + (x - left) / (right - left) * box.width,
            box.bottom - (y - bottom) / (top - bottom) * box.height,
        )

    def set_ticks(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        self.axes.set_xticks(xs, [tick_label(x) for x in xs])
        self.axes.set_yticks(ys, [tick_label(y) for y in ys])


def ticks(span: Span, pixels: float, whole: bool, upright: bool = False) -> list[float]:
    """Round values within the span, as many as leave room between their labels."""
    low, high = sorted(span)
    for bins in range(max(1, int(pixels / 105)), 0, -1):
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
        slack = (high - low) * 1e-9
        values = [
            float(v) for v in locator.tick_values(low, high) if low - slack <= v <= high + slack
        ]
        if len(values) < 2:
            return values or [low]
        needed = 50 if upright else max(map(_tick_width, values)) + 40
        if (values[1] - values[0]) / (high - low) * pixels >= needed:
            break
    return values


def tick_label(value: float) -> str:
    return f"{round(value, 10):z,.12g}".replace("-", "−")


def _tick_width(value: float) -> float:
    return fonts.width(tick_label(value), fonts.SMALLEST)


def _to_equal_scale(spans: tuple[Span, Span], box: Box, anchor: float) -> tuple[Span, Span]:
    (left, right), (bottom, top) = spans
    unit = max((right - left) / box.width, (top - bottom) / box.height)
    wider, taller = unit * box.width - (right - left), unit * box.height - (top - bottom)
    return (
        (left - wider * anchor, right + wider * (1 - anchor)),
        (bottom - taller * anchor, top + taller * (1 - anchor)),
    )
