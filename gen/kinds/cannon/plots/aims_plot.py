"""Bearing against declination: the aims that hit, and the shots fired."""

from itertools import groupby

from gen.core.words import counted
from gen.draw.cells import CellLook
from gen.draw.notes import Note, paint_notes
from gen.draw.page import Style
from gen.draw.plot import Plot, labelled
from gen.draw.scene import Box, Rect, Scene
from gen.draw.theme import Tone
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.plots.marks import Spot, mark_shots

_LEGEND = 56
_COMPASS = {0: "N", 90: "E", 180: "S", 270: "W", 360: "N"}


def aims(answer: CannonAnswer, style: Style) -> Scene:
    plot, theme = Plot(style), style.theme
    outer = plot.area._replace(y=plot.area.y + _LEGEND, height=plot.area.height - _LEGEND)
    chart = plot.chart(outer, ((-6, 366), (-3, 93)), ("Bearing (degrees)", "Declination (degrees)"))
    bearings = {float(b): f"{b} {_COMPASS.get(b, '')}".strip() for b in range(0, 361, 45)}
    chart.ticks = bearings, labelled(range(0, 91, 15))
    hitting = sorted({(up, bearing) for aims in answer.hitting for bearing, up in aims})
    tone: Tone = "line" if theme.is_for_paper else "accent"
    # Neighbouring bearings keep the same difference from their place in the list.
    for _, run in groupby(enumerate(hitting), lambda item: (item[1][0], item[1][1] - item[0])):
        (declination, first), *rest = (aim for _, aim in run)
        x0, y0 = map(round, chart.pixel(first - 0.5, declination + 0.5))
        x1, y1 = map(round, chart.pixel(first + len(rest) + 0.5, declination - 0.5))
        plot.scene.add(Rect(Box(x0, y0, x1 - x0, y1 - y0), theme[tone]))
        plot.labels.avoid([(x0, y0), (x1, y0)])
    shots = answer.fired
    mark_shots(plot, [Spot(chart.pixel(s.aim[0] % 360, s.aim[1]), s.hit) for s in shots])
    region = CellLook(mark="block", tone=tone)
    legend = [Note(f"{counted(len(hitting), 'whole-degree aim')} that hit", sample=region)]
    legend += [Note("● shot that hit", "good"), Note("✗ shot that missed", "bad")] if shots else []
    above = Box(chart.box.x, plot.area.y, chart.box.width, _LEGEND)
    paint_notes(plot.scene, theme, legend, above, 32)
    return plot.scene
