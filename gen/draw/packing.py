"""Several pictures on one page, and a few notes under them."""

from collections.abc import Sequence
from typing import NamedTuple

from gen.draw import fonts, notes
from gen.draw.notes import Note
from gen.draw.page import Style, page
from gen.draw.scene import XY, Box, Scene

Size = tuple[float, float]

_NOTES_GAP = 32


class Packed(NamedTuple):
    corners: list[XY]
    width: float
    height: float


def in_columns(sizes: Sequence[Size], room: Size, gap: Size) -> Packed | None:
    """Each under the last, until a new column is needed. None if they do not fit."""
    corners: list[XY] = []
    x = y = width = height = 0.0
    for across, down in sizes:
        if y and y + down > room[1]:
            x, y = width + gap[0], 0
        corners.append((x, y))
        width, height = max(width, x + across), max(height, y + down)
        y += down + gap[1]
    return Packed(corners, width, height) if width <= room[0] and height <= room[1] else None


def in_lines(sizes: Sequence[Size], room: Size, gap: Size) -> Packed | None:
    """Each beside the last, as words are."""
    turned = in_columns([(down, across) for across, down in sizes], room[::-1], gap[::-1])
    return turned and Packed([(x, y) for y, x in turned.corners], turned.height, turned.width)


class Footnotes:
    """They are shown whatever `hide` says, so pass them through `notes.visible` if they may go."""

    def __init__(self, style: Style, remarks: Sequence[Note]) -> None:
        self._style, self._remarks = style, remarks
        across, down = style.room
        self._size = 34 if across > 1000 and down > 600 else fonts.SMALLEST
        self._width, self._height = notes.extent(remarks, self._size, across)
        self._depth = self._height + _NOTES_GAP if remarks else 0
        self.room = across, down - self._depth
        """What they leave."""

    def page(self, width: float, height: float) -> tuple[Scene, Box]:
        """A scene that has the notes, and the place in it for content of this size."""
        scene, area = page(self._style, max(width, self._width), height + self._depth)
        left, top = area.centre[0] - self._width / 2, area.bottom - self._height
        box = Box(left, top, self.room[0], self._height)
        notes.paint_notes(scene, self._style.theme, self._remarks, box, self._size)
        return scene, Box(area.x + (area.width - width) // 2, area.y, width, height)
