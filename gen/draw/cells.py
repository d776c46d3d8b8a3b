"""How one cell of a grid picture looks."""

from dataclasses import dataclass
from typing import Literal

from gen.draw.scene import Box, Disc, Polygon, Rect, Scene, Text
from gen.draw.theme import Theme, Tint, Tone

Mark = Literal["cross", "ring", "hoop", "block", "seed", "disc", "diamond"]
_SOLID = ("block", "disc", "diamond")


@dataclass(frozen=True)
class CellLook:
    text: str = ""
    mark: Mark | None = None
    """`cross` and `ring` are a board's; a `hoop` goes round the text; a `seed` is a new `block`."""
    tone: Tone = "ink"
    tint: Tint = "background"
    outline: Tone | None = None
    dog_ear: bool = False
    """A folded corner, so that a tint is not the only cue."""
    is_ghost: bool = False
    """It is not really there, so it has dashes in place of the grid's lines."""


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
    elif cell.mark == "disc":
        scene.add(Disc(centre, snug.width / 2 + (side <= 40), colour))
    elif cell.mark == "diamond":
        scene.add(Polygon(_diamond(snug, text_size if cell.text else 0), colour))
    elif cell.mark:
        scene.add(Rect(snug, colour))
        if cell.mark == "seed":
            scene.add(Rect(box.inset(round(side * 0.32)), theme.background))
    if cell.is_ghost and not cell.outline:
        scene.add(*(Rect(dash, theme.line) for dash in _dashes(box)))
    if cell.dog_ear:
        x, y, ear = box.x, box.y, max(side * 0.17, 12)
        scene.add(Polygon([(x, y), (x + ear, y), (x, y + ear)], theme.line))
    if cell.outline:
        half = max(2, round(side * 0.018))
        scene.frame(box.inset(-half), theme[cell.outline], 2 * half)
    if cell.text:
        ink = theme.background if cell.mark in _SOLID else colour
        scene.add(Text(centre, cell.text, text_size, ink))


def _dashes(box: Box) -> list[Box]:
    """Half a dash at each corner, so that neighbours share theirs."""
    side = box.width
    count, weight = max(2, round(side / 26)), 3 if side > 100 else 2
    dashes = []
    for number in range(count + 1):
        start, end = (min(max((number + by) / count, 0), 1) * side for by in (-0.27, 0.27))
        for edge in (-weight / 2, side - weight / 2):
            dashes.append(Box(box.x + start, box.y + edge, end - start, weight))
            dashes.append(Box(box.x + edge, box.y + start, weight, end - start))
    return dashes


def _diamond(box: Box, text_size: int) -> list[tuple[float, float]]:
    """Blunted as far as it takes to hold a digit."""
    (x, y), reach = box.centre, box.width / 2
    flat = min(max(0, 0.72 * text_size - reach), reach)
    corners = [(flat, -reach), (reach, -flat), (reach, flat), (flat, reach)]
    return [(x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in corners]
