"""A plot that fills its box: charts and guide lines, with labels that keep off them."""

from collections.abc import Sequence
from typing import Any

from gen.core.words import minus
from gen.draw import fonts
from gen.draw.labels import Labels
from gen.draw.page import Style, page
from gen.draw.scene import XY, Box, Chart, Guide, Span, Text
from gen.draw.theme import TICK

_TITLE = 32
DASHED = (0, (4, 3))


class Plot:
    def __init__(self, style: Style) -> None:
        self.theme = style.theme
        self.scene, self.area = page(style, *style.room)
        self.labels = Labels(self.scene, self.area, self.theme)

    def line(self, path: Sequence[XY], colour: str, width: float, dashes: Any = "solid") -> None:
        self.scene.add(Guide(path, colour, width, dashes))
        self.labels.avoid(path)

    def arrow(self, start: XY, end: XY, colour: str, width: float) -> None:
        self.scene.arrow(start, end, colour, width)
        self.labels.avoid([start, end])

    def chart(
        self,
        outer: Box,
        spans: tuple[Span, Span],
        titles: tuple[str, str],
        equal_scale: bool = False,
        anchor: float = 0.5,
        whole: bool = False,
    ) -> Chart:
        """Axes with ticks, titles and a faint grid, all inside `outer`.

        For an equal scale one span grows, keeping the point `anchor` of the way along it fixed.
        """
        across, up = spans
        gutter = overhang = 0.0
        for _ in range(3):  # the ticks decide the margins, and the margins the ticks
            left = _TITLE + 24 + gutter + 2 * TICK
            width = outer.width - left - overhang
            box = Box(outer.x + left, outer.y + 16, width, outer.height - 122)
            if equal_scale:
                across, up = _to_equal_scale(spans, box, anchor)
            xs, ys = ticks(across, box.width, whole), ticks(up, box.height, whole, upright=True)
            gutter = max(gutter, *map(_tick_width, ys))
            overhang = max(overhang, _tick_width(xs[-1]) / 2)
        chart = Chart(box, across, up, self.theme, (labelled(xs), labelled(ys)))
        (x, y), ink = box.centre, self.theme.ink
        below = Text((x, outer.bottom - _TITLE / 2), titles[0], _TITLE, ink)
        beside = Text((outer.x + _TITLE / 2, y), titles[1], _TITLE, ink, turned=True)
        self.scene.add(chart, below, beside)
        self.labels.bounds = box.inset(4)
        return chart


def labelled(values: Sequence[float]) -> dict[float, str]:
    return {value: tick_label(value) for value in values}


def ticks(span: Span, pixels: float, whole: bool, upright: bool = False) -> list[float]:
    """Round values within the span, as many as leave room between their labels."""
    from matplotlib.ticker import MaxNLocator  # slow to import, and only a plot needs it

    low, high = sorted(span)
    for bins in range(max(1, int(pixels / 105)), 0, -1):
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
        slack = (high - low) * 1e-9
        proposed = map(float, locator.tick_values(low, high))
        values = [value for value in proposed if low - slack <= value <= high + slack]
        if len(values) < 2:
            return values or [low]
        needed = 50 if upright else max(map(_tick_width, values)) + 40
        if (values[1] - values[0]) / (high - low) * pixels >= needed:
            break
    return values


def tick_label(value: float) -> str:
    return minus(f"{round(value, 10):z,.12g}")


def _tick_width(value: float) -> float:
    return fonts.width(tick_label(value), fonts.SMALLEST)


def _to_equal_scale(spans: tuple[Span, Span], box: Box, anchor: float) -> tuple[Span, Span]:
    (left, right), (bottom, top) = spans
    unit = max((right - left) / box.width, (top - bottom) / box.height)
    wider, taller = unit * box.width - (right - left), unit * box.height - (top - bottom)
    across = left - wider * anchor, right + wider * (1 - anchor)
    return across, (bottom - taller * anchor, top + taller * (1 - anchor))
