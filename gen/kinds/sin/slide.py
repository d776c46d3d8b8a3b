"""The canvas enlarged on a slide, with its columns, rows and angles numbered."""

import math
from fractions import Fraction

from gen.core.words import minus
from gen.draw import fonts
from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot, labelled, ticks
from gen.draw.scene import Box, Chart, Disc, Rect, Scene, Stroke, Text
from gen.draw.theme import Tone
from gen.kinds.sin import rules
from gen.kinds.sin.answer import Colour, SineAnswer

_LEFT, _RIGHT, _BELOW = 150, 480, 100
_SMALLEST_SIDE = 120
_LINE = 40


def annotated(answer: SineAnswer, style: Style) -> Scene:
    plot = Plot(style)
    chart, pen = _canvas(plot, answer, with_curve=True)
    rows, wave = answer.rows, answer.problem.wave
    marks: list[tuple[int, int, Tone, list[str]]] = []
    if answer.problem.axis and 0 <= wave.offset < wave.height:
        marks.append((wave.width - 1, wave.offset, "ink", [f"axis: row {wave.offset}"]))
    for name, pick in (("top", min), ("bottom", max)):
        row = pick(rows)
        if 0 <= row < wave.height and min(rows) < max(rows):
            col = _middle_of_run(rows, rows.index(row))
            marks.append((col, row, "ink", [f"{name}: row {row}"]))
            plot.scene.add(Disc(chart.pixel(col, row), 14, pen, 3))
    if answer.out_of_bounds:
        col, row = answer.out_of_bounds
        edge = min(max(row, 0), wave.height - 1)
        marks.append((col, edge, "bad", ["first out of bounds:", f"a[{col}][{row}]"]))
        plot.scene.add(Disc(chart.pixel(col, edge), 22, plot.theme.background))
        plot.scene.cross(chart.pixel(col, edge), 10, plot.theme.bad, 6)
    marks.sort(key=lambda mark: mark[1])
    wishes = [chart.pixel(col, row)[1] for col, row, _, _ in marks]
    tops = _spread(wishes, [len(lines) * _LINE + 16 for *_, lines in marks], plot.area)
    for (col, row, tone, lines), y in zip(marks, tops):
        (x, level), right = chart.pixel(col, row), chart.box.right
        if x + 22 < right:
            plot.line([(x + 22, level), (right, level)], pen, 2, DASHED)
        plot.scene.add(Stroke([(right + 4, level), (right + 36, y)], plot.theme.line, 2))
        for index, line in enumerate(lines):
            at = right + 48, y + index * _LINE
            plot.scene.add(Text(at, line, 32, plot.theme[tone], "left", bold=tone == "bad"))
    return plot.scene


def asked(answer: SineAnswer, style: Style, reveal: bool) -> Scene:
    plot = Plot(style)
    chart, pen = _canvas(plot, answer, with_curve=reveal)
    box, theme, columns = chart.box, plot.theme, answer.problem.asked_columns()
    for index, col in enumerate(columns):
        row, x = answer.rows[col], chart.pixel(col, 0)[0]
        plot.line([(x, box.y), (x, box.bottom)], pen, 2, DASHED)
        y = plot.area.centre[1] - 50 + 130 * (index - (len(columns) - 1) / 2)
        slot = Box.around((box.right + 390, y), 170, 84)
        plot.scene.add(Text((slot.x - 14, y), f"col {col}: row", 32, theme.ink, "right"))
        plot.scene.frame(slot, theme.line, 2)
        if reveal:
            plot.scene.add(Text(slot.centre, str(row), 32, theme.accent, bold=True))
            if 0 <= row < answer.problem.wave.height:
                plot.scene.add(Disc(chart.pixel(col, row), 14, pen, 4))
    return plot.scene


def _canvas(plot: Plot, answer: SineAnswer, with_curve: bool) -> tuple[Chart, str]:
    """Draw the canvas. Returns its chart, and a colour that shows on it."""
    problem, wave, area = answer.problem, answer.problem.wave, plot.area
    colours = problem.background, problem.axis_colour, problem.curve_colour
    background, axis, curve = map(_hex, colours)
    if plot.theme.is_for_paper:  # a black page is no use on a photocopier
        background, axis, curve = plot.theme.background, plot.theme.line, plot.theme.ink
    scale = min((area.width - _LEFT - _RIGHT) / wave.width, (area.height - _BELOW) / wave.height)
    scale = math.floor(scale) or scale
    width, height = (max(round(side * scale), _SMALLEST_SIDE) for side in (wave.width, wave.height))
    x = area.x + _LEFT + (area.width - _LEFT - _RIGHT - width) // 2
    box = Box(x, area.y + (area.height - _BELOW - height) // 2, width, height)
    spans = (-0.5, wave.width - 0.5), (wave.height - 0.5, -0.5)
    chart = Chart(box, *spans, plot.theme, ground=background)
    plot.scene.add(chart)
    plot.scene.frame(box.inset(-2), plot.theme.line, 2)
    runs = [(-0.5, wave.width, wave.offset, wave.offset, axis)] if problem.axis else []
    if with_curve:
        pixels = rules.curve_pixels(answer.rows, wave.height, problem.connect)
        runs += [(col - 0.5, 1, top, bottom, curve) for col, top, bottom in pixels]
    for left, length, top, bottom, colour in runs:
        if 0 <= top < wave.height:
            x0, y0 = chart.pixel(left, top - 0.5)
            x1, y1 = chart.pixel(left + length, bottom + 0.5)
            plot.scene.add(Rect(Box(x0, y0, max(x1 - x0, 2), max(y1 - y0, 2)), colour))
    _number_the_sides(plot, chart, wave)
    is_dark = sum(bytes.fromhex(background[1:])) < 384
    return chart, "#ffffff" if is_dark else "#000000"


def _number_the_sides(plot: Plot, chart: Chart, wave: rules.Wave) -> None:
    box, theme, size = chart.box, plot.theme, fonts.SMALLEST
    columns = _with_last(wave.width, box.width, upright=False)
    rows = _with_last(wave.height, box.height, upright=True)
    chart.ticks = labelled(columns), labelled(rows)
    plot.scene.add(
        Text((box.x - _LEFT + 16, box.centre[1]), "row", 32, theme.ink, turned=True),
        Text((box.x - _LEFT, box.bottom + 31), "col", 32, theme.ink, "left"),
        Text((box.x - _LEFT, box.bottom + 84), "x", 32, theme.accent, "left"),
    )
    for parts in (4, 2, 1):
        angles = [_in_pi(2 * wave.cycles * k / parts + wave.phase / 180) for k in range(parts + 1)]
        span = chart.pixel(wave.width - 1, 0)[0] - chart.pixel(0, 0)[0]
        if max(fonts.width(angle, size) for angle in angles) + 20 < span / parts:
            for k, angle in enumerate(angles):
                x = chart.pixel((wave.width - 1) * k / parts, 0)[0]
                plot.scene.add(Text((x, box.bottom + 84), angle, size, theme.accent))
            return


def _with_last(count: int, pixels: float, upright: bool) -> list[float]:
    """Round indices, and the last one, which is the one that students get wrong."""
    last, room = count - 1, 50 if upright else 100
    rounds = ticks((0, last), pixels, True, upright) if last else []
    return [*(tick for tick in rounds if (last - tick) / count * pixels >= room), last]


def _in_pi(multiple: float) -> str:
    fraction = Fraction(multiple).limit_denominator(12)
    if abs(fraction - multiple) > 1e-9:
        return minus(f"{multiple * math.pi:.2f}")
    top = {0: "0", 1: "π", -1: "−π"}.get(fraction.numerator, f"{fraction.numerator}π")
    return minus(top) + (f"/{fraction.denominator}" if fraction.denominator > 1 else "")


def _middle_of_run(rows: list[int], first: int) -> int:
    last = first
    while last + 1 < len(rows) and rows[last + 1] == rows[first]:
        last += 1
    return (first + last) // 2


def _spread(wishes: list[float], heights: list[int], area: Box) -> list[float]:
    """Move labels, which are in order, just far enough to be apart and inside."""
    places, floor = [], area.y + 16
    for wish, height in zip(wishes, heights):
        places.append(max(wish, floor))
        floor = places[-1] + height
    ceiling = area.bottom
    for index in reversed(range(len(places))):
        ceiling = places[index] = min(places[index], ceiling - heights[index])
    return places


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
