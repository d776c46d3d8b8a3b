"""The lecture's array arithmetic. Every array is a tuple of layers here; a 2-D one has one."""

from itertools import product, zip_longest
from typing import TypeVar

from gen.core.numbers import Number, exact_sum

T = TypeVar("T")
Layers = tuple[tuple[tuple[T, ...], ...], ...]
Index = tuple[int, int, int]
"""Layer, row and column, from 0."""


def shape(layers: Layers[T]) -> Index:
    """Rows may differ in length, and layers in height: the longest counts."""
    return len(layers), max(map(len, layers)), max(len(row) for grid in layers for row in grid)


def is_ragged(layers: Layers[T]) -> bool:
    _, rows, cols = shape(layers)
    return any(len(grid) != rows or any(len(row) != cols for row in grid) for grid in layers)


def has_cell(layers: Layers[T], cell: Index) -> bool:
    layer, row, col = cell
    has_row = 0 <= layer < len(layers) and 0 <= row < len(layers[layer])
    return has_row and 0 <= col < len(layers[layer][row])


def value_at(layers: Layers[T], cell: Index) -> T:
    return layers[cell[0]][cell[1]][cell[2]]


class Rules:
    def cells(self, layers: Layers[T]) -> list[Index]:
        return [
            (layer, row, col)
            for layer, grid in enumerate(layers)
            for row, values in enumerate(grid)
            for col in range(len(values))
        ]

    def row_sums(self, layers: Layers[Number]) -> list[Number]:
        return [
            exact_sum(value for grid in layers if row < len(grid) for value in grid[row])
            for row in range(shape(layers)[1])
        ]

    def column_sums(self, layers: Layers[Number]) -> list[Number]:
        rows = [row for grid in layers for row in grid]
        return list(map(exact_sum, zip_longest(*rows, fillvalue=0)))

    def layer_sums(self, layers: Layers[Number]) -> list[Number]:
        return [exact_sum(value for row in grid for value in row) for grid in layers]

    def block(self, layers: Layers[T], centre: Index, in_3d: bool, wrap: bool) -> list[Index]:
        """The centre and its neighbours, in reading order. On a tiny torus, cells repeat."""
        depth, rows, cols = shape(layers)
        cells = []
        for deeper, down, right in product((-1, 0, 1) if in_3d else (0,), (-1, 0, 1), (-1, 0, 1)):
            layer, row, col = centre[0] + deeper, centre[1] + down, centre[2] + right
            cells.append((layer % depth, row % rows, col % cols) if wrap else (layer, row, col))
        return [cell for cell in cells if has_cell(layers, cell)]

    def neighbours(self, block: list[Index], centre: Index) -> list[Index]:
        """As the lecture does it: the whole block, with the centre taken away once."""
        cells = list(block)
        cells.remove(centre)
        return cells


RULES = Rules()
