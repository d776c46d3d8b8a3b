"""Where the code and the data go, and how large: the best of the arrangements that fit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from gen.draw import fonts
from gen.draw.code import Listing
from gen.draw.page import Style
from gen.draw.scene import Box
from gen.kinds.trace.figures.stage.blocks import Limits, Part, Placed, extent, moved, packed
from gen.kinds.trace.figures.stage.source import FEWEST_COLUMNS, Source

_CODE_SIZES = (56, 48, 43, 38, 33, 31, fonts.SMALLEST)
_DATA_SIZES = (72, 64, 56, 48, 42, 36, 32, fonts.SMALLEST)
_CODE_SHARES = (0.75, 0.62, 0.5, 0.4)
"""Of the width, for code that stands beside the data."""
_WHOLE = ((Limits(10_000), 0),)
_WITH_WHOLE_ARRAYS = ((Limits(8), 0), (Limits(3), 0.25))
_WITH_WINDOWS = (
    ((Limits(1), 0),),
    ((Limits(3, 12), 0), (Limits(3, 8), 0.1)),
    ((Limits(2, 5), 0),),
    ((Limits(2, 5, 0.48), 0),),
    ((Limits(1, 3, 0.48), 0),),
)
"""Each limit with its cost. A later group is tried only if no earlier one fits."""


@dataclass
class Layout:
    style: Style
    listing: Listing
    parts: Sequence[Part]
    console: Part | None
    height: float
    is_whole: bool
    """Nothing may scroll or be left out."""

    def __post_init__(self) -> None:
        self._width, self._gap = self.style.room[0], self.style.px(48)
        self._packed = cache(self._pack)

    def best(self) -> Placed | None:
        for group in [_WHOLE] if self.is_whole else [_WITH_WHOLE_ARRAYS, *_WITH_WINDOWS]:
            options = [
                (merit - cost, placed)
                for limits, cost in group
                for merit, placed in self._options(limits)
            ]
            if options:
                return max(options, key=lambda option: option[0])[1]
        return None

    def _options(self, limits: Limits) -> Iterator[tuple[float, Placed]]:
        is_wide = self.style.box[0] > self.style.box[1] and bool(self.parts or self.console)
        for points in reversed(_CODE_SIZES):  # of two that are as good, the first is taken
            sizes = [each for each in _DATA_SIZES if each <= points * (1 if limits.rows else 1.5)]
            tried = set()
            for share, is_console_apart in product((1, *_CODE_SHARES * is_wide), (False, True)):
                if is_console_apart and (share == 1 or not (self.console and self.parts)):
                    continue
                size = self.style.px(points)
                source = Source(self.listing, size, self._width * share, self.style)
                key = share == 1, source.width, is_console_apart
                if key in tried or source.columns < min(FEWEST_COLUMNS, self.listing.columns):
                    continue
                tried.add(key)
                for data in sizes:
                    own = self.style.px(data)
                    if share == 1:
                        placed = self._above(source, own, limits)
                    else:
                        placed = self._beside(source, own, limits, is_console_apart)
                    is_scrolled = source.count < len(source.rows)
                    if placed and not (is_scrolled and self.is_whole):
                        yield _merit(source, points, data) - 0.12 * (share == 1), placed
                        if not is_scrolled:
                            break
                        source = Source(self.listing, size, self._width * share, self.style)

    def _pack(self, size: int, room: float, limits: Limits, has_console: bool) -> Placed | None:
        console = [self.console] if self.console and has_console else []
        return packed([*self.parts, *console], size, room, limits)

    def _above(self, source: Source, size: int, limits: Limits) -> Placed | None:
        data = self._packed(size, self._width, limits, True)
        if data is None or source.width > self._width:
            return None
        gap = self._gap * 0.75 if data else 0
        if not source.keep_within(self.height - extent(data)[1] - gap):
            return None
        block, width = source.block, max(source.width, extent(data)[0])
        code = Box((width - block.width) // 2, 0, block.width, block.height)
        return [(code, block), *moved(data, (width - extent(data)[0]) / 2, code.bottom + gap)]

    def _beside(
        self, source: Source, size: int, limits: Limits, is_console_apart: bool
    ) -> Placed | None:
        """The console is with the data, or apart from it under the code."""
        room = self._width - source.width - self._gap
        data = self._packed(size, room, limits, not is_console_apart)
        if not data or extent(data)[1] > self.height:
            return None
        under: Placed | None = []
        if self.console and is_console_apart:
            under = packed([self.console], size, source.width, limits)
        gap = self._gap * 0.6 if under else 0
        if under is None or not source.keep_within(self.height - extent(under)[1] - gap):
            return None
        block = source.block
        under = [(box._replace(width=block.width), each) for box, each in under]
        left = [(Box(0, 0, block.width, block.height), block), *moved(under, 0, block.height + gap)]
        spare = min((room - extent(data)[0]) / 2, self._gap * 1.5)
        drop = (extent(left)[1] - extent(data)[1]) / 2
        right = moved(data, source.width + self._gap + spare, max(drop, 0))
        return moved(left, 0, max(-drop, 0)) + right


def _merit(source: Source, code_size: int, data_size: int) -> float:
    """Large text is good, but not worth broken lines, and still less code that is out of sight."""
    rows = len(source.rows)
    hidden = 1 - source.count / rows
    broken = 0.2 * bool(source.wraps) + 0.8 * source.wraps / rows
    scrolled = 0.4 * bool(hidden) + 2 * hidden + 0.6 * bool(hidden) * math.log(code_size / 28)
    size = math.log(min(code_size, 1.2 * data_size)) + 0.7 * math.log(data_size)
    return size - broken - scrolled
