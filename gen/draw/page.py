"""What every figure has in common: its size, its margins and its caption."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gen.draw import fonts
from gen.draw.scene import SLIDE, Box, Scene, Text
from gen.draw.theme import Theme

Part = Literal["notes", "legend", "indices", "sums"]

MARGIN = 40
_LONGEST_CAPTION = 600
_CAPTION_SIZES = ((1, 48), (1, 42), (2, 38), (2, 33), (2, fonts.SMALLEST), (3, fonts.SMALLEST))
"""The most lines, and the size to try for them."""


@dataclass(frozen=True)
class Style:
    theme: Theme
    caption: str = ""
    box: tuple[int, int] = SLIDE
    """The width and height to draw into."""
    scale: float = 1
    """Below 1 for a GIF, whose box is smaller than a slide's."""
    hide: tuple[Part, ...] = ()
    largest_cell: int = 10_000
    """So that the grids of a gallery can share a cell size."""
    margin: int = MARGIN
    is_for_a_sheet: bool = False
    has_blanks: bool = True
    """A question's figure has places to write in. Not for multiple choice, nor on a screen."""

    def shows(self, part: Part) -> bool:
        return part not in self.hide

    def px(self, length: float) -> int:
        return math.ceil(length * self.scale - 1e-6)

    @property
    def room(self) -> tuple[int, int]:
        """The width and height that the content may take."""
        margins = 2 * self.px(self.margin)
        width, height = (self.px(side) - margins for side in self.box)
        return width, height - _caption(self).height


@dataclass(frozen=True)
class _Caption:
    lines: list[str]
    size: int
    width: float
    height: int


def page(style: Style, width: float, height: float) -> tuple[Scene, Box]:
    """A scene for content of this size, and the content's place in it.

    The scene keeps the content's shape, and is padded to fill the box in one direction.
    """
    caption, margin = _caption(style), style.px(style.margin)
    full_width, full_height = style.px(style.box[0]), style.px(style.box[1])
    outer_width = min(math.ceil(max(width, caption.width)) + 2 * margin, full_width)
    outer_height = min(math.ceil(height) + caption.height + 2 * margin, full_height)
    if outer_width / full_width >= outer_height / full_height:
        outer_width = full_width
    else:
        outer_height = full_height
    scene = Scene(outer_width, outer_height, style.theme.background)
    for index, line in enumerate(caption.lines):
        at = outer_width / 2, margin + caption.size * (0.5 + fonts.LEADING * index)
        scene.add(Text(at, line, caption.size, style.theme.ink, bold=True))
    top = caption.height + (outer_height - caption.height - height) // 2
    return scene, Box((outer_width - width) // 2, top, width, height)


@lru_cache(maxsize=16)
def _caption(style: Style) -> _Caption:
    """As large as fits one line, then two, then three; past that it is cut."""
    text = style.caption[:_LONGEST_CAPTION]
    if not text:
        return _Caption([], 0, 0, 0)
    room = style.px(style.box[0] - 3 * style.margin)
    for most, points in _CAPTION_SIZES:
        size = style.px(points)
        lines = fonts.wrapped(text, size, room, bold=True)
        if len(lines) <= most:
            break
    else:
        lines[2:] = [fonts.clipped(" ".join(lines[2:]), size, room, bold=True)]
    even = fonts.wrapped(text, size, fonts.width(text, size, True) / len(lines) + 4 * size, True)
    widths = [fonts.width(line, size, bold=True) for line in even]
    lines = even if len(even) == len(lines) and max(widths) <= room else lines
    width = max(fonts.width(line, size, bold=True) for line in lines)
    return _Caption(lines, size, width, math.ceil(len(lines) * size * fonts.LEADING) + style.px(14))
