"""The few lines of text, and the legend, that go beside or below a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from gen.draw import fonts
from gen.draw.cells import CellLook, paint_cell
from gen.draw.scene import Box, Rect, Scene, Text
from gen.draw.theme import Theme, Tone

SIDE_WIDTH = 560
LINE_HEIGHT = 48

_HEADLINE = 1.3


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


def paint_notes(
    scene: Scene, theme: Theme, notes: Sequence[Note], box: Box, largest: int = 40
) -> None:
    """As large as fits. In a wide box, notes share lines."""
    flow = box.width > 1000
    for size in range(largest, fonts.SMALLEST - 1, -2):
        lines = _set(notes, size, box.width, flow)
        if not lines or lines[-1].y + size * 0.6 <= box.height:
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
            if note.sample.tint != "background":
                scene.frame(swatch, theme.line, 1)
            paint_cell(scene, theme, note.sample, swatch, size)
        scene.add(Text((x, y), text, line.size, theme[note.tone], "left", note.headline))


def _set(notes: Sequence[Note], size: int, room: float, flow: bool) -> list[_Line]:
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
            x, y = 0, y + own * (1.45 if flow else 1.8)
        for index, text in enumerate(texts):
            y += own * fonts.LEADING if index else 0
            lines.append(_Line(x + indent, y, text, own, note, not index))
        x = x + needed + 1.2 * size if len(texts) == 1 else room
    return lines
