import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from gen.contract.context import Case, Reading
from gen.contract.fields import BARE_MEANS_DEFAULTS, Flag, Text, TypedGrid, one_of, whole, wholes
from gen.contract.keys import Labels, Random, Spec
from gen.core import limits
from gen.core.faults import Fault, KeyPath, Message
from gen.core.numbers import parse_number
from gen.core.randomness import Dealer, Dice
from gen.core.words import quoted
from gen.grids import Alphabet, Grid, GridReader, GridShape
from gen.kinds.array import rules
from gen.kinds.array.answer import Array

NUMBERS = Alphabet(
    GridShape.RAGGED,
    'Use a number in each cell, or set "sums: false" for text.',
    parse=parse_number,
)
ANY_TEXT = Alphabet(GridShape.RAGGED, "", parse=lambda text: text)

TypedCell = Annotated[
    tuple[int, ...], wholes("[row, col] or [layer, row, col]", -(10**9), 10**9, 2, 3)
]
Side = Annotated[int, whole(1, limits.RANDOM_SIDE)]
Bound = Annotated[int, whole(-(10**9), 10**9)]


class RandomArray(Random):
    rows: Side = 3
    cols: Side = 4
    min: Bound | None = None
    max: Bound | None = None


class Keys(Spec):
    FACTS = ("values", "shape", "row_sums", "column_sums", "layer_sums", "total", "around")
    FIGURES = ("grid", "walk")
    EXCLUSIVE = (("values", "file", "layers", "random"),)

    values: TypedGrid | None = Field(None, description="The array, a row a line")
    file: Text | None = Field(None, description="A text file, spreadsheet or program with arrays")
    layers: TypedGrid | None = Field(None, description="A list of grids, or a 3-D literal")
    labels: Labels = False
    around: TypedCell | None = Field(None, description="The cell whose neighbours are summed")
    edges: Annotated[str, one_of("dead", "wrap")] = "dead"
    walk: Text | None = Field(None, description="row i, column j, all or around")
    highlight: list[TypedCell] = Field([], description="Cells to point out")
    sums: Flag = Field(True, description="If false, cells may be any text and nothing is added")
    random: Annotated[RandomArray, BARE_MEANS_DEFAULTS] | None = None

    def cases(self, reading: Reading) -> list[Case]:
        if random := self.random:
            dealer = Dealer(lambda seed, _: self._posed(_random_layers(random, seed)))
            cases = reading.random_cases(dealer, random.seed, self.count)
        elif self.layers:
            cases = [Case(self._posed(self._layers(reading)))]
        elif self.values or self.file:
            cases = reading.grid_cases(reading.sources("values"), self._reader(), self._named)
        else:
            text = "This scenario has no array. Add values, file, layers or random."
            raise Fault.on_key("kind", text)
        return [_without_a_long_walk(case, reading) for case in cases]

    def _reader(self) -> GridReader[Any]:
        alphabet: Alphabet[Any] = NUMBERS if self.sums else ANY_TEXT
        return GridReader(alphabet, self.labels and not self.layers)

    def _named(self, grid: Grid[Any]) -> Case:
        array = self._posed((tuple(map(tuple, grid.cells)),))
        names = tuple(grid.row_names), tuple(grid.column_names)
        return Case(replace(array, row_names=names[0], column_names=names[1]))

    def _layers(self, reading: Reading) -> rules.Layers[Any]:
        if self.labels and reading.is_own("labels"):
            raise Fault.on_key("labels", "Layers take no labels. Remove them, and this key.")
        node, grids = reading.settings["layers"].node, []
        for layer in node.value if isinstance(node.value, list) else [node]:
            for grid in reading.grids(reading.typed("layers", layer), self._reader()):
                if isinstance(grid, Fault):
                    raise grid
                grids.append(tuple(map(tuple, grid.cells)))
        if not grids or (len(grids) == 1 and not isinstance(node.value, list)):
            text = 'layers takes a list of grids. Start each with "- |", and put its rows below.'
            raise Fault.on_key("layers", text)
        depth, rows, cols = rules.shape(tuple(grids))
        if depth > limits.GRID_SIDE or depth * rows * cols > limits.GRID_CELLS:
            text = f"These layers are past the limit of {limits.GRID_SIDE:,} layers or "
            raise Fault.on_key("layers", f"{text}{limits.GRID_CELLS:,} cells. Use fewer.")
        return tuple(grids)

    def _posed(self, layers: rules.Layers[Any]) -> Array:
        if self.edges == "wrap" and rules.is_ragged(layers):
            text = "Ragged rows cannot wrap. Make the rows equally long, or use edges: dead."
            raise Fault.on_key("edges", text)
        array = Array(
            layers, bool(self.layers), self.sums, self.index_base, wrap=self.edges == "wrap"
        )
        return replace(
            array,
            around=_cell(array, self.around, ("around",)) if self.around else None,
            highlight=tuple(
                _cell(array, at, ("highlight", i)) for i, at in enumerate(self.highlight)
            ),
            walk=self._walk(array, self.walk) if self.walk else None,
        )

    def _walk(self, array: Array, typed: str) -> tuple[str, int]:
        way = typed.strip().lower()
        if way == "around" and not self.around:
            raise Fault.on_key(
                "walk", "This walk needs a cell to go around. Add around: [row, col]."
            )
        if way in ("all", "around"):
            return way, 0
        match = re.fullmatch(r"(row|col(?:umn)?)\s*(-?\d{1,9})", way)
        if not match:
            text = f'walk cannot be {quoted(typed)}. Use "row 1", "column 2", "all" or "around".'
            raise Fault.on_key("walk", text)
        way, index = "row" if match[1] == "row" else "column", int(match[2]) - self.index_base
        count = rules.shape(array.layers)[1 if way == "row" else 2]
        if not 0 <= index < count:
            last = count - 1 + self.index_base
            text = (
                f"walk names {quoted(typed)}, but the {way}s run from {self.index_base} to {last}."
            )
            raise Fault.on_key("walk", text)
        return way, index


def _without_a_long_walk(case: Case, reading: Reading) -> Case:
    array = case.problem
    if not isinstance(array, Array) or not array.walk or len(array.walked()) <= limits.WALK_STEPS:
        return case
    text = (
        f"This walk has {len(array.walked()):,} steps, past the limit of {limits.WALK_STEPS}, so "
        "it is not drawn. Walk a row or a column, or use a smaller array."
    )
    if (warning := Message(text, key=("walk",))) not in reading.warnings:
        reading.warnings.append(warning)
    return replace(case, problem=replace(array, walk=None))


def _cell(array: Array, position: tuple[int, ...], key: KeyPath) -> rules.Index:
    if len(position) != (3 if array.in_3d else 2):
        form = "[layer, row, col] in a 3-D" if array.in_3d else "[row, col] in a 2-D"
        raise Fault(Message(f"{key[0]} takes {form} array, not {list(position)}.", key=key))
    *layer, row, col = (index - array.index_base for index in position)
    cell = (layer[0] if layer else 0, row, col)
    if not rules.has_cell(array.layers, cell):
        text = (
            f"{key[0]} names {list(position)}, which is no cell of this {array.size()} array. "
            f"Positions count from {array.index_base}; index_base changes that."
        )
        raise Fault(Message(text, key=key))
    return cell


def _random_layers(random: RandomArray, seed: int) -> rules.Layers[int]:
    """One bound alone keeps the usual spread of nine values, if it leaves 1 to 9 behind."""
    low, high = random.min, random.max
    if low is None:
        low = 1 if high is None or high > 1 else high - 8
    if high is None:
        high = 9 if low < 9 else low + 8
    if low > high:
        raise Fault(Message(f"min {low} is above max {high}. Swap them.", key=("random", "min")))
    dice = Dice("array", seed)
    rows = range(random.rows)
    return (tuple(tuple(dice.between(low, high) for _ in range(random.cols)) for _ in rows),)
