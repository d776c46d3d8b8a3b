"""An array with its name and indices, and the cells that a step touched."""

import math
from collections.abc import Sequence

from gen.core.language import Language
from gen.core.words import minus
from gen.draw import fonts
from gen.draw.page import Style
from gen.draw.scene import Box, Scene, Text
from gen.kinds.trace.figures.stage import blocks
from gen.kinds.trace.figures.stage.axis import Places, Window, anchored, hides, places
from gen.kinds.trace.figures.stage.blocks import Block, Limits, small, widest
from gen.kinds.trace.figures.stage.rows import Row, rows_of
from gen.kinds.trace.figures.stage.sight import Sight
from gen.kinds.trace.values import cut, in_a_cell, index_text
from gen.tracing.state import Array, Value

_LONGEST_CELL = 24
_LONGEST_IN_EVEN_COLUMNS = 6
_FEWEST_COLUMNS = 5


class ArrayPart:
    """It has room for the most that its place holds at any step."""

    def __init__(
        self, key: tuple[object, ...], sights: Sequence[Sight], language: Language, style: Style
    ) -> None:
        self.key, self.language, self.style = key, language, style
        tables = [(sight.tables[key], sight) for sight in sights if key in sight.tables]
        by_step = [rows_of(table, sight, language) for table, sight in tables]
        rows = [row for each in by_step for row in each.values()]
        arrays = {id(row.array): row for row in rows}.values()  # most stay as they are
        columns = {index for row in arrays for index in row.indices}
        columns |= {index for row in rows for index in row.missed}
        self.down = places({index for each in by_step for index in each} or {0})
        self.across = places(columns or {0})
        self.titles = {(table.title, table.remark) for table, _ in tables}
        values = {(i, type(v), v) for row in arrays for i, v in zip(row.indices, row.array.items)}
        texts: dict[int | None, set[str]] = {}
        for index, _, value in values:  # the type keeps 1 apart from True
            texts.setdefault(index, set()).add(self.text(value))
        self.values = {index: widest(each) for index, each in texts.items()}
        self.value = widest(set(self.values.values()))
        self.sample = next((row.array for row in arrays if row.array.items), Array(()))
        self.index = widest({minus(index_text(index, self.sample)) for index in columns}, True)
        self.label = widest({minus(row.label) for row in rows}, True)
        self.word = widest({cut(row.word, _LONGEST_CELL) for row in rows})
        self.remark = widest({row.remark for row in rows})

    def text(self, value: Value) -> str:
        return cut(in_a_cell(value, self.language), _LONGEST_CELL)

    def blocks(self, size: int, room: float, limits: Limits) -> list[Block]:
        grid = _Grid(self, size, room, limits)
        return [Block(grid.width, grid.height, grid.paint)]


class _Grid:
    def __init__(self, part: ArrayPart, size: int, room: float, limits: Limits) -> None:
        self.part, self.size, self.theme = part, size, part.style.theme
        self.small = tiny = small(size, part.style)
        self.name_size = max(tiny, round(size * 0.85))
        self.has_indices = part.style.shows("indices")
        self.tall = blocks.cell_side(size)
        index = fonts.width(part.index, tiny, True) + tiny * 0.4 if self.has_indices else 0

        def needed(text: str) -> int:
            return math.ceil(max(self.tall, fonts.width(text, size) + size * 0.45, index))

        self.wide = needed(part.value)
        label = fonts.width(part.label, tiny, True) + tiny * 0.5
        self.left = math.ceil(label) if part.label and self.has_indices else 0
        self.top = round(self.name_size * 1.4 + tiny * 1.3 * self.has_indices)
        right = fonts.width(part.remark, tiny) + tiny * 0.5 if part.remark else 0
        columns, rows = len(part.across), len(part.down)
        self.widths = [self.wide] * columns
        if len(part.value) > _LONGEST_IN_EVEN_COLUMNS:
            self.widths = [needed(part.values.get(each, "")) for each in part.across]
        spare = room * limits.share - self.left - right
        if limits.rows and sum(self.widths) > spare:
            columns = min(columns, max(int(spare // self.wide), _FEWEST_COLUMNS))
            self.widths = [self.wide] * columns
        rows = min(rows, limits.rows or rows)
        self.across, self.down = Window(part.across, columns), Window(part.down, rows)
        cells = max(sum(self.widths), fonts.width(part.word, tiny) + tiny * 0.6)
        titles = (self._after(title) + fonts.width(remark, tiny) for title, remark in part.titles)
        self.width = max(self.left + cells + right, *titles)
        self.height = self.top + rows * self.tall

    def _after(self, title: str) -> float:
        return fonts.width(title, self.name_size, True) + self.small * 0.5

    def paint(self, scene: Scene, box: Box, sight: Sight) -> None:
        if not (table := sight.tables.get(self.part.key)):
            return
        theme, y = self.theme, box.y + self.name_size * 0.6
        colour = theme.bad if table.is_ghost else theme.good if table.is_new else theme.ink
        scene.add(Text((box.x, y), table.title, self.name_size, colour, "left", True))
        if table.remark:
            at = box.x + self._after(table.title), y + (self.name_size - self.small) * 0.36
            scene.add(Text(at, table.remark, self.small, theme.extra, "left"))
        first = Box(box.x + self.left, box.y + self.top, self.widths[0], self.tall)
        if table.is_ghost:
            blocks.paint_ghost(scene, theme, first, is_missed=True)
        else:
            self._paint_rows(scene, first, rows_of(table, sight, self.part.language), sight)

    def _paint_rows(self, scene: Scene, first: Box, rows: dict[int, Row], sight: Sight) -> None:
        read, written = sight.read, sight.written
        slots = [*sorted(read), *sorted(written)]
        touched = [(at, i) for at, row in rows.items() for n, i in slots if n == row.number]
        touched += [(at, index) for at, row in rows.items() for index in row.missed]
        hot = [at for at, row in rows.items() if row.is_ghost or row.slot in slots]
        hot += [at for at, _ in touched]
        there = [at for at, row in rows.items() if not row.is_ghost]
        across = self.across.follow([i for at, i in touched for i in anchored(i, rows[at].indices)])
        down = self.down.follow([each for at in hot for each in anchored(at, there)])
        columns = set[int]().union(*(row.indices for row in rows.values()))
        self._paint_indices(scene, first, across, rows, {index for _, index in touched})
        values = []
        for place, at in enumerate(down):
            start = first._replace(y=first.y + place * self.tall)
            if at is None and hides(down, place, list(rows)):
                scene.add(Text(start.centre, "⋮", self.small, self.theme.muted))
            if at is None or not (row := rows.get(at)):
                continue
            end = start.x
            for column, index in enumerate(across):
                cell = self._cell(start, column)
                if index is None and hides(across, column, [*row.indices, *row.missed]):
                    scene.add(Text(cell.centre, "…", self.small, self.theme.muted))
                elif index is not None and index in row.indices:
                    blocks.paint_box(scene, self.theme, cell)
                    text = self.part.text(row.array.items[index - row.array.first])
                    is_written = (row.number, index) in written or row.slot in written
                    values.append(((row.number, index) in read, is_written, cell, text))
                elif index in row.missed or (row.is_ghost and index in (columns or {0})):
                    is_missed = index in row.missed or not row.missed
                    blocks.paint_ghost(scene, self.theme, cell, is_missed)
                else:
                    continue
                end = cell.right
            self._paint_labels(scene, start, end, row, at in hot)
        for is_read, is_written, cell, text in sorted(values):  # outlines lie on top
            blocks.paint_value(scene, self.theme, cell, text, self.size, is_read, is_written)

    def _paint_indices(
        self, scene: Scene, first: Box, across: Places, rows: dict[int, Row], hot: set[int]
    ) -> None:
        for column, index in enumerate(across if self.has_indices else ()):
            holders = [row.array for row in rows.values() if index in row.indices]
            if index is not None and (holders or index in hot):
                at = self._cell(first, column).centre[0], first.y - self.small * 0.72
                text = minus(index_text(index, holders[0] if holders else self.part.sample))
                colour = self._colour(is_there=bool(holders), is_hot=index in hot)
                scene.add(Text(at, text, self.small, colour, bold=index in hot))

    def _paint_labels(self, scene: Scene, start: Box, end: float, row: Row, is_hot: bool) -> None:
        y, gap = start.centre[1], self.small * 0.4
        if row.label and self.has_indices:
            colour = self._colour(not row.is_ghost, is_hot)
            scene.add(
                Text((start.x - gap, y), minus(row.label), self.small, colour, "right", is_hot)
            )
        if row.word:
            word = cut(row.word, _LONGEST_CELL)
            scene.add(Text((start.x + gap / 2, y), word, self.small, self.theme.muted, "left"))
            end += fonts.width(word, self.small) + gap / 2
        if row.remark:
            scene.add(Text((end + gap, y), row.remark, self.small, self.theme.extra, "left"))

    def _cell(self, start: Box, column: int) -> Box:
        return start._replace(x=start.x + sum(self.widths[:column]), width=self.widths[column])

    def _colour(self, is_there: bool, is_hot: bool) -> str:
        return self.theme["bad" if not is_there else "ink" if is_hot else "muted"]
