"""Find the n x n grids among rows: one, a flat line, blocks, or each after its size."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from math import isqrt
from typing import Any

from gen.core import limits
from gen.core.faults import Fault, Remark
from gen.core.grid.cells import MOST_FAULTS, Alphabet, Row
from gen.core.grid.shapes import blanks_after, blanks_before, check_size, cropped
from gen.core.words import counted, quoted

Square = list[Row]


def split(table: list[Row], alphabet: Alphabet[Any], size: int | None) -> list[Square]:
    if not alphabet.takes(""):
        table = cropped(table)
    if not any(row.cells for row in table):
        raise Fault.on_line(table[0].line, "This grid has no cells. Type one row a line.")
    try:
        squares = _as_written(table, packed=bool(alphabet.symbols))
    except Fault:
        if size is None:
            raise
        squares = []
    if size is not None and {len(square) for square in squares} != {size}:
        squares = _by_count([row for row in table if row.cells], size)
    if len(squares) > limits.SCENARIOS:
        text = f"{len(squares):,} grids are past the limit of {limits.SCENARIOS:,}. Split the file."
        raise Fault.on_line(table[0].line, text)
    for square in squares:
        check_size(square, limits.GRID_SIDE)
    return squares


def doubts(
    square: Square, alphabet: Alphabet[Any], answer: Callable[[list[list[Any]]], object]
) -> list[Remark]:
    """Warnings about other readings of a square that would give another answer."""
    n, line = len(square), square[0].line
    if n == 9 and all(alphabet.symbols or _is_one_to_nine(row) for row in square):
        text = 'Read as one 9 x 9 grid. Set "size: 3" for a grid a line, or "size: 9" to confirm.'
        return [Remark(text, line)]
    if n == 1 and len(digits := square[0].cells[0]) == 9 and digits.isdecimal():
        return [Remark(f"Read {quoted(digits)} as one number. Put spaces between cells.", line)]
    if not square[-1].is_blank or all(row.is_blank for row in square):
        return []
    height = max(r for r, row in enumerate(square, 1) if not row.is_blank)
    inner = max(3, height, *(n - blanks_after(row) for row in square))
    trimmed = [Row(row.cells[:inner], row.line) for row in square[:inner]]
    if inner >= n or answer(alphabet.values(trimmed)) == answer(alphabet.values(square)):
        return []
    text = (
        f"Read as {n} x {n}, with its empty last row and column; as {inner} x {inner} it would get "
        f'another verdict. Delete them, or set "size: {n}" to confirm.'
    )
    return [Remark(text, line)]


def trimmed_too_far(
    table: list[Row], squares: list[Square], alphabet: Alphabet[Any]
) -> list[Remark]:
    """A spreadsheet leaves out a board's empty last row, and hardly anyone means 2 x 2."""
    rows = [row for row in table if row.cells]
    if alphabet.takes("") and len(rows) == len(squares[0]) == 2 < len(rows[0].cells):
        text = 'Read as 2 x 2, without its empty cells. If it is larger, write empty cells as ".".'
        return [Remark(text, rows[0].line)]
    return []


def _is_one_to_nine(row: Row) -> bool:
    return sorted(row.cells) == list("123456789")


def _as_written(table: list[Row], packed: bool) -> list[Square]:
    rows = [row for row in table if row.cells]
    if sized := _after_sizes(rows, packed):
        return sized
    if square := _square(rows):
        return [square]
    blocks = [list(block) for filled, block in groupby(table, _has_cells) if filled]
    blocks = [part for block in blocks for part in _between_blank_rows(block)]
    squares = [_square(block) for block in blocks]
    if len(blocks) > 1 and all(len(block) == 1 for block in blocks) and len(rows[0].cells) < 9:
        raise Fault(*_why_not_square(rows))  # one double-spaced grid, with a fault
    if all(squares):
        return squares
    unshaped = [block for block, square in zip(blocks, squares) if not square]
    raise Fault(*[fault for block in unshaped for fault in _why_not_square(block)][:MOST_FAULTS])


def _has_cells(row: Row) -> bool:
    return bool(row.cells)


def _is_square(rows: list[Row]) -> bool:
    return all(len(row.cells) == len(rows) for row in rows)


def _square(rows: list[Row]) -> Square:
    """The one square that these rows make, or nothing."""
    if _is_square(rows):
        return rows
    if len(rows) == 1:
        return _folded(rows[0])
    if all(len(row.cells) == 1 and len(row.cells[0]) == len(rows) for row in rows):
        packed = [Row(list(row.cells[0]), row.line) for row in rows]  # 276 / 951 / 438
        return packed if len(rows) <= 3 else []
    return _trimmed(rows)


def _folded(row: Row) -> Square:
    """A flat line of n² cells, perhaps with a separator after the last."""
    n = isqrt(len(row.cells))
    if any(row.cells[n * n :]) or len(row.cells) - n * n > 1 or n < 2:
        return []
    return [Row(row.cells[start : start + n], row.line) for start in range(0, n * n, n)]


def _trimmed(rows: list[Row]) -> Square:
    """Make a square by dropping as few blank rows or columns as possible, the last ones first."""
    width = min(len(row.cells) for row in rows)
    if any(any(row.cells[width:]) for row in rows):
        return []
    n = min(width, len(rows))
    filled = [index for index, row in enumerate(rows) if not row.is_blank] or [0]
    right = max(len(row.cells) - blanks_after(row) for row in rows)
    top, left = max(0, filled[-1] + 1 - n), max(0, right - n)
    if top > filled[0] or any(blanks_before(row) < left for row in rows):
        return []
    return [Row(row.cells[left : left + n], row.line) for row in rows[top : top + n]]


def _between_blank_rows(block: list[Row]) -> list[list[Row]]:
    """Boards below each other in a spreadsheet, where the line between them is `,,`."""
    n = len(block[0].cells)
    gaps = block[n :: n + 1]
    if _square(block) or not gaps or not all(row.is_blank for row in gaps):
        return [block]
    return [block[start : start + n] for start in range(0, len(block), n + 1)]


def _size_in(row: Row, packed: bool) -> int | None:
    """Where cells are packed, a size of several digits has been cut up like a row."""
    text = "".join(row.cells)
    lone = sum(map(bool, row.cells)) == 1 or (packed and not text.startswith("0"))
    return int(text) if lone and len(text) <= 4 and text.isdecimal() and int(text) else None


def _after_sizes(rows: list[Row], packed: bool) -> list[Square]:
    """Squares that each follow a line with their size, perhaps ended by `-1`."""
    if len(rows) < 2 or _size_in(rows[0], packed) is None or _square(rows):
        return []
    squares, at = [], 0
    while at < len(rows):
        if "".join(rows[at].cells) == "-1" and at == len(rows) - 1:
            break
        n = _size_in(rows[at], packed)
        if n is None:
            text = "The size of the next square, or a final -1, should stand alone on this line."
            raise Fault.on_line(rows[at].line, text)
        flat = at + 1 < len(rows) and len(rows[at + 1].cells) == n * n
        block = rows[at + 1 : at + (2 if flat else n + 1)]
        square = _square(block) if block else []
        if len(square) != n:
            announced = f"line {rows[at].line} announces a {n} x {n} square"
            if odd := next((row for row in block if len(row.cells) != n), None):
                raise Fault(_wrong_length(odd, f'{announced}, so it needs {n}. Else set "size"'))
            text = f"Only {counted(len(block), 'row')} follow, but {announced}. Add the rest."
            raise Fault.on_line(rows[at].line, text)
        squares.append(square)
        at += len(block) + 1
    return squares


def _by_count(rows: list[Row], n: int) -> list[Square]:
    cells = [(cell, row.line) for row in rows for cell in row.cells]
    if extra := len(cells) % (n * n):
        raise Fault.on_line(
            cells[-extra][1],
            f"With size {n} each grid has {n * n} cells, but the one that starts here has {extra}. "
            "Add the missing cells, or change size.",
        )
    folded = [
        Row([cell for cell, _ in cells[start : start + n]], cells[start][1])
        for start in range(0, len(cells), n)
    ]
    return [folded[start : start + n] for start in range(0, len(folded), n)]


def _why_not_square(rows: list[Row]) -> list[Remark]:
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=lambda width: (widths[width], width == len(rows)))
    if len(widths) > 1:
        width = len(rows) if len(rows) in widths else width
        odd = [row for row in rows if len(row.cells) != width][:MOST_FAULTS]
        return [_wrong_length(row, f"it needs {width}, like the others") for row in odd]
    if len(rows) == 1:
        text = (
            f"One line of {width} cells makes no square. Give 4, 9, 16... cells, or a row a line."
        )
    else:
        text = (
            f"This grid has {len(rows)} rows of {counted(width, 'cell')}, so it is not square. "
            'Complete it; or, for several grids, leave a blank line between them or set "size".'
        )
    return [Remark(text, rows[0].line)]


def _wrong_length(row: Row, need: str) -> Remark:
    cells = quoted(" ".join(row.cells[:40]))
    return Remark(f"The row {cells} has {counted(len(row.cells), 'cell')}; {need}.", row.line)
