"""Turn a grid picture into a scene."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gen.core.words import minus
from gen.draw import fonts
from gen.draw.cells import paint_cell
from gen.draw.grid.layout import lay_out
from gen.draw.grid.metrics import HEADING_SIZE, Metrics
from gen.draw.grid.picture import Cell, Form, Panel, Sum, Sums
from gen.draw.notes import Note, paint_notes, visible
from gen.draw.page import Style, page
from gen.draw.scene import XY, Box, Rect, Scene, Stroke, Text
from gen.draw.theme import Theme, Tone

_TICKS: dict[bool | None, tuple[str, Tone]] = {
    None: ("", "accent"),
    True: (" ✓", "good"),
    False: (" ✗", "bad"),
}


def grid_scene(style: Style, form: Form, *panels: Panel, notes: Sequence[Note] = ()) -> Scene:
    """Raises `TooDense` if the cells could not be read."""
    shown = visible(notes, style)
    if notes and not shown:
        form = replace(form, note_lines=0)
    layout = lay_out(form, style)
    scene, area = page(style, layout.width, layout.height)
    metrics = layout.metrics
    scene.cell = metrics.cell
    for panel, (x, y) in zip(panels, layout.corners):
        size = form.cols * metrics.cell, form.rows * metrics.cell
        box = Box(area.x + x + metrics.left, area.y + y + metrics.top, *size)
        _PanelPainter(scene, style, form, metrics, box).paint(panel)
    aside = layout.notes._replace(x=area.x + layout.notes.x, y=area.y + layout.notes.y)
    paint_notes(scene, style.theme, shown, aside, layout.note_size)
    return scene


def ensure_readable(form: Form, style: Style) -> None:
    """Raise `TooDense` now, rather than in the middle of a series."""
    lay_out(form, style)


def labelled_every(pitch: float, label_width: float) -> int:
    """Label each index, or every 2nd, 5th, 10th and so on, so that labels keep apart."""
    steps: Iterator[int] = (step * 10**power for power in range(20) for step in (1, 2, 5))
    return next(step for step in steps if step * pitch >= label_width + 8)


@dataclass
class _PanelPainter:
    scene: Scene
    style: Style
    form: Form
    metrics: Metrics
    box: Box

    @property
    def theme(self) -> Theme:
        return self.style.theme

    def paint(self, panel: Panel) -> None:
        if panel.heading:
            at = self.box.x, self.box.y - self.metrics.top + HEADING_SIZE * 0.6
            self.scene.add(Text(at, panel.heading, HEADING_SIZE, self.theme.ink, "left", bold=True))
        if self.style.shows("indices"):
            self.scene.add(*(self._names() if self.form.column_names else self._indices()))
        self._cells(panel)
        if panel.sums and self.style.shows("sums"):
            self._sums(panel.sums)
        side = self.metrics.cell
        for start, end in panel.strokes:
            is_straight = start[0] == end[0] or start[1] == end[1]
            ends = self._between(start, end, -(0.4 if is_straight else 0.56) * side)
            self.scene.add(Stroke(ends, self.theme.ink, max(3, side * 0.045)))
        for start, end in panel.arrows:
            reach = 0.3 if start[1] == end[1] else 0.42
            tail, head = (self._reined_in(end) for end in self._between(start, end, reach * side))
            self.scene.arrow(tail, head, self.theme.bad, max(3, side * 0.03))

    def _cell_box(self, row: int, col: int) -> Box:
        side = self.metrics.cell
        return Box(self.box.x + col * side, self.box.y + row * side, side, side)

    def _between(self, start: Cell, end: Cell, short_by: float) -> tuple[XY, XY]:
        (x0, y0), (x1, y1) = self._cell_box(*start).centre, self._cell_box(*end).centre
        share = short_by / math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) * share, (y1 - y0) * share
        return (x0 + dx, y0 + dy), (x1 - dx, y1 - dy)

    def _reined_in(self, point: XY) -> XY:
        """Pull an up-and-right arrow's end back along it, until it only just leaves the grid."""
        (x, y), limit = point, self.box.inset(-12)
        back = max(x - limit.right, limit.y - y, 0) - max(limit.x - x, y - limit.bottom, 0)
        return x - back, y + back

    def _row_label(self, row: int, text: str) -> Text:
        at = self.box.x - 16, self._cell_box(row, 0).centre[1]
        return Text(at, text, self.metrics.index, self.theme.muted, "right")

    def _column_label(self, col: int, text: str) -> Text:
        at = self._cell_box(0, col).centre[0], self.box.y - 14 - self.metrics.index / 2
        return Text(at, text, self.metrics.index, self.theme.muted)

    def _names(self) -> Iterator[Text]:
        yield from (self._row_label(*pair) for pair in enumerate(self.form.row_names))
        yield from (self._column_label(*pair) for pair in enumerate(self.form.column_names))

    def _indices(self) -> Iterator[Text]:
        size, side = self.metrics.index, self.metrics.cell
        first_row, first_col = self.form.first
        for row in range(0 if self.form.is_flat else self.form.rows):
            if (first_row + row) % labelled_every(side, size * 0.8) == 0:
                yield self._row_label(row, minus(first_row + row))
        ends = (first_col, first_col + self.form.cols - 1)
        every = labelled_every(side, max(fonts.width(minus(end), size) for end in ends))
        for col in range(self.form.cols):
            label = self._column_label(col, minus(first_col + col))
            if (first_col + col) % every == 0 and label.box.right <= self.box.right + 12:
                yield label

    def _cells(self, panel: Panel) -> None:
        cells = [
            (cell, self._cell_box(row, col))
            for row in range(self.form.rows)
            for col in range(self.form.cols)
            if (cell := panel.cell(row, col))
        ]
        half = 2 if self.metrics.cell > 150 else 1
        tinted = [(cell, box) for cell, box in cells if cell.tint != "background"]
        self.scene.add(*(Rect(box, self.theme[cell.tint]) for cell, box in tinted))
        # Lines go on top: as gaps between fills, a PDF viewer loses them when zoomed out.
        real = (box for cell, box in cells if not cell.is_ghost)
        edges = (edge for box in real for edge in box.inset(-half).edges(2 * half))
        self.scene.add(*(Rect(edge, self.theme.line) for edge in dict.fromkeys(edges)))
        for cell, box in sorted(cells, key=lambda pair: not pair[0].is_ghost):  # dashes go under
            paint_cell(self.scene, self.theme, cell, box, self.metrics.text)

    def _sums(self, sums: Sums) -> None:
        metrics, grid = self.metrics, self.box
        x, y = grid.right + metrics.gap, grid.bottom + metrics.gap
        slot = Box(x, 0, metrics.slot_width, metrics.slot_height)
        for row, total in enumerate(sums.rows):
            self._sum(total, slot._replace(y=self._cell_box(row, 0).centre[1] - slot.height / 2))
        for col, total in enumerate(sums.columns):
            width, top, height = min(metrics.cell - 8, slot.width), y, float(metrics.foot)
            if metrics.footing == "staggered":  # the last one goes low, clear of the corner
                width, height = min(2 * metrics.cell - 4, slot.width), slot.height
                top += height * ((len(sums.columns) - col) % 2)
            below = Box(self._cell_box(0, col).centre[0] - width / 2, top, width, height)
            self._sum(total, below, turned=metrics.footing == "turned")
        self._sum(sums.corner, slot._replace(y=y), bold=not sums.antidiagonal)
        if sums.antidiagonal:
            self._sum(sums.antidiagonal, slot._replace(y=grid.y - metrics.gap - slot.height))
            for corner, slope in ((grid.bottom, 1), (grid.y, -1)):
                start = grid.right + 5, corner + 5 * slope
                end = x - 2, corner + (metrics.gap - 2) * slope
                self.scene.arrow(start, end, self.theme.muted, 3)
        else:
            size, colour = metrics.index, self.theme.muted
            if sums.corner or any(sums.rows):
                self.scene.add(Text((slot.centre[0], grid.y - 14 - size / 2), "sum", size, colour))
            if metrics.left and (sums.corner or any(sums.columns)):
                at = grid.x - 16, y + slot.height / 2
                self.scene.add(Text(at, "sum", size, colour, "right"))

    def _sum(self, total: Sum | None, box: Box, turned: bool = False, bold: bool = False) -> None:
        if total is None:
            return
        if not total.text:
            self.scene.frame(box, self.theme.line, 2)
            return
        tick, tone = _TICKS[total.right]
        if total.right is False:
            self.scene.add(Rect(box, self.theme.bad_tint))
        text, size = total.text + tick, self.metrics.sum
        self.scene.add(Text(box.centre, text, size, self.theme[tone], "center", bold, turned))
