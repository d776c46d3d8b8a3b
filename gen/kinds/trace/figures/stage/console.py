"""The output so far, or the input."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from gen.draw import code, fonts
from gen.draw.page import Style
from gen.draw.scene import Box, Rect, Scene, Text
from gen.kinds.trace.figures.stage.blocks import Block, Limits, small
from gen.kinds.trace.figures.stage.sight import Sight

_FEWEST_COLUMNS = 14


class Console:
    def __init__(
        self, title: str, text_of: Callable[[Sight], str], sights: Sequence[Sight], style: Style
    ) -> None:
        self.title, self.text_of, self.style = title, text_of, style
        lines = text_of(sights[-1]).removesuffix("\n").split("\n")  # it only grows
        lengths = {line: code.Listing(line[:2_000]).columns for line in set(lines)}
        self.lengths = Counter(map(lengths.__getitem__, lines))

    def blocks(self, size: int, room: float, limits: Limits) -> list[Block]:
        tiny = small(size, self.style)
        size, pad = max(tiny, round(size * 0.8)), round(tiny * 0.5)
        fitting = int((room - 2 * pad) // code.advance(size)) - 1  # one is for the ↩
        columns = min(max(*self.lengths, _FEWEST_COLUMNS), fitting)
        if columns < _FEWEST_COLUMNS:
            return []
        rows = (math.ceil(max(n, 1) / columns) * times for n, times in self.lengths.items())
        count = min(sum(rows), limits.lines)
        width = max(
            (columns + 1) * code.advance(size) + 2 * pad, fonts.width(self._title(True), tiny)
        )
        height = round(tiny * 1.4) + count * code.pitch(size) + pad
        return [Block(width, height, partial(self._paint, size, tiny, columns, count))]

    def _title(self, is_cut: bool) -> str:
        return f"{self.title}, last lines" if is_cut else self.title

    def _paint(
        self, size: int, tiny: int, columns: int, count: int, scene: Scene, box: Box, sight: Sight
    ) -> None:
        theme, pad, top = self.style.theme, round(tiny * 0.5), round(tiny * 1.4)
        whole = self.text_of(sight)
        lines = whole.removesuffix("\n").split("\n")
        # Of a very long line, whole rows are dropped, so that the rest break where they did.
        tails = [
            line[max(len(line) // columns - count - 1, 0) * columns :] for line in lines[-count:]
        ]
        rows = code.Listing("\n".join(tails)).rows(columns)
        title = self._title(is_cut=max(len(lines), len(rows)) > count)
        scene.add(Text((box.x, box.y + tiny * 0.6), title, tiny, theme.muted, "left"))
        screen = Box(box.x, box.y + top, box.width, box.height - top)
        scene.add(Rect(screen, theme.surface))
        scene.frame(screen, theme.line, 2)
        rows, corner = rows[-count:], (screen.x + pad, screen.y + pad // 2)
        if fresh := sight.step.printed.removesuffix("\n"):
            pieces = fresh.split("\n")
            line = len(tails) - len(pieces) + 1
            start = line, len(tails[line - 1]) - len(pieces[0]) if line > 0 else 0
            for mark in code.covering(rows, start, (len(tails) + 1, 0), corner, size).values():
                scene.add(Rect(mark, theme.good_tint))
        code.paint_rows(scene, theme, rows, corner, size)
        for down, row in enumerate(rows[1:]):
            if row.is_continued:  # or it would seem that the code had started a line
                x = corner[0] + (columns + 0.2) * code.advance(size)
                at = x, corner[1] + (down + 0.5) * code.pitch(size)
                scene.add(Text(at, "↩", size, theme.muted, "left", mono=True))
