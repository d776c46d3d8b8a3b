"""Refuse a grid that is plainly too big before cutting it up, which takes time and memory."""

import re
from typing import Any

from gen.core import limits
from gen.core.faults import Fault
from gen.core.grid.cells import Alphabet, Layout
from gen.core.grid.titles import cells_in

_ROW_END = re.compile(r"[\n\]})]")
_SAMPLE = 100_000


def check_amount(text: str, first_line: int, alphabet: Alphabet[Any]) -> None:
    """Judge by the row in the middle. Whatever gets past is measured exactly later."""
    most, is_one_grid = alphabet.longest_side, alphabet.layout is not Layout.SQUARES
    if len(text) < _SAMPLE:
        return
    lines = text.count("\n")
    if lines > 2 * limits.GRID_CELLS:
        raise Fault.on_line(first_line, f"{lines:,} lines are past the limit. Split the file.")
    middle = len(text) // 2
    start = max(text.rfind(mark, 0, middle) for mark in "\n[{(") + 1
    end = _ROW_END.search(text, middle)
    row = text[start : end.start() if end else len(text)]
    if alphabet.takes_any_text or ("[" in text[:start] and ";" in row):  # not one row of cells
        return
    sample = row[:_SAMPLE]
    width = sum(map(alphabet.takes, cells_in(sample, alphabet)))
    if len(row) > len(sample):
        width = width * len(row) // len(sample) * 9 // 10
    # A long line may be a whole square written flat, unless there are too many such lines.
    is_flat = not is_one_grid and len(text) < 0.9 * most * len(row)
    if width > (limits.GRID_CELLS if is_flat else most) and (is_one_grid or not _is_square(width)):
        raise Fault.on_line(
            first_line + text.count("\n", 0, start),
            f"This row is past the limit of {most:,} cells a side. Use a smaller grid.",
        )


def _is_square(count: int) -> bool:
    return count <= limits.GRID_CELLS and round(count**0.5) ** 2 == count
