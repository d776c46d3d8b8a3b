"""Where the code and the data go, and how large: the best of the arrangements that fit."""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Literal

from gen.draw import fonts
from gen.draw.code import Listing
from gen.draw.page import Style
from gen.draw.scene import Box
from gen.kinds.trace.figures.stage.blocks import (
    Limits,
    Part,
    Placed,
    cell_side,
    extent,
    moved,
    packed,
)
from gen.kinds.trace.figures.stage.source import Source

_Manner = Literal["above", "beside", "over the console"]
"""Where the code stands."""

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

    def best(self) -> tuple[Placed, int] | None:
        """With the size of the data's text."""
        for group in [_WHOLE] if self.is_whole else [_WITH_WHOLE_ARRAYS, *_WITH_WINDOWS]:
            options = [
                (merit - cost, found)
                for limits, cost in group
                for merit, found in self._options(limits)
            ]
            if options:
                return max(options, key=lambda option: option[0])[1]
        return None

    def _options(self, limits: Limits) -> Iterator[tuple[float, tuple[Placed, int]]]:
        for points in reversed(_CODE_SIZES):  # of two that are as good, the first is taken
            for source, manner in self._sources(self.style.px(points)):
                for data in self._data_sizes(points, limits):
                    own, size = copy(source), self.style.px(data)
                    if manner == "above":
                        placed = self._above(own, size, limits)
                    else:
                        placed = self._beside(own, size, limits, manner == "over the console")
                    is_scrolled = own.count < len(own.rows)
                    if placed and not (is_scrolled and self.is_whole):
                        yield _merit(own, points, data, manner), (placed, size)
                    if placed and not is_scrolled:
                        break

    def _sources(self, size: int) -> Iterator[tuple[Source, _Manner]]:
        """The code in each width and place that is worth a try."""
        yield Source(self.listing, size, self._width, self.style), "above"
        if self.style.box[0] <= self.style.box[1]:
            return
        sources = [Source(self.listing, size, self._width * n, self.style) for n in _CODE_SHARES]
        for source in {each.width: each for each in sources}.values():
            yield source, "beside"
            if self.console and self.parts:
                yield source, "over the console"

    def _data_sizes(self, code_size: int, limits: Limits) -> list[int]:
        largest = code_size * (1 if limits.rows else 1.5)
        sizes = [n for n in _DATA_SIZES if n <= largest and cell_side(n) <= self.style.largest_cell]
        return sizes or [fonts.SMALLEST]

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


def _merit(source: Source, code_size: int, data_size: int, manner: _Manner) -> float:
    """Large text is good, but not worth broken lines, and still less code that is out of sight."""
    rows = len(source.rows)
    broken = 0.2 * bool(source.wraps) + 0.8 * source.wraps / rows
    scrolled = 0.4 * (source.count < rows) + 2 * math.log(rows / source.count)
    size = math.log(min(code_size, 1.2 * data_size)) + 0.7 * math.log(data_size)
    return size - broken - scrolled - 0.12 * (manner == "above")
