"""Find the largest cell with which a grid picture fits its box and can still be read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from gen.draw import fonts, notes
from gen.draw.grid.metrics import Metrics, measure, smallest_cell
from gen.draw.grid.picture import Form, TooDense
from gen.draw.page import Style
from gen.draw.scene import Box

_LARGEST_CELL = 600
_PANEL_GAP = 60
_NOTES_GAP = 28
_NOTES_WIDTH = 1400
"""The width that `Form.note_lines` reckons with."""
_NOTES_SIZE = 36


@dataclass(frozen=True)
class Layout:
    metrics: Metrics
    corners: list[tuple[float, float]]
    """Of each panel."""
    notes: Box
    note_size: int
    width: float
    height: float


@dataclass(frozen=True)
class _NotesRoom:
    is_beside: bool = False
    width: int = 0
    height: int = 0
    size: int = notes.LARGEST


def is_upright(room: tuple[int, int]) -> bool:
    """As half a slide is, even under a caption. Notes then go below, and panels may stack."""
    return room[0] < 1.2 * room[1]


@lru_cache(maxsize=64)
def lay_out(form: Form, style: Style) -> Layout:
    form, room, has_indices = _without_hidden(form, style), style.room, style.shows("indices")
    smallest = smallest_cell(form, has_indices)
    largest = max(smallest, min(style.largest_cell, _LARGEST_CELL))
    largest = min(largest, room[0] // form.cols, room[1] // form.rows)
    for is_cramped in (False, True):
        places = list(_notes_rooms(form, room, is_cramped))
        for cell in range(largest, smallest - 1, -1):
            metrics = measure(form, cell, has_indices)
            for place in places:
                layout = _arranged(form, metrics, room, place)
                if layout and layout.width <= room[0] and layout.height <= room[1]:
                    return layout
    raise TooDense


def _without_hidden(form: Form, style: Style) -> Form:
    if not style.shows("sums"):
        form = replace(form, widest_sum="", widest_corner="")
    if form.longest_notes or not (style.shows("notes") or style.shows("legend")):
        shown = (notes.visible(each, style) for each in form.longest_notes)
        form = replace(form, note_lines=0, longest_notes=tuple(filter(None, shown)))
    return form


def _notes_rooms(form: Form, room: tuple[int, int], is_cramped: bool) -> Iterator[_NotesRoom]:
    """The places that the notes could have, the better one first."""
    if not form.note_lines and not form.longest_notes:
        yield _NotesRoom()
        return
    for is_beside in (False,) if is_upright(room) else (True, False):
        width = notes.SIDE_WIDTH if is_beside else min(room[0], _NOTES_WIDTH)
        if form.longest_notes:
            size = fonts.SMALLEST if is_cramped else notes.LARGEST if is_beside else _NOTES_SIZE
            extents = [notes.extent(each, size, width, is_cramped) for each in form.longest_notes]
            widest, height = map(max, zip(*extents))
            is_snug = not is_beside and not is_cramped and width < _NOTES_WIDTH
            yield _NotesRoom(is_beside, min(widest + 1, width) if is_snug else width, height, size)
        elif is_beside:
            yield _NotesRoom(True, width, form.note_lines * 2 * notes.LINE_HEIGHT)
        else:
            lines = math.ceil(form.note_lines * _NOTES_WIDTH / width)
            yield _NotesRoom(False, width, lines * (40 if is_cramped else notes.LINE_HEIGHT))


def _arranged(
    form: Form, metrics: Metrics, room: tuple[int, int], place: _NotesRoom
) -> Layout | None:
    """As many panels abreast as fit."""
    step_x, step_y = metrics.width + _PANEL_GAP, metrics.height + _PANEL_GAP // 2
    aside = place.width + 2 * _NOTES_GAP if place.is_beside else 0
    abreast = max(1, min(form.panels, (room[0] - aside + _PANEL_GAP) // step_x))
    abreast = math.ceil(form.panels / math.ceil(form.panels / abreast))  # 3 and 3, not 4 and 2
    if form.panels == 2 and abreast == 1 and form.cols < 3 * form.rows and not is_upright(room):
        return None  # a before and an after belong side by side
    width = abreast * step_x - _PANEL_GAP
    height = math.ceil(form.panels / abreast) * step_y - _PANEL_GAP // 2
    shift, box = 0, Box(0, 0, 0, 0)
    if place.is_beside:
        top = max(0, min(metrics.top, room[1] - place.height))
        wanted = 150 * form.note_lines + 150 if form.note_lines else place.height
        tall = max(height - top, min(wanted, room[1] - top), place.height)
        box = Box(width + 2 * _NOTES_GAP, top, place.width, tall)
    elif place.height:
        shift = max(0, place.width - width) // 2
        indent = max(0, min(metrics.left, width - place.width))  # flush with the cells, if it can
        box = Box(indent, height + _NOTES_GAP, max(width - indent, place.width), place.height)
    cells = (divmod(panel, abreast) for panel in range(form.panels))
    corners = [(shift + col * step_x + 0.0, row * step_y + 0.0) for row, col in cells]
    size = max(width, box.right), max(height, box.bottom)
    return Layout(metrics, corners, box, place.size, *size)
