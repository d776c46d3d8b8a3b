"""Tables: general blocks, which a kind fills and no other layer interprets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

TABLE_SIDE = 40
"""The report's tables show this many rows and columns of a grid. results.json has them all."""


@dataclass(frozen=True)
class Table:
    """The first cell of each row heads it. Without a header, the rows are lines of plain text."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    @classmethod
    def of_text(cls, caption: str, text: str) -> "Table":
        return cls(caption, [], [[line] for line in text.splitlines()])

    @classmethod
    def of_grid(
        cls,
        caption: str,
        grid: Sequence[Sequence[object]],
        index_base: int,
        row_sums: Sequence[object] | None = None,
        column_sums: Sequence[object] | None = None,
        names: tuple[Sequence[str], Sequence[str]] = ((), ()),
    ) -> "Table":
        longest = max(map(len, grid), default=0)
        width = min(longest, TABLE_SIDE)
        if max(longest, len(grid)) > TABLE_SIDE:
            caption += f" (the first {min(len(grid), TABLE_SIDE)} rows and {width} columns)"

        def line(head: object, cells: Sequence[object], total: object) -> list[str]:
            shown = [head, *cells[:width], *[""] * (width - len(cells))]
            return texts(shown if row_sums is None else [*shown, total])

        row_heads = names[0] or range(index_base, index_base + len(grid))
        column_heads = names[1] or range(index_base, index_base + width)
        rows = list(map(line, row_heads, grid[:TABLE_SIDE], row_sums or [""] * TABLE_SIDE))
        if column_sums is not None:
            rows.append(line("Sum", column_sums, ""))
        return cls(caption, line("Row", column_heads, "Sum"), rows)


def texts(cells: Iterable[object]) -> list[str]:
    return [f"{cell:f}" if isinstance(cell, Decimal) else str(cell) for cell in cells]


def counting_from(index_base: int) -> str:
    return f"Rows and columns count from {index_base}."
