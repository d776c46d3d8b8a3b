"""CSV that a spreadsheet shows as it is, and never runs."""

import csv
import io
from collections.abc import Iterable

from gen.core.words import printable

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def dumps(rows: Iterable[Iterable[str | int]]) -> str:
    """Excel needs a byte-order mark to read accents. Scripts trip on one, so ASCII gets none."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_inert, row) for row in rows)
    text = buffer.getvalue()
    return text if text.isascii() else f"\ufeff{text}"


def _inert(cell: str | int) -> str | int:
    if isinstance(cell, int):
        return cell
    text = printable(cell).replace("\n", " ").replace("\t", " ")
    # Where the list separator is a semicolon, Excel starts a new cell after each.
    parts = text.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_STARTS_A_FORMULA) else p for p in parts)
