"""A small universe as shapes. A live cell is always a solid square; all else goes on top of it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Literal

from gen.draw import fonts
from gen.draw.scene import Box, Disc, Polygon, Rect, Scene, Stroke, Text
from gen.draw.theme import Theme
from gen.kinds.life.problem import Area
from gen.kinds.life.rules import Cell

Mark = Literal["slash", "cross", "ring", "dot", "hatch"]

SMALLEST_CELL, SMALLEST_COUNTED = 8, 23
DOT = 0.16
"""The radius of a newborn cell's dot, as a share of its side."""
_DIGIT_REACH = 11
"""From the middle of the smallest digit to its corner, across or down."""


@dataclass(frozen=True)
class Look:
    alive: bool = False
    mark: Mark | None = None
    text: str = ""
    is_outside: bool = False
    """Beyond the edge, or beside the point."""
    is_chosen: bool = False
    is_near: bool = False
    """A neighbour of the chosen cell."""


Looks = Callable[[Cell], Look]
ALIVE, NEWBORN = Look(alive=True), Look(alive=True, mark="dot")


def paint_board(scene: Scene, theme: Theme, box: Box, view: Area, looks: Looks) -> None:
    side = box.width / view.cols
    cells = []
    for row, col in product(range(view.rows), range(view.cols)):
        place = Box(box.x + col * side, box.y + row * side, side, side)
        cells.append((looks((view.top + row, view.left + col)), place))
    for look, place in cells:
        _fill(scene, theme, look, place)
    width = 1 if side < 40 else 2
    for row in range(view.rows + 1):
        line = Box(box.x - 1, box.y + row * side - 1, box.width + width, width)
        scene.add(Rect(line, theme.line))
    for col in range(view.cols + 1):
        line = Box(box.x + col * side - 1, box.y - 1, width, box.height + width)
        scene.add(Rect(line, theme.line))
    for look, place in cells:
        _mark(scene, theme, look, place)


def paint_sample(scene: Scene, theme: Theme, look: Look, box: Box) -> None:
    paint_board(scene, theme, box, Area(0, 0, 1, 1), lambda cell: look)


def outline(scene: Scene, theme: Theme, box: Box, cell: float) -> None:
    """Lined with the background, so that it shows on live cells in print too."""
    half = min(max(2, round(cell * 0.03)), 5)
    scene.frame(box.inset(half), theme.background, max(1, half - 1))
    scene.frame(box.inset(-half), theme.ink, 2 * half)


def _fill(scene: Scene, theme: Theme, look: Look, box: Box) -> None:
    if look.alive:
        scene.add(Rect(box, theme.accent))
    elif look.is_outside:
        scene.add(Rect(box, theme.faint))
    elif look.is_near:
        scene.add(Rect(box, theme.accent_tint))


def _mark(scene: Scene, theme: Theme, look: Look, box: Box) -> None:
    side, (x, y) = box.width, box.centre
    colour = theme.background if look.alive else theme.muted
    width = max(2, side * 0.05)
    if look.mark == "ring":
        colour = theme.good
        scene.add(Disc((x, y), side * (0.42 if side > 40 else 0.5), colour, width))
    elif look.mark == "dot":
        scene.add(Disc((x, y), side * DOT, colour))
    elif look.mark == "hatch":
        for share in (0.25, 0.5, 0.75):
            stripe = Box(box.x + 1, box.y + side * share - width / 4, side - 2, max(1, width / 2))
            scene.add(Rect(stripe, colour))
    elif look.mark:
        # The strokes stop short of a count, which must stay readable.
        outer = side * (0.42 if side > 50 else 0.45)
        inner = min(max(side / 4, _DIGIT_REACH), outer) if look.text else 0
        arms = [(1, -1), (-1, 1)] + ([(1, 1), (-1, -1)] if look.mark == "cross" else [])
        for dx, dy in arms:
            ends = [(x + dx * reach, y + dy * reach) for reach in (inner, outer)]
            scene.add(Stroke(ends, colour, max(4, width)))
    if look.is_near:
        left, top, length = box.x + side * 0.09, box.y + side * 0.09, side * 0.3
        scene.add(Polygon([(left, top), (left + length, top), (left, top + length)], colour))
    if look.is_chosen:
        outline(scene, theme, box, side)
    if look.text:
        scene.add(Text((x, y), look.text, max(fonts.SMALLEST, int(side * 0.44)), colour))
