"""Find the largest cell with which a grid picture fits a slide and can still be read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gen.core.words import minus
from gen.draw import fonts, notes
from gen.draw.grid.picture import Form, TooDense
from gen.draw.scene import Box

Footing = Literal["level", "staggered", "turned"]
"""How the column sums stand: in one line if they fit, else in two, or else on end."""

HEADING_SIZE, HEADING_HEIGHT = 36, 56
TICK = " ✓"
_PANEL_GAP = 60
_NOTES_GAP = 28
_NARROWEST_NOTES = 1400


@dataclass(frozen=True)
class Metrics:
    """The sizes within one panel."""

    cell: int
    text: int
    index: int
    sum: int
    footing: Footing
    gap: int
    """Between the grid and its sums."""
    slot_width: int
    slot_height: int
    """Of a sum on the right."""
    foot: int
    """The height of a sum below."""
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class Layout:
    metrics: Metrics
    corners: list[tuple[float, float]]
    """Of each panel."""
    notes: Box
    width: float
    height: float


@lru_cache(maxsize=64)
def lay_out(form: Form, room: tuple[int, int]) -> Layout:
    most = min(room[0] // form.cols, room[1] // form.rows, 600)
    smallest = max(form.smallest_cell, math.ceil(_width(form.widest_text, fonts.SMALLEST)) + 3)
    for name in form.column_names:
        smallest = max(smallest, math.ceil(_width(name, fonts.SMALLEST)) + 16)
    for cell in range(most, smallest - 1, -1):
        for layout in _arrangements(form, _metrics(form, cell), room):
            if layout.width <= room[0] and layout.height <= room[1]:
                return layout
    raise TooDense


def _width(text: str, size: float, bold: bool = False) -> float:
    """By proportion, which spares loading the font at every size tried."""
    return fonts.width(text, 200, bold) * size / 200


def _fitting(text: str, room: float, largest: float) -> int:
    return max(fonts.SMALLEST, int(min(largest, room / max(_width(text, 1), 0.1))))


def _metrics(form: Form, cell: int) -> Metrics:
    index = _fitting("", cell, min(cell * 0.2, 40))
    for name in form.column_names:
        index = _fitting(name, cell - 24, index)
    labels = [*form.row_names] or [str(form.first[0]), str(form.first[0] + form.rows - 1)]
    if form.widest_sum and not form.has_ticks:
        labels.append("sum")
    left = math.ceil(max(_width(minus(label), index) for label in labels)) + 20
    top, right, bottom = index + 14, 0, 0
    size = gap = slot_width = slot_height = foot = 0
    footing: Footing = "level"
    if form.widest_sum:
        tick = TICK if form.has_ticks else ""
        size = _fitting(form.widest_sum + tick, cell * 0.8, min(cell * 0.3, 56))
        length = math.ceil(_width(form.widest_sum + tick, size))
        if length > cell - 10:
            footing = "staggered" if form.has_ticks and length <= 2 * cell - 6 else "turned"
        gap = min(cell // 5, 44) if form.has_ticks else min(cell // 8, 20)
        widest = (form.widest_corner or form.widest_sum) + tick
        slot_width = math.ceil(max(_width(widest, size, bold=True) + 16, size * 2.4))
        slot_height = min(round(size * 1.7), cell - 4) if footing == "level" else min(34, cell - 2)
        foot = {"level": slot_height, "staggered": 2 * slot_height, "turned": length + 8}[footing]
        right, bottom = gap + slot_width, gap + max(foot, slot_height)
        if form.has_ticks:
            top = max(top, gap + slot_height)
    top += HEADING_HEIGHT if form.widest_heading else 0
    heading = _width(form.widest_heading, HEADING_SIZE, bold=True)
    width = left + max(form.cols * cell + right, math.ceil(heading))
    text = _fitting(form.widest_text, cell * 0.62, cell * 0.46)
    height = top + form.rows * cell + bottom
    slots = gap, slot_width, slot_height, foot
    return Metrics(cell, text, index, size, footing, *slots, left, top, width, height)


def _arrangements(form: Form, metrics: Metrics, room: tuple[int, int]) -> Iterator[Layout]:
    """As many panels abreast as fit, with the notes beside them, or else below."""
    step_x, step_y = metrics.width + _PANEL_GAP, metrics.height + _PANEL_GAP // 2
    for beside in (True, False) if form.note_lines else (False,):
        aside = (notes.SIDE_WIDTH + 2 * _NOTES_GAP) * beside
        abreast = max(1, min(form.panels, (room[0] - aside + _PANEL_GAP) // step_x))
        abreast = math.ceil(form.panels / math.ceil(form.panels / abreast))  # 3 and 3, not 4 and 2
        if form.panels == 2 and abreast == 1 and form.cols < 3 * form.rows:
            continue  # a before and an after belong side by side
        width = abreast * step_x - _PANEL_GAP
        height = math.ceil(form.panels / abreast) * step_y - _PANEL_GAP // 2
        shift = 0
        if beside:
            wanted = min(150 * form.note_lines + 150, room[1] - metrics.top)
            tall = max(height - metrics.top, wanted)
            box = Box(width + 2 * _NOTES_GAP, metrics.top, notes.SIDE_WIDTH, tall)
        elif form.note_lines:
            shift = max(0, _NARROWEST_NOTES - width) // 2
            tall = form.note_lines * notes.LINE_HEIGHT
            box = Box(0, height + _NOTES_GAP, max(width, _NARROWEST_NOTES), tall)
        else:
            box = Box(0, 0, 0, 0)
        places = (divmod(panel, abreast) for panel in range(form.panels))
        corners = [(shift + col * step_x + 0.0, row * step_y + 0.0) for row, col in places]
        yield Layout(metrics, corners, box, max(width, box.right), max(height, box.bottom))
