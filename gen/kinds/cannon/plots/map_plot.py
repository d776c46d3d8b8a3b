"""The range from above, north up, with the table of shots beside it."""

import math
from collections.abc import Sequence

from gen.core.words import minus
from gen.draw import fonts
from gen.draw.cells import CellLook
from gen.draw.labels import DOWN, UP
from gen.draw.notes import Note, paint_notes
from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot
from gen.draw.scene import Box, Chart, Polygon, Rect, Scene, Text
from gen.draw.theme import Tone
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.plots import marks
from gen.kinds.cannon.wording import corners, degrees, exactly, pair

_SIZE, _ROW, _GAP = fonts.SMALLEST, 62, 26
_MOST_ROWS, _MOST_LISTED_TARGETS = 8, 3
_HEADER = ("Shot", "Bearing", "Declination", "Impact", "Result")
_RESULTS: dict[bool | None, tuple[str, Tone]] = {
    True: ("● hit", "good"),
    False: ("✗ miss", "bad"),
    None: ("", "accent"),
}


def from_above(answer: CannonAnswer, style: Style, shots: Sequence[Shot], reveal: bool) -> Scene:
    plot, cannon, targets = Plot(style), answer.problem.cannon(), answer.problem.targets
    widths = _column_widths(answer)
    area, table_width = plot.area, sum(widths) + _GAP * (len(widths) - 1)
    chart = _ground(plot, answer, area._replace(width=area.width - table_width - 40))
    origin = chart.pixel(cannon.location.x, cannon.location.y)
    impacts = [shot.flight.impact for shot in shots]
    hits = [shot.hit if targets else None for shot in shots]
    marks.mark_cannon(plot, origin)
    if reveal:
        places = [chart.pixel(impact.x, impact.y) for impact in impacts]
        spots = [marks.Spot(at, hit) for at, hit in zip(places, hits)]
        for spot in spots[:50]:
            plot.line([origin, spot.at], plot.theme.line, 2)
        marks.mark_shots(plot, spots, origin)
    marks.label_cannon(plot, origin)
    for number, target in enumerate(targets[:10], 1):
        name = "target" + (f" {number}" if len(targets) > 1 else "")
        top = chart.pixel(target.centre.x, target.bounds[3])
        plot.labels.place(name, top, plot.theme.accent, UP, gap=6, size=_SIZE)
    south = chart.pixel(cannon.location.x, cannon.location.y - cannon.reach)
    longest = f"longest range {marks.metres(cannon.reach)}"
    plot.labels.place(longest, south, plot.theme.muted, DOWN, 4, _SIZE)

    rows = [
        ([str(number), *map(degrees, shot.aim), pair(impact), _RESULTS[hit][0]], _RESULTS[hit][1])
        for number, (shot, impact, hit) in enumerate(zip(shots, impacts, hits), 1)
    ]
    side = Box(area.right - table_width, area.y + 16, table_width, area.height - 16)
    used = _table(plot, side, widths, rows[:_MOST_ROWS], reveal) if rows else 0
    notes = _notes(answer, len(rows) - _MOST_ROWS, reveal)
    below = side._replace(y=side.y + used, height=side.height - used)
    paint_notes(plot.scene, plot.theme, notes, below, 30)
    return plot.scene


def _ground(plot: Plot, answer: CannonAnswer, outer: Box) -> Chart:
    """The view holds the whole circle, so it tells nothing of where a shot lands."""
    cannon, theme = answer.problem.cannon(), plot.theme
    x, y, reach = cannon.location.x, cannon.location.y, max(cannon.reach, 1)
    extents = [target.bounds for target in answer.problem.targets]
    wests, souths, easts, norths = zip((x - reach, y - reach, x + reach, y + reach), *extents)
    pad = 0.11 * max(max(easts) - min(wests), max(norths) - min(souths))
    spans = (min(wests) - pad, max(easts) + pad), (min(souths) - pad, max(norths) + pad)
    chart = plot.chart(outer, spans, ("x, east (m)", "y, north (m)"), equal_scale=True)
    turns = [math.tau * k / 180 for k in range(181)]
    circle = [(x + cannon.reach * math.sin(t), y + cannon.reach * math.cos(t)) for t in turns]
    plot.line([chart.pixel(*point) for point in circle], theme.line, 3, DASHED)
    for target in answer.problem.targets:
        chart.areas.append(Polygon(marks.outline(target), theme.accent_tint))
        edge = [chart.pixel(*corner) for corner in marks.outline(target)]
        plot.line(edge, theme.accent, 4)
        if math.dist(edge[0], edge[2]) < 12:  # too small to see
            plot.scene.frame(Box.around(edge[0], 14, 14), theme.accent, 4)
    north_at = chart.box.right - 36, chart.box.y + 28
    plot.scene.add(Text(north_at, "N", 32, theme.ink, bold=True))
    plot.scene.arrow((north_at[0], north_at[1] + 84), (north_at[0], north_at[1] + 24), theme.ink, 4)
    plot.labels.reserve(Box(north_at[0] - 20, north_at[1] - 20, 40, 110))
    return chart


def _column_widths(answer: CannonAnswer) -> list[float]:
    """From the givens alone, so that a question and its answer line up."""
    cannon = answer.problem.cannon()
    far = int(max(abs(cannon.location.x), abs(cannon.location.y)) + cannon.reach)
    angles = [minus(degrees(angle)) for shot in answer.planned for angle in shot.aim]
    samples = (["8"], angles[::2], angles[1::2], [f"(−{far}, −{far})"], ["✗ miss"])
    columns = [(name, *texts) for name, texts in zip(_HEADER, samples)]
    return [max(fonts.width(text, _SIZE) for text in column) for column in columns]


def _table(
    plot: Plot, box: Box, widths: list[float], rows: list[tuple[list[str], Tone]], reveal: bool
) -> float:
    """Returns the height used."""
    theme, x = plot.theme, box.x
    for column, (name, width) in enumerate(zip(_HEADER, widths)):
        middle = x + width / 2
        if name != "Result" or rows[0][0][column]:
            plot.scene.add(Text((middle, box.y + 18), name, _SIZE, theme.muted))
            for index, (cells, tone) in enumerate(rows, 1):
                at = middle, box.y + 18 + index * _ROW
                if column >= 3 and not reveal:
                    plot.scene.frame(Box.around(at, width + 12, _ROW - 10), theme.line, 2)
                else:
                    colour = theme[tone if column == 4 else "ink"]
                    plot.scene.add(Text(at, minus(cells[column]), _SIZE, colour))
        x += width + _GAP
    plot.scene.add(Rect(Box(box.x, box.y + 44, box.width, 2), theme.line))
    return (len(rows) + 1) * _ROW + 24


def _notes(answer: CannonAnswer, unlisted_shots: int, reveal: bool) -> list[Note]:
    targets = answer.problem.targets
    notes = [Note(f"and {unlisted_shots} more shots", "muted")] if unlisted_shots > 0 else []
    for index, target in enumerate(targets[:_MOST_LISTED_TARGETS]):
        name = "Target" + (f" {index + 1}" if len(targets) > 1 else "")
        far = ", out of reach" if reveal and index in answer.out_of_reach else ""
        sample = CellLook(tint="accent_tint", outline="accent")
        notes.append(Note(f"{name}: {minus(corners(target))}{far}", sample=sample))
    if len(targets) > _MOST_LISTED_TARGETS:
        notes.append(Note(f"and {len(targets) - _MOST_LISTED_TARGETS} more", "muted"))
    for number in answer.borderline[:2] if reveal else ():
        exact = answer.fired[number - 1].flight.landing
        text = f"Shot {number} before the cut: ({exactly(exact)})"
        notes.append(Note(minus(text), "muted"))
    return notes
