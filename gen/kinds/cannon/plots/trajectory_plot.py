"""The arcs from the side, at equal scale."""

from collections.abc import Sequence

from gen.draw.labels import DOWN, UP
from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot
from gen.draw.scene import Box, Disc
from gen.kinds.cannon.answer import degrees
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.plots.marks import arc, metres, numbered

_DASHES = ("solid", DASHED, (0, (1, 1.5)), (0, (6, 2, 1, 2)))
_MOST_LABELLED = 8


def trajectories(shots: Sequence[Shot], style: Style) -> Plot:
    plot, theme = Plot(style), style.theme
    arcs: dict[float, list[int]] = {}
    for number, shot in enumerate(shots, 1):
        arcs.setdefault(shot.declination, []).append(number)
    farthest = max(max(shot.flight.range for shot in shots), 1)
    highest = max(max(shot.flight.apex for shot in shots), 0.1)
    below = max(farthest * 0.04, highest * 0.1)  # ranges are labelled under the ground
    spans = (-below / 2, farthest + below * 1.4), (-below, highest * 1.14)
    chart = plot.chart(plot.area, spans, ("Distance (m)", "Height (m)"), equal_scale=True, anchor=0)
    plot.line([chart.pixel(x, 0) for x in chart.across], theme.line, 3)
    colours = theme.accent, theme.bad, theme.good, theme.extra
    labels = []
    landings: dict[str, tuple[float, float]] = {}
    for index, (declination, numbers) in enumerate(arcs.items()):
        flight, colour = shots[numbers[0] - 1].flight, colours[index % len(colours)]
        points = arc(flight)
        path = [
            chart.pixel(flight.range * k / (len(points) - 1), p.z) for k, p in enumerate(points)
        ]
        plot.line(path, colour, 5, _DASHES[index % len(_DASHES)])
        if index < _MOST_LABELLED:
            apex = path[len(path) // 2]
            for point in (apex, path[-1]):
                plot.scene.add(Disc(point, 9, colour))
                plot.labels.reserve(Box.around(point, 18, 18))
            name = f"Shot{'s' * (len(numbers) > 1)} {numbered(numbers)}"
            labels.append(
                (f"{name}: {degrees(declination)}, apex {metres(flight.apex)}", apex, colour)
            )
            landings[metres(flight.range)] = path[-1]
    for text, point in landings.items():
        plot.labels.place(text, point, theme.ink, DOWN, gap=10)
    for text, point, colour in labels:
        plot.labels.place(text, point, colour, UP, gap=14)
    return plot
