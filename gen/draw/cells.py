"""How one cell of a grid picture looks."""

from dataclasses import dataclass
from typing import Literal

from gen.draw.scene import Box, Disc, Polygon, Rect, Scene, Text
from gen.draw.theme import Theme, Tint, Tone

Mark = Literal["cross", "ring", "hoop", "block"]

STACKED_LEADING = 1.15


@dataclass(frozen=True)
class CellLook:
    text: str = ""
    mark: Mark | None = None
    """`cross` and `ring` are a board's, and a `hoop` goes round the text."""
    tone: Tone = "ink"
    tint: Tint = "background"
    outline: Tone | None = None
    dog_ear: bool = False
    """A folded corner, so that a tint is not the only cue."""
    is_doubled: bool = False
    """The outline is double, to tell it from another in print."""
    is_ghost: bool = False
    """It is not really there, so it has dashes in place of the grid's lines."""
    is_stacked: bool = False
    """Its text may have several lines: see `Form.text_lines`."""


def paint_cell(scene: Scene, theme: Theme, cell: CellLook, box: Box, text_size: int) -> None:
    """Everything but the tint, which goes under the grid's lines."""
    side, colour, centre = box.width, theme[cell.tone], box.centre
    snug = box.inset(max(1, round(side * 0.06)) if side > 40 else 1)
    if cell.mark == "cross":
        scene.cross(centre, side * 0.24, colour, max(2, side * 0.085))
    elif cell.mark == "ring":
        scene.add(Disc(centre, side * 0.31, colour, max(2, side * 0.085)))
    elif cell.mark == "hoop":
        scene.add(Disc(centre, snug.width / 2 + (side <= 40), colour, max(2, side * 0.045)))
    elif cell.mark == "block":
        scene.add(Rect(snug, colour))
    if cell.is_ghost and not cell.outline:
        scene.add(*(Rect(dash, theme.line) for dash in _dashes(box)))
    if cell.dog_ear:
        x, y, ear = box.x, box.y, max(side * 0.17, 12)
        scene.add(Polygon([(x, y), (x + ear, y), (x, y + ear)], theme.line))
    if cell.outline:
        half = max(2, round(side * 0.018))
        scene.frame(box.inset(-half), theme[cell.outline], 2 * half)
        if cell.is_doubled:
            scene.frame(box.inset(half + max(3, half)), theme[cell.outline], max(1, half - 1))
    if cell.text:
        ink = theme.background if cell.mark == "block" else colour
        lines = cell.text.split("\n") if cell.is_stacked else [cell.text]
        for at, line in enumerate(lines):
            drop = (at - (len(lines) - 1) / 2) * text_size * STACKED_LEADING
            scene.add(Text((centre[0], centre[1] + drop), line, text_size, ink))


def _dashes(box: Box) -> list[Box]:
    """Half a dash at each corner, so that neighbours share theirs."""
    side = box.width
    count, weight = max(2, round(side / 26)), 3 if side > 150 else 2
    dashes = []
    for number in range(count + 1):
        start, end = (min(max((number + by) / count, 0), 1) * side for by in (-0.27, 0.27))
        for edge in (-weight / 2, side - weight / 2):
            dashes.append(Box(box.x + start, box.y + edge, end - start, weight))
            dashes.append(Box(box.x + edge, box.y + start, weight, end - start))
    return dashes
