from dataclasses import dataclass
from typing import Any

from gen.core.answer import Answer, Question, Table, counting_from, texts
from gen.core.numbers import exact_sum, in_full
from gen.core.words import counted
from gen.kinds.array import rules
from gen.kinds.array.rules import Index

_MOST_LAYER_TABLES = 12


@dataclass(frozen=True)
class Array:
    layers: rules.Layers[Any]
    """Numbers; or any text, without `sums`."""
    in_3d: bool = False
    sums: bool = True
    index_base: int = 0
    around: Index | None = None
    wrap: bool = False
    highlight: tuple[Index, ...] = ()
    walk: tuple[str, int] | None = None
    """`row` or `column` and its index from 0; or `all` or `around`."""
    row_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.row_names, self.column_names

    def name(self, cell: Index) -> str:
        return "".join(f"[{index + self.index_base}]" for index in cell[0 if self.in_3d else 1 :])

    def size(self) -> str:
        return " × ".join(map(str, rules.shape(self.layers)[0 if self.in_3d else 1 :]))

    def neighbours(self) -> list[Index]:
        if self.around is None:
            return []
        return rules.neighbours(self.layers, self.around, self.in_3d, self.wrap)

    def walked(self) -> list[Index]:
        """The cells that the walk adds, in order."""
        way, index = self.walk or ("all", 0)
        if way == "around" and self.around:
            return rules.block(self.layers, self.around, self.in_3d, self.wrap)
        cells = rules.all_cells(self.layers)
        return cells if way == "all" else [c for c in cells if c[1 if way == "row" else 2] == index]


@dataclass
class Summed(Answer):
    array: Array

    def conventions(self) -> list[str]:
        array = self.array
        notes = [counting_from(array.index_base)]
        if array.in_3d:
            notes = [f"Layers, rows and columns count from {array.index_base}."]
            notes += ["A row's or a column's sum runs over all layers."] if array.sums else []
        if array.around:
            edges = "wrap round to the other side" if array.wrap else "have nothing beyond them"
            notes.append(
                "A cell's neighbours are the cells that touch it, diagonally too, without the cell "
                f"itself. The edges {edges}."
            )
        return notes

    def tables(self) -> list[Table]:
        array, facts = self.array, self.facts
        if not array.in_3d and array.sums:
            sums = facts["row_sums"], facts["column_sums"]
            grid, base = array.layers[0], array.index_base
            return [Table.of_grid("The array and its sums", grid, base, *sums, names=array.names)]
        tables = self._givens()
        if array.sums:
            for name in ("layer", "row", "column"):
                rows = [texts(pair) for pair in enumerate(facts[f"{name}_sums"], array.index_base)]
                tables.append(Table(f"The {name} sums", [name.title(), "Sum"], rows))
        return tables

    def question(self) -> Question:
        array, facts = self.array, self.facts
        if not array.sums:
            rows = (
                counted(facts["shape"][-2], "row") + " and " + counted(facts["shape"][-1], "column")
            )
            cell = self.asked_cell()
            value = array.layers[cell[0]][cell[1]][cell[2]]
            return Question(
                "How many rows and columns has this array, and "
                f"what is in cell {array.name(cell)}?",
                self.conventions()[:1],
                self._givens(),
                f"{rows}. Cell {array.name(cell)} "
                + (f'holds "{value}".' if value else "is blank."),
            )
        prompt = "Write each row's sum, each column's sum and the total."
        answer = (
            f"Rows: {', '.join(texts(facts['row_sums']))}. "
            f"Columns: {', '.join(texts(facts['column_sums']))}. Total: {in_full(facts['total'])}."
        )
        if array.around:
            prompt += f" What do the neighbours of cell {array.name(array.around)} add up to?"
            terms = texts(array.layers[k][r][c] for k, r, c in array.neighbours())
            addition = " + ".join(f"({term})" if term[0] == "-" else term for term in terms) or "0"
            answer += f" Neighbours: {addition} = {in_full(facts['around'])}."
        return Question(prompt, self.conventions(), self._givens(), answer)

    def asked_cell(self) -> Index:
        """Off the diagonal where possible, so that mixing up row and column shows."""
        cells = rules.all_cells(self.array.layers)
        return next((cell for cell in reversed(cells) if cell[1] != cell[2]), cells[-1])

    def _givens(self) -> list[Table]:
        base, layers = self.array.index_base, self.array.layers[:_MOST_LAYER_TABLES]
        return [
            Table.of_grid(
                f"Layer {index}" if self.array.in_3d else "The array",
                grid,
                base,
                names=self.array.names,
            )
            for index, grid in enumerate(layers, base)
        ]


def solve(array: Array) -> Summed:
    layers = [[list(row) for row in grid] for grid in array.layers]
    facts: dict[str, Any] = {
        "values": layers if array.in_3d else layers[0],
        "shape": list(rules.shape(array.layers)[0 if array.in_3d else 1 :]),
        **dict.fromkeys(("row_sums", "column_sums", "layer_sums", "total", "around")),
    }
    ragged = "ragged " if rules.is_ragged(array.layers) else ""
    if not array.sums:
        return Summed(
            facts, f"This {ragged}array is {array.size()}; its cells are not added up.", array
        )
    facts["row_sums"] = rules.row_sums(array.layers)
    facts["column_sums"] = rules.column_sums(array.layers)
    facts["layer_sums"] = rules.layer_sums(array.layers) if array.in_3d else None
    facts["total"] = exact_sum(facts["row_sums"])
    summary = f"The {ragged}{array.size()} array adds up to {in_full(facts['total'])}"
    if array.around:
        facts["around"] = rules.sum_of(array.layers, array.neighbours())
        summary += (
            f", and the neighbours of {array.name(array.around)} to {in_full(facts['around'])}"
        )
    return Summed(facts, f"{summary}.", array)
