"""The pieces of a picture: each keeps one size through a series, and is packed beside the rest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from gen.draw import fonts
from gen.draw.page import Style
from gen.draw.scene import Box, Rect, Scene, Text
from gen.draw.theme import Theme
from gen.kinds.trace.figures.stage.sight import Sight


class Limits(NamedTuple):
    """How much may be left out."""

    lines: int
    """The most of the output, and of the callers."""
    rows: int | None = None
    """The most of an array, which then also has only the columns that fit. None shows it whole."""
    share: float = 1
    """Of the width, for such an array."""


class Block(NamedTuple):
    width: float
    height: float
    paint: Callable[[Scene, Box, Sight], None]


class Part(Protocol):
    def blocks(self, size: int, room: float, limits: Limits) -> list[Block]:
        """The shapes that it could take, with text of this size in a column this wide."""


Placed = list[tuple[Box, Block]]


def packed(parts: Sequence[Part], size: int, room: float, limits: Limits) -> Placed | None:
    """Each in turn, where it adds least to the height. None if one is too wide."""
    placed: Placed = []
    across, down = round(size * 1.2), round(size * 0.7)
    for part in parts:
        boxes, options = [box for box, _ in placed], []
        for block in part.blocks(size, room, limits):
            for x in {0, *(round(box.right) + across for box in boxes)}:
                if x + block.width <= room:
                    end = x + block.width + across
                    over = (box for box in boxes if box.x < end and x < box.right + across - 1)
                    y = max((round(box.bottom) + down for box in over), default=0)
                    options.append((Box(x, y, block.width, block.height), block))
        if not options:
            return None
        height = extent(placed)[1]
        placed.append(min(options, key=lambda o: (max(height, o[0].bottom), o[0].x, o[0].width)))
    return placed


def extent(placed: Placed) -> tuple[float, float]:
    right = max((box.right for box, _ in placed), default=0)
    return right, max((box.bottom for box, _ in placed), default=0)


def moved(placed: Placed, right: float, down: float) -> Placed:
    return [(box._replace(x=box.x + right // 1, y=box.y + down // 1), b) for box, b in placed]


def small(size: int, style: Style) -> int:
    """For the labels of what has this size."""
    return max(style.px(fonts.SMALLEST), round(size * 0.68))


def cell_side(size: int) -> int:
    """Two digits fit a square."""
    return round(size * 1.75)


def widest(texts: set[str], bold: bool = False) -> str:
    longest = sorted(texts, key=lambda text: (len(text), text))[-200:]
    return max(longest, key=lambda text: fonts.width(text, 100, bold), default="")


def paint_box(scene: Scene, theme: Theme, box: Box) -> None:
    """Neighbours share their lines."""
    scene.frame(box.inset(-1), theme.line, 2)


def paint_value(
    scene: Scene, theme: Theme, box: Box, text: str, size: int, is_read: bool, is_written: bool
) -> None:
    """What is read has a thick outline, and what is written is solid. A cell may be both."""
    weight = max(2, round(size * 0.055))
    if is_read:
        scene.add(Rect(box, theme.accent_tint))
        scene.frame(box.inset(-weight), theme.accent, 2 * weight)
    if is_written:
        scene.add(Rect(box.inset(2 * weight if is_read else 1), theme.good))
    if text:
        scene.add(Text(box.centre, text, size, theme.background if is_written else theme.ink))


def paint_ghost(scene: Scene, theme: Theme, box: Box, is_missed: bool) -> None:
    """A cell that is not there. The one that the code asked for has a cross."""
    colour, weight = theme.bad if is_missed else theme.line, 3 if is_missed else 2
    if is_missed:
        scene.add(Rect(box.inset(1), theme.bad_tint))
        scene.cross(box.centre, box.height * 0.17, theme.bad, max(2, box.height * 0.07))
    for edge in box.inset(-1).edges(weight):
        is_level = edge.width > edge.height
        length = max(edge.width, edge.height)
        count = max(2, round(length / 22))
        for number in range(count + 1):
            start, end = (min(max((number + by) / count, 0), 1) * length for by in (-0.27, 0.27))
            along = edge._replace(x=edge.x + start, width=end - start)
            down = edge._replace(y=edge.y + start, height=end - start)
            scene.add(Rect(along if is_level else down, colour))
