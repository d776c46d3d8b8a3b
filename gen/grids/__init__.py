"""The one grid reader. docs/input.md lists the forms that it takes.

`blocks` finds blocks of rows, knowing only what a cell may be. `squares` or `shapes` makes grids of
them, and `cells` gives each cell its value. Lines count from 1; in a list, each item is a line.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gen.core.faults import Fault, Message
from gen.core.words import quoted
from gen.grids import blocks, shapes, sheets, size_limits, squares
from gen.grids.cells import Alphabet, Block, GridShape, Line

T = TypeVar("T")

__all__ = ["Alphabet", "Block", "Grid", "GridReader", "GridShape"]


@dataclass(frozen=True)
class Grid(Generic[T]):
    cells: list[list[T]]
    row_names: Sequence[str] = ()
    column_names: Sequence[str] = ()


@dataclass(frozen=True)
class GridReader(Generic[T]):
    alphabet: Alphabet[T]
    labels: bool = False
    size: int | None = None
    """For squares: take this many cells squared at a time, whatever the line breaks."""
    answer: Callable[[list[list[T]]], object] = lambda grid: grid
    """Where a text has two readings, only a difference in this is worth a warning."""

    def read(
        self,
        source: str | list[Any],
        warnings: list[Message],
        suffix: str | None = None,
        is_sheet: bool = False,
    ) -> list[Grid[T] | Fault]:
        """Each grid, or what is wrong with it. `suffix` is the file's, if there is one."""
        skipped: list[Line] = []
        if is_sheet and self.alphabet.symbols and self.alphabet.shape is GridShape.SQUARE:
            source = sheets.padded(str(source), self.size, self.labels, warnings)
        finder = blocks.Finder(self.alphabet, self.labels, self.size, suffix, skipped, warnings)
        parts: list[Block | Fault] = []
        for block in finder.in_text(source) if isinstance(source, str) else finder.in_list(source):
            parts += [block] if isinstance(block, Fault) else self._split(block, suffix, warnings)
        if not all(map(_is_a_stray_number, parts)):
            strays = [part for part in parts if isinstance(part, list) and _is_a_stray_number(part)]
            skipped += [(row.line, " ".join(map(str, row.numbers))) for p in strays for row in p]
            parts = [part for part in parts if not _is_a_stray_number(part)]
        line, text = min(skipped, default=(1, ""))
        if not parts and not is_sheet:
            raise Fault.on_line(line, f"There is no grid here. {self.alphabet.remedy}")
        if skipped:
            more = f", and {len(skipped) - 1} more" if skipped[1:] else ""
            warnings.append(Message(f"Skipped {quoted(text.strip(' ,;'))} as text{more}.", line))
        sound = [part for part in parts if isinstance(part, list)]
        widths = (max(len(row.cells) for row in part) - self.labels for part in sound)
        sizes = ((part[0].line, len(part) - self.labels, n) for part, n in zip(sound, widths))
        size_limits.check_cells(sizes, self.alphabet)
        return [part if isinstance(part, Fault) else self._grid(part, warnings) for part in parts]

    def _split(self, block: Block, suffix: str | None, warnings: list[Message]) -> list[Block]:
        if not any(row.cells for row in block):
            return []
        if self.labels or self.alphabet.shape is GridShape.RECTANGLE:
            return [block]
        if self.alphabet.shape is GridShape.RAGGED:
            return shapes.arrays(block, suffix is not None, warnings)
        return squares.split(block, self.size, self.alphabet.takes(""), warnings)

    def _grid(self, rows: Block, warnings: list[Message]) -> Grid[T] | Fault:
        alphabet, names = self.alphabet, list[list[str]]()
        try:
            if self.labels:
                rows, *names = shapes.without_labels(rows, alphabet)
            values = alphabet.values(rows)  # a bad cell first, before its row's shape is misjudged
            warnings += alphabet.review(rows)
            if alphabet.shape is GridShape.RECTANGLE:
                return Grid(alphabet.values(shapes.rectangle(rows, alphabet, warnings)), *names)
            if alphabet.shape is GridShape.SQUARE:
                squares.check(rows, self.size)
                warnings += [] if self.size else squares.doubts(rows, alphabet, self.answer)
            warnings += [] if self.labels or alphabet.symbols else shapes.doubts(rows, values)
        except Fault as fault:
            return fault
        return Grid(values, *names)


def _is_a_stray_number(part: Block | Fault) -> bool:
    """A count, a total or a size that belongs to no grid."""
    return isinstance(part, list) and sum(len(row.numbers) or 3 for row in part[:3]) <= 2
