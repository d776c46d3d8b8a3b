"""The code with its line numbers, scrolled to the current site, which is marked."""

from gen.core.words import counted
from gen.draw import code
from gen.draw.page import Style
from gen.draw.scene import Box, Polygon, Rect, Scene, Text
from gen.kinds.trace.figures.stage.blocks import Block, small
from gen.kinds.trace.figures.stage.sight import Sight
from gen.tracing.recording import Site

_FEWEST_COLUMNS = 20
_FEWEST_ROWS = 5


class Source:
    """At one size, and no wider than `room` unless that is very narrow."""

    def __init__(self, listing: code.Listing, size: int, room: float, style: Style) -> None:
        self.size, self.theme, self.small = size, style.theme, small(size, style)
        self.pad, self.pitch = round(size * 0.4), code.pitch(size)
        digits = len(str(len(listing.lines)))
        self.gutter = round(digits * code.advance(self.small) + self.small * 1.25)
        columns = int((room - self.gutter - 2 * self.pad) // code.advance(size))
        self.rows = listing.rows(max(columns, _FEWEST_COLUMNS))
        self.wraps = len(self.rows) - len(listing.lines)
        self.count, self.top = len(self.rows), 0
        text = max(code.extent(self.rows, size)[0], _FEWEST_COLUMNS / 2 * code.advance(size))
        self.width = self.gutter + text + 2 * self.pad

    @property
    def block(self) -> Block:
        return Block(self.width, self.count * self.pitch + 2 * self.pad, self._paint)

    def keep_within(self, height: float) -> bool:
        """By scrolling, if it must. False if that would leave too little."""
        self.count = min(len(self.rows), int((height - 2 * self.pad) // self.pitch))
        return self.count >= min(len(self.rows), _FEWEST_ROWS)

    def _scroll_to(self, marked: list[int]) -> None:
        """The first and last rows may be taken by the signs that there is more."""
        last_top = len(self.rows) - self.count
        first, last = marked[0], min(marked[-1], marked[0] + self.count - 3)
        highest = self.top + (self.top > 0)
        lowest = self.top + self.count - 1 - (self.top < last_top)
        if first < highest or last > lowest:
            self.top = min(max((first + last + 1 - self.count) // 2, 0), last_top)

    def _paint(self, scene: Scene, box: Box, sight: Sight) -> None:
        theme, site = self.theme, sight.step.site
        scene.add(Rect(box._replace(width=self.gutter), theme.surface))
        scene.frame(box, theme.line, 2)
        if site and (marked := self._covering(self.rows, site, 0, 0)):
            self._scroll_to(list(marked))
        start, end = self.top, self.top + self.count
        x, y = box.x + self.gutter + self.pad, box.y + self.pad
        if start > 0:
            start += 1
            self._paint_more(scene, x, y, "↑", self.rows[:start])
            y += self.pitch
        if end < len(self.rows):
            end -= 1
            self._paint_more(scene, x, y + (end - start) * self.pitch, "↓", self.rows[end:])
        rows = self.rows[start:end]
        marks = self._covering(rows, site, x, y) if site else {}
        self._paint_marks(scene, box, list(marks.values()), sight)
        for down, row in enumerate(rows):
            at = box.x + self.gutter - self.small * 0.35, y + (down + 0.5) * self.pitch
            colour, text = theme.ink if down in marks else theme.muted, str(row.line)
            if not row.is_continued or not down:
                scene.add(Text(at, text, self.small, colour, "right", down in marks, mono=True))
        code.paint_rows(scene, theme, rows, (x, y), self.size)

    def _covering(self, rows: list[code.Row], site: Site, x: float, y: float) -> dict[int, Box]:
        start, end = (site.line, site.column), (site.end_line, site.end_column)
        return code.covering(rows, start, end, (x, y), self.size)

    def _paint_marks(self, scene: Scene, box: Box, marks: list[Box], sight: Sight) -> None:
        theme, ending = self.theme, sight.step.ending
        is_bad = ending is not None and ending.how != "end"
        tone, tint = (theme.bad, theme.bad_tint) if is_bad else (theme.accent, theme.accent_tint)
        weight = max(2, round(self.size * 0.07))
        for mark in marks:
            mark = mark._replace(x=mark.x - weight, width=mark.width + 2 * weight)
            scene.add(Rect(mark, tint), Rect(mark.edges(weight)[1], tone))
        if marks:
            x, y, reach = box.x + self.small * 0.25, marks[0].centre[1], self.small * 0.33
            scene.add(Polygon([(x, y - reach), (x + reach * 1.6, y), (x, y + reach)], tone))

    def _paint_more(
        self, scene: Scene, x: float, y: float, arrow: str, hidden: list[code.Row]
    ) -> None:
        text = f"{arrow} {counted(len({row.line for row in hidden}), 'line')}"
        scene.add(Text((x, y + self.pitch / 2), text, self.small, self.theme.muted, "left"))
