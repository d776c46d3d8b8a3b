"""Rows of cell texts, and the alphabet that says what a cell may be."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, TypeVar

from gen.core import limits
from gen.core.faults import Fault, Remark
from gen.core.words import listed, quoted

T = TypeVar("T")

MOST_FAULTS = 20
_GROUPED = re.compile(r"[-−]?\d{1,3}(?:[,. ']\d{3})+[,.]\d+")
_NOTHING = ("None", "null", "\\0", "\\u0000")
"""How programs write a blank cell."""


@dataclass(slots=True)
class Row:
    """A row as written. A blank cell is `""`; a blank line has no cells at all."""

    cells: list[str]
    line: int
    is_listed: bool = False
    """It is an item of a list, so it is a row even without cells."""

    @property
    def exists(self) -> bool:
        return self.is_listed or bool(self.cells)

    @property
    def is_blank(self) -> bool:
        return not any(self.cells)


class Layout(Enum):
    SQUARES = auto()
    """One or more n x n grids."""
    UNIVERSE = auto()
    """One rectangle, never trimmed."""
    RAGGED = auto()
    """One grid whose rows may differ in length."""


@dataclass(frozen=True)
class Alphabet(Generic[T]):
    layout: Layout
    remedy: str
    """What a cell may be, as the end of an error message."""
    symbols: Mapping[str, T] = field(default_factory=dict)
    """For cells of one character, which need no separator. `""` is the blank cell."""
    parse: Callable[[str], T | None] = lambda text: None
    """For longer cells. None refuses the text."""
    exclusive: str = ""
    """Symbols that mean the same, so that a grid with two of them must mean something else."""

    def value(self, cell: str) -> T | None:
        if not self.symbols:
            return self.parse(cell)
        return self.symbols.get("" if cell in _NOTHING else cell)

    def takes(self, cell: str) -> bool:
        return self.value(cell) is not None

    @property
    def takes_any_text(self) -> bool:
        return self.takes("any text")

    @property
    def empty_symbols(self) -> set[str]:
        """The visible ways to write a blank cell."""
        blank = self.symbols.get("")
        return {symbol for symbol, value in self.symbols.items() if symbol and value == blank}

    @property
    def longest_side(self) -> int:
        return limits.LIFE_SIDE if self.layout is Layout.UNIVERSE else limits.GRID_SIDE

    def check(self, rows: list[Row]) -> None:
        """Refuse every row that holds a bad cell, before its shape can be misjudged."""
        good = {""}
        faults = []
        for index, row in enumerate(rows):
            unseen = set(row.cells) - good
            good |= {cell for cell in unseen if self.takes(cell)}
            bad = [cell for cell in row.cells if cell not in good] if unseen - good else []
            if bad and not _is_size_line(rows, index, self):
                text = self._refusal(list(dict.fromkeys(bad)))
                if index == 0 and len(rows) > 1 and len(bad[0]) > 2 and bad[0].isalpha():
                    text += " If this line is a title, remove it."
                faults.append(Remark(text, row.line))
                if len(faults) == MOST_FAULTS:
                    break
        if faults:
            raise Fault(*faults)
        self._check_exclusive(rows, good)

    def values(self, rows: list[Row]) -> list[list[T]]:
        known = {cell: self.value(cell) for cell in set().union(*(row.cells for row in rows))}
        table = {cell: value for cell, value in known.items() if value is not None}
        if len(table) < len(known):
            bad_rows = [row for row in rows if not table.keys() >= set(row.cells)][:MOST_FAULTS]
            firsts = [next(cell for cell in row.cells if cell not in table) for row in bad_rows]
            raise Fault(*(Remark(self._refusal([c]), r.line) for c, r in zip(firsts, bad_rows)))
        return [[table[cell] for cell in row.cells] for row in rows]

    def _refusal(self, cells: list[str]) -> str:
        if cells == [""]:
            return f"This row has a blank cell. {self.remedy}"
        if len(cells[0]) > limits.NUMBER_DIGITS and cells[0].isdecimal():
            return f"{quoted(cells[0])} is past the limit of {limits.NUMBER_DIGITS} digits."
        if not self.symbols and _GROUPED.fullmatch(cells[0]):
            return f"{quoted(cells[0])} has a thousands separator. Write the number without one."
        if len(parts := cells[0].replace(";", " ").split()) > 1 and all(map(self.takes, parts)):
            return (
                f"{quoted(cells[0])} is read as one cell. Put commas between cells; or, in YAML, "
                'put "|" after the key and the rows below it.'
            )
        subject = listed(map(quoted, cells), most=4)
        return f"{subject} cannot be {'a cell' if len(cells) == 1 else 'cells'}. {self.remedy}"

    def _check_exclusive(self, rows: list[Row], present: set[str]) -> None:
        rivals = present & set(self.exclusive)
        if len({symbol.upper() for symbol in rivals}) < 2:
            return
        first = next(cell for row in rows for cell in row.cells if cell in rivals)
        line, second = next(
            (row.line, cell)
            for row in rows
            for cell in row.cells
            if cell in rivals and cell.upper() != first.upper()
        )
        raise Fault.on_line(
            line,
            f'This grid mixes "{first}" and "{second}", which is ambiguous: either can mean a '
            'live cell. Use one of them for live cells and "." for dead ones.',
        )


def unquoted(cell: str) -> str:
    quotes = len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\""
    return cell[1:-1].strip() if quotes else cell


def _is_size_line(rows: list[Row], index: int, alphabet: Alphabet[T]) -> bool:
    """Whether the row could be the size before a square, or the `-1` after the last."""
    text = "".join(rows[index].cells)
    sizes = text.isdecimal() and index < len(rows) - 1
    return alphabet.layout is Layout.SQUARES and (sizes or text == "-1")
