"""Refuse what is too big before cutting it up or filling it in, which takes time and memory."""

import re
from collections.abc import Iterable
from math import isqrt

from gen.core import limits
from gen.core.faults import Fault
from gen.grids.reader import Reader

_SAMPLE = 100_000


def check_text(text: str, reader: Reader) -> None:
    """Judge by the row in the middle. Whatever gets past is measured exactly later."""
    if len(text) < _SAMPLE or reader.takes_any_text:
        return
    if (lines := text.count("\n")) > 2 * limits.GRID_CELLS:
        raise Fault.on_line(1, f"{lines:,} lines are past the limit. Split the file.")
    start = max(text.rfind(mark, 0, len(text) // 2) for mark in "\n[{(") + 1
    row_end = r"[\n\]});]" if "[" in text[:start] else r"[\n\]})]"
    row = re.split(row_end, text[start:], maxsplit=1)[0]
    cells = reader.unpacked(re.findall(r"""[^\s,;|"']+""", row[: 4 * limits.GRID_CELLS]))
    if all(map(reader.takes, cells[:9])):
        height = 1 if len(text) < 0.9 * limits.GRID_SIDE * len(row) else 2
        check_cells([(text.count("\n", 0, start) + 1, height, len(cells))], reader)


def check_cells(shapes: Iterable[tuple[int, int, int]], reader: Reader) -> None:
    """From each grid's line, height and width. A square may stand on one line."""
    total = 0
    for count, (line, height, width) in enumerate(shapes, 1):
        total += height * width
        is_flat = height == 1 and reader.is_square
        if max(height, isqrt(width) if is_flat else width) > reader.longest_side:
            text = f"This grid is past the limit of {reader.longest_side:,} cells a side."
            raise Fault.on_line(line, f"{text} Use a smaller one.")
        if total > limits.FILE_CELLS or count > limits.SCENARIOS:
            text = f"This file is past the limit of {limits.FILE_CELLS:,} cells"
            raise Fault.on_line(line, f"{text} or {limits.SCENARIOS:,} grids. Split it.")
