"""The few lines of text, and the legend, that go beside or below a picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from gen.draw import fonts
from gen.draw.cells import CellLook, paint_cell
from gen.draw.page import Style
from gen.draw.scene import Box, Rect, Scene, Text
from gen.draw.theme import Theme, Tone

SIDE_WIDTH = 560
LINE_HEIGHT = 48
LARGEST = 40

_Setting = Literal["loose", "tight", "flowing"]
"""Each note starts a line, unless they flow."""
_PITCH: dict[_Setting, float] = {"loose": 1.8, "tight": 1.45, "flowing": 1.45}
_HEADLINE = 1.3
_COMFORTABLE = 32
_WIDE = 1000


@dataclass(frozen=True)
class Note:
    text: str
    tone: Tone = "ink"
    headline: bool = False
    sample: CellLook | None = None
    """For a legend: the kind of cell that the text explains."""


@dataclass(frozen=True)
class _Line:
    x: float
    y: float
    text: str
    size: int
    note: Note
    is_first: bool


def visible(notes: Sequence[Note], style: Style) -> tuple[Note, ...]:
    """Those that `hide` leaves. A note with a sample belongs to the legend."""
    return tuple(note for note in notes if style.shows("legend" if note.sample else "notes"))


def extent(notes: Sequence[Note], size: int, room: float, flow: bool = False) -> tuple[int, int]:
    """The width and height that the notes take at this size, in a box no wider than `room`."""
    lines = _set(notes, size, room, "flowing" if flow or room > _WIDE else "tight")
    ends = (line.x + fonts.width(line.text, line.size, line.note.headline) for line in lines)
    return math.ceil(max(ends, default=0)), math.ceil(_height(lines, size))


def paint_notes(
    scene: Scene, theme: Theme, notes: Sequence[Note], box: Box, largest: int = LARGEST
) -> None:
    """As large as fits. In a wide box, or a shallow one, notes share lines."""
    for size, setting in _settings(box.width, largest):
        lines = _set(notes, size, box.width, setting)
        if _height(lines, size) <= box.height:
            break
    shown = [line for line in lines if line.y + size * 0.6 <= box.height]
    for line in shown:
        x, y, note, text = box.x + line.x, box.y + line.y, line.note, line.text
        if line is shown[-1] and len(shown) < len(lines):
            text = fonts.clipped(f"{text} …", line.size, box.width - line.x, note.headline)
        if note.sample and line.is_first:
            side = round(size * 1.1)
            swatch = Box(round(x - size * 1.5), round(y - side / 2), side, side)
            scene.add(Rect(swatch, theme[note.sample.tint]))
            if note.sample.tint != "background" and not note.sample.is_ghost:
                scene.frame(swatch, theme.line, 1)
            paint_cell(scene, theme, note.sample, swatch, size)
        scene.add(Text((x, y), text, line.size, theme[note.tone], "left", note.headline))


def _settings(room: float, largest: int) -> Iterator[tuple[int, _Setting]]:
    """From the most handsome to the most compact."""
    sizes = [*range(largest, fonts.SMALLEST, -2), fonts.SMALLEST]
    for size in sizes:
        if room <= _WIDE and size >= min(largest, _COMFORTABLE):
            yield from ((size, "loose"), (size, "tight"))
    for size in sizes:
        if room <= _WIDE:
            yield size, "tight"
        yield size, "flowing"


def _height(lines: Sequence[_Line], size: int) -> float:
    return lines[-1].y + size * 0.6 if lines else 0


def _set(notes: Sequence[Note], size: int, room: float, setting: _Setting) -> list[_Line]:
    flow = setting == "flowing"
    lines: list[_Line] = []
    x, y = 0.0, 0.0
    for note in notes:
        own = round(size * _HEADLINE) if note.headline and not flow else size
        indent = size * 1.5 if note.sample else 0
        texts = fonts.wrapped(note.text[:1000], own, room - indent, note.headline)
        needed = indent + fonts.width(texts[0], own, note.headline)
        if not lines:
            y = own * 0.6
        elif not flow or len(texts) > 1 or x + needed > room:
            x, y = 0, y + own * _PITCH[setting]
        for index, text in enumerate(texts):
            y += own * fonts.LEADING if index else 0
            lines.append(_Line(x + indent, y, text, own, note, not index))
        x = x + needed + 1.2 * size if len(texts) == 1 else room
    return lines
