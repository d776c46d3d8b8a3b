"""The sizes within one panel of a grid picture, which all follow from the size of a cell."""

import math
from dataclasses import dataclass
from typing import Literal

from gen.core.words import minus
from gen.draw import fonts
from gen.draw.cells import STACKED_LEADING
from gen.draw.grid.picture import Form

Footing = Literal["level", "staggered", "turned"]
"""How the column sums stand: in one line if they fit, else in two, or else on end."""

HEADING_SIZE, HEADING_HEIGHT = 36, 56
TICK = " ✓"


@dataclass(frozen=True)
class Metrics:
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


def smallest_cell(form: Form, has_indices: bool) -> int:
    """In which all of the text can still be read."""
    smallest = max(form.smallest_cell, math.ceil(_width(form.widest_text, fonts.SMALLEST)) + 3)
    if form.text_lines > 1:
        smallest = max(smallest, math.ceil(form.text_lines * fonts.SMALLEST * STACKED_LEADING) + 8)
    for name in form.column_names if has_indices else ():
        smallest = max(smallest, math.ceil(_width(name, fonts.SMALLEST)) + 16)
    return smallest


def _width(text: str, size: float, bold: bool = False) -> float:
    """By proportion, which spares loading the font at every size tried."""
    return fonts.width(text, 200, bold) * size / 200


def _fitting(text: str, room: float, largest: float) -> int:
    return max(fonts.SMALLEST, int(min(largest, room / max(_width(text, 1), 0.1))))


def _left(form: Form, index: int) -> int:
    """The room for what stands before the rows."""
    if form.is_flat:
        return 0
    labels = [*form.row_names] or [str(form.first[0]), str(form.first[0] + form.rows - 1)]
    if form.widest_sum and not form.has_ticks:
        labels.append("sum")
    return math.ceil(max(_width(minus(label), index) for label in labels)) + 20


def measure(form: Form, cell: int, has_indices: bool) -> Metrics:
    index = _fitting("", cell, min(cell * 0.2, 40))
    for name in form.column_names:
        index = _fitting(name, cell - 24, index)
    left = _left(form, index) if has_indices else 0
    top = index + 14 if has_indices or (form.widest_sum and not form.has_ticks) else 0
    right = bottom = 0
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
        right, bottom = gap + slot_width, 0 if form.is_flat else gap + max(foot, slot_height)
        if footing == "staggered":  # the first sum is wider than its column
            left = max(left, math.ceil((min(2 * cell - 4, slot_width) - cell) / 2))
        if form.has_ticks:
            top = max(top, gap + slot_height)
    top += HEADING_HEIGHT if form.widest_heading else 0
    heading = _width(form.widest_heading, HEADING_SIZE, bold=True)
    width = left + max(form.cols * cell + right, math.ceil(heading))
    text = _fitting(form.widest_text, cell * 0.62, cell * min(0.46, 0.7 / form.text_lines))
    height = top + form.rows * cell + bottom
    slots = gap, slot_width, slot_height, foot
    return Metrics(cell, text, index, size, footing, *slots, left, top, width, height)
