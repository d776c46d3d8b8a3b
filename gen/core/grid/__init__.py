"""The one grid reader. docs/input.md lists the forms that it takes.

1. `written` finds the rows, in code (`code`), in plain lines (`lines`, `boxes`) or in YAML lists.
2. `shapes` or `squares` decides where each grid starts and ends.
3. `cells` turns each cell's text into its value.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from gen.core.faults import Fault, Remark
from gen.core.grid import shapes, squares
from gen.core.grid.cells import Alphabet, Layout, Row
from gen.core.grid.written import written_tables
from gen.core.node import Node

T = TypeVar("T")

__all__ = ["Alphabet", "GridReader", "Layout"]


@dataclass(frozen=True)
class GridReader(Generic[T]):
    alphabet: Alphabet[T]
    size: int | None = None
    """For squares: take this many cells squared at a time, whatever the line breaks."""
    answer: Callable[[list[list[T]]], object] = lambda grid: grid
    """Where a text has two readings, only a difference in this is worth a warning."""
    layered: bool = False
    """For ragged grids: take all those of a 3-D literal."""

    def read(self, source: Node, warnings: list[Remark]) -> list[list[list[T]]]:
        tables = [table for table in written_tables(source, self.alphabet, warnings) if table]
        if not tables:
            raise Fault.on_line(source.line, "There is no grid here. Type one row a line.")
        self.alphabet.check([row for table in tables for row in table])
        if self.alphabet.layout is Layout.SQUARES:
            grids = [grid for table in tables for grid in self._squares(table, warnings)]
        elif len(tables) > 1 and not self.layered:
            text = "A second grid starts here. Keep one grid for each scenario, or use layers."
            raise Fault.on_line(tables[1][0].line, text)
        elif self.alphabet.layout is Layout.UNIVERSE:
            grids = [shapes.universe(tables[0], warnings)]
        else:
            grids = [shapes.ragged(table, self.alphabet, warnings) for table in tables]
        return [self.alphabet.values(grid) for grid in grids]

    def _squares(self, table: list[Row], warnings: list[Remark]) -> list[list[Row]]:
        grids = squares.split(table, self.alphabet, self.size)
        if self.size is None:
            warnings += squares.trimmed_too_far(table, grids, self.alphabet)
            for grid in grids:
                warnings += squares.doubts(grid, self.alphabet, self.answer)
        return grids
