"""Where the boards of some generations go: side by side, one above the other, or in rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gen.draw import fonts
from gen.draw.page import Style, page
from gen.draw.scene import Box, Scene, Text
from gen.kinds.life.figures.board import Looks, paint_board
from gen.kinds.life.figures.indices import Indices
from gen.kinds.life.figures.legend import Legend
from gen.kinds.life.problem import Area

_HEADING_SIZE, _HEADING_HEIGHT = 36, 56
_GAP = 44


@dataclass(frozen=True)
class Sheet:
    """Boards of a view, above room for the largest of some legends."""

    style: Style
    view: Area
    indices: Indices
    legends: Sequence[Legend]
    across: int
    down: int
    generations: Sequence[int] = (0, 1)

    @property
    def cell(self) -> int:
        """The largest that fits, or 0."""
        width, height = self.style.room
        wide = (width + _GAP) // self.across - _GAP - self.indices.left
        high = (height - self._foot + _GAP) // self.down - _GAP - self._top
        if wide < self._heading_width:
            return 0
        return max(0, min(wide // self.view.cols, high // self.view.rows))

    def tight(self) -> "Sheet":
        """In the least box that holds its boards."""
        step_x, step_y = self._steps
        spare = 2 * self.style.margin - _GAP
        box = self.across * step_x + spare, self.down * step_y + self._foot + spare
        return replace(self, style=replace(self.style, box=box))

    def scene(self, boards: Sequence[Looks], legend: Legend) -> Scene:
        cell, theme, (step_x, step_y) = self._drawn_cell, self.style.theme, self._steps
        size = self.view.cols * cell, self.view.rows * cell
        width, height = self.across * step_x - _GAP, self.down * step_y - _GAP
        widest = min(max(width, *(each.width for each in self.legends)), self.style.room[0])
        scene, area = page(self.style, widest, height + self._foot)
        scene.cell = cell
        left = area.x + (widest - width) // 2 + self.indices.left
        for number, looks in enumerate(boards[: self.across * self.down]):
            row, col = divmod(number, self.across)
            top = area.y + row * step_y
            box = Box(left + col * step_x, top + self._top, *size)
            if self.style.shows("notes"):
                at, heading = (box.x, top + _HEADING_SIZE * 0.6), self._heading(number)
                scene.add(Text(at, heading, _HEADING_SIZE, theme.ink, "left", bold=True))
            elif number:
                self._lead_to(scene, box)
            self.indices.paint(scene, box, theme.muted)
            paint_board(scene, theme, box, self.view, looks)
        legend.paint(scene, area.centre[0], area.y + height)
        return scene

    def _lead_to(self, scene: Scene, box: Box) -> None:
        """Without headings, an arrow tells which comes first."""
        (x, y), ink = box.centre, self.style.theme.ink
        if self.across > 1:
            end = box.x - self.indices.left
            scene.arrow((end - _GAP + 8, y), (end - 6, y), ink, 4)
        else:
            end = box.y - self._top
            scene.arrow((x, end - _GAP + 8), (x, end - 6), ink, 4)

    def _heading(self, board: int) -> str:
        return f"Generation {self.generations[board]}"

    @property
    def _drawn_cell(self) -> int:
        return min(self.cell, self.style.largest_cell)

    @property
    def _steps(self) -> tuple[int, int]:
        """From one board to the next, across and down."""
        width = max(self.view.cols * self._drawn_cell, self._heading_width)
        return (
            self.indices.left + width + _GAP,
            self._top + self.view.rows * self._drawn_cell + _GAP,
        )

    @property
    def _heading_width(self) -> int:
        width = fonts.width(self._heading(-1), _HEADING_SIZE, bold=True)
        return int(width) + 1 if self.style.shows("notes") else 0

    @property
    def _top(self) -> int:
        return self.indices.above + _HEADING_HEIGHT * self.style.shows("notes")

    @property
    def _foot(self) -> int:
        return max(legend.height for legend in self.legends)
