"""Grids built a cell at a time: `a[0][0] = 'X'; a[0][1] = 'O';`."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gen.core.faults import Fault, Remark
from gen.core.grid.cells import Alphabet, Layout, Row, unquoted
from gen.core.grid.idioms import must_be_run

_INDEX = r"\s*([^\[\],\n]{1,40}?)\s*"
_CELL = rf"\b(\w{{1,80}})\s*\[{_INDEX}(?:\]\s*\[|,){_INDEX}\]"
_VALUE = r"""\s*('[^'\n]*'|"[^"\n]*"|[^;\n]*)"""
ASSIGNMENT = re.compile(rf"{_CELL}\s*:?=(?!=|\s*\{{){_VALUE}")
_DECLARATION = (
    r"\b(\w{1,80})(?:\s*\[\s*\])*\s*=\s*(?:new\s+\w+\s*\[\s*(\w+)\s*\]\s*\[\s*(\w+)\s*\])"
)
_LITERAL = r"\b(\w{1,80})(?:\s*\[\s*\])*\s*=\s*(?:new\s+\w+[\[\]\s]*)?[\[{]"
_CONSTANT = re.compile(r"\b(\w{1,80})\s*=\s*(\d+)\s*[;,]")
_STATEMENT = re.compile(f"{ASSIGNMENT.pattern}|{_DECLARATION}|{_LITERAL}")


@dataclass
class Array:
    line: int
    size: tuple[int, int] | None = None
    """Known from `new char[3][3]`."""
    cells: dict[tuple[int, int], tuple[str, int]] = field(default_factory=dict)
    replaces: int = 0
    """How many cells the array of this name had, if this one goes on without a declaration."""


def assigned_grids(
    text: str, line_at: Callable[[int], int], alphabet: Alphabet[Any], warnings: list[Remark]
) -> list[list[Row]]:
    if not ASSIGNMENT.search(text):
        return []
    arrays: list[Array] = []
    current: dict[str, Array] = {}
    literals: set[str] = set()
    constants = _constants(text)
    for match in _STATEMENT.finditer(text):
        name, row, col, assigned, declared, rows, cols, literal = match.groups()
        line = line_at(match.start())
        if literal:
            literals.add(literal)
        elif declared:
            rows, cols = (constants.get(side, side) for side in (rows, cols))
            sized = all(side.isdecimal() and len(side) < 10 for side in (rows, cols))
            current[declared] = Array(line, (int(rows), int(cols)) if sized else None)
            arrays.append(current[declared])
            literals.discard(declared)
        elif name in literals or not (row.isdecimal() and col.isdecimal()):
            raise must_be_run(match[0], line)
        else:
            cell, array = (int(row), int(col)), current.get(name)
            if array is None or cell in array.cells:
                fresh = Array(line, array.size, replaces=len(array.cells)) if array else Array(line)
                current[name] = fresh
                arrays.append(fresh)
            current[name].cells[cell] = (unquoted(assigned.strip()), line)
    return [_rows(array, alphabet, warnings) for array in arrays if array.cells]


def _constants(text: str) -> dict[str, str]:
    """The names that are given one number, and never another."""
    given = set(_CONSTANT.findall(text))
    uses = Counter(name for name, _ in given)
    return {name: value for name, value in given if uses[name] == 1}


def _rows(array: Array, alphabet: Alphabet[Any], warnings: list[Remark]) -> list[Row]:
    if len(array.cells) < array.replaces:
        text = "This changes a cell that was already set. Set each cell once, or all of them again."
        raise Fault.on_line(array.line, text)
    height, width = (max(indices) + 1 for indices in zip(*array.cells))
    # A grid filled from [1][1] with nothing missing counts as Pascal does.
    full_from_one = len(array.cells) == (height - 1) * (width - 1) > 1
    first = int(full_from_one and not array.size and 0 not in map(min, array.cells))
    if array.size:
        for (row, col), (_, line) in array.cells.items():
            if row >= array.size[0] or col >= array.size[1]:
                text = f"[{row}][{col}] is outside the array that line {array.line} declares."
                raise Fault.on_line(line, text)
        height, width = array.size
    elif alphabet.layout is Layout.SQUARES:
        height = width = max(height, width)
    if max(height, width) - first > alphabet.longest_side:
        text = f"This array is past the limit of {alphabet.longest_side:,} cells a side."
        raise Fault.on_line(array.line, text)
    has_gaps = len(array.cells) < (height - first) * (width - first)
    if has_gaps and not array.size and alphabet.takes(""):
        text = (
            f"Took this array for {height} x {width}, from its highest indices. "
            'To be sure, declare it, as in "a = new char[3][3];".'
        )
        warnings.append(Remark(text, array.line))
    unset = "0" if array.size and not alphabet.takes("") else ""  # Java fills new arrays with 0
    rows = []
    for row in range(first, height):
        cells = [array.cells.get((row, col), (unset, 0)) for col in range(first, width)]
        line = min((line for _, line in cells if line), default=array.line)
        rows.append(Row([text for text, _ in cells], line))
    return rows
