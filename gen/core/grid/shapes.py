"""Shape rows into a Life universe or a ragged array."""

from collections import Counter
from dataclasses import replace
from typing import Any

from gen.core.faults import Fault, Remark
from gen.core.grid.cells import Alphabet, Row
from gen.core.limits import LIFE_SIDE
from gen.core.words import counted


def universe(table: list[Row], warnings: list[Remark]) -> list[Row]:
    """A rectangle as wide as the longest row. A blank line inside it is a dead row."""
    written = [index for index, row in enumerate(table) if row.exists]
    if not any(row.cells for row in table):
        raise Fault.on_line(table[0].line, "This grid has no cells. Type one row a line.")
    table = table[written[0] : written[-1] + 1]
    check_size(table, LIFE_SIDE)
    widths = Counter(len(row.cells) for row in table if row.cells)
    width, usual = max(widths), widths.most_common(1)[0][0]
    if odd := next((row for row in table if row.cells and len(row.cells) != usual), None):
        text = (
            f"This row has {counted(len(odd.cells), 'cell')} where others have {usual}. "
            "Short rows were filled with dead cells on the right."
        )
        warnings.append(Remark(text, odd.line))
    return [Row(row.cells + [""] * (width - len(row.cells)), row.line) for row in table]


def ragged(table: list[Row], alphabet: Alphabet[Any], warnings: list[Remark]) -> list[Row]:
    """Rows of their own lengths. Blanks around the cells count only where a cell may be blank."""
    rows = [row for row in (table if alphabet.takes("") else cropped(table)) if row.exists]
    if not any(row.cells for row in rows):
        raise Fault.on_line(table[0].line, "This grid has no cells. Type one row a line.")
    check_size(rows, alphabet.longest_side)
    if _looks_indexed(rows):
        text = "Read the first row and column as cells. If they are only indices, remove them."
        warnings.append(Remark(text, rows[0].line))
    return rows


def _looks_indexed(rows: list[Row]) -> bool:
    """As pandas prints a table: 0, 1, 2 along the top, and again down the side."""
    top, side = rows[0].cells, [cell for row in rows[1:] for cell in row.cells[:1]]
    counts = all(cell == str(index) for cells in (top, side) for index, cell in enumerate(cells))
    return counts and len(top) > 1 and len(rows[-1].cells) == len(top) + 1


def cropped(table: list[Row]) -> list[Row]:
    """The rows without the blank columns before them all, or the blanks that end each."""
    margin = min((blanks_before(row) for row in table if not row.is_blank), default=0)
    return [
        replace(row, cells=row.cells[margin : len(row.cells) - blanks_after(row)]) for row in table
    ]


def blanks_before(row: Row) -> int:
    return next((index for index, cell in enumerate(row.cells) if cell), len(row.cells))


def blanks_after(row: Row) -> int:
    return next((index for index, cell in enumerate(reversed(row.cells)) if cell), len(row.cells))


def check_size(rows: list[Row], most: int) -> None:
    width = max(len(row.cells) for row in rows)
    if max(len(rows), width) > most:
        raise Fault.on_line(
            rows[0].line,
            f"This grid is {len(rows):,} x {width:,}, past the limit of {most:,} cells a side.",
        )
