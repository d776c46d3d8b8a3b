"""The arcs from the side, at equal scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from gen.draw import fonts
from gen.draw.labels import DOWN, UP
from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot
from gen.draw.scene import XY, Box, Disc, Scene, Text
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.plots.marks import arc, metres, numbered
from gen.kinds.cannon.wording import degrees

_DASHES = ("solid", DASHED, (0, (1, 1.5)), (0, (6, 2, 1, 2)), (0, (9, 2)))
_MOST_LABELLED = 8
_LEGEND_ROW = 42


@dataclass(frozen=True)
class _Arc:
    path: list[XY]
    colour: str
    dashes: Any
    label: str
    range: str

    @property
    def apex(self) -> XY:
        return self.path[len(self.path) // 2]


def trajectories(shots: Sequence[Shot], style: Style) -> Scene:
    plot, theme = Plot(style), style.theme
    sharing: dict[float, list[int]] = {}
    for number, shot in enumerate(shots, 1):
        sharing.setdefault(shot.aim[1], []).append(number)
    farthest = max(max(shot.flight.range for shot in shots), 1)
    highest = max(max(shot.flight.apex for shot in shots), 0.1)
    below = max(farthest * 0.04, highest * 0.1)  # ranges are labelled under the ground
    spans = (-below / 2, farthest + below * 1.4), (-below, highest * 1.14)
    titles = "Distance (m)", "Height (m)"
    chart = plot.chart(plot.area, spans, titles, equal_scale=True, anchor=0)
    plot.line([chart.pixel(x, 0) for x in chart.across], theme.line, 3)
    colours = theme.accent, theme.bad, theme.good, theme.extra
    arcs = []
    for index, (declination, numbers) in enumerate(sharing.items()):
        flight = shots[numbers[0] - 1].flight
        points = arc(flight)
        step = flight.range / (len(points) - 1)
        path = [chart.pixel(k * step, point.z) for k, point in enumerate(points)]
        name = f"{'Shots' if len(numbers) > 1 else 'Shot'} {numbered(numbers)}"
        label = f"{name}: {degrees(declination)}, apex {metres(flight.apex)}"
        pen = colours[index % len(colours)], _DASHES[index % len(_DASHES)]
        arcs.append(_Arc(path, *pen, label, metres(flight.range)))
        plot.line(path, pen[0], 5, pen[1])
    labelled = arcs[:_MOST_LABELLED]
    for each in labelled:
        for point in (each.apex, each.path[-1]):
            plot.scene.add(Disc(point, 9, each.colour))
            plot.labels.reserve(Box.around(point, 18, 18))
    if _are_crowded(labelled):
        _legend(plot, chart.box, labelled)
        return plot.scene
    for text, point in {each.range: each.path[-1] for each in labelled}.items():
        plot.labels.place(text, point, theme.ink, DOWN, gap=10)
    for each in labelled:
        plot.labels.place(each.label, each.apex, each.colour, UP, gap=14)
    return plot.scene


def _are_crowded(arcs: Sequence[_Arc]) -> bool:
    """Whether a label beside one arc could be taken for another's."""
    return any(
        abs(a.apex[1] - b.apex[1]) < 64
        or (a.range != b.range and abs(a.path[-1][0] - b.path[-1][0]) < 140)
        for a, b in combinations(arcs, 2)
    )


def _legend(plot: Plot, box: Box, arcs: Sequence[_Arc]) -> None:
    """Top right, where no arc goes: the high ones are short."""
    texts = [f"{each.label}, range {each.range}" for each in arcs]
    x = box.right - 16 - max(fonts.width(text, fonts.SMALLEST) for text in texts)
    for row, (each, text) in enumerate(zip(arcs, texts)):
        y = box.y + 24 + row * _LEGEND_ROW
        plot.line([(x - 96, y), (x - 16, y)], each.colour, 5, each.dashes)
        plot.labels.put(Text((x, y), text, fonts.SMALLEST, each.colour, "left"))
