"""One generation, kept for drawing: a bounded grid's bits, or the plane's live cells."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gen.kinds.life.problem import Area
from gen.kinds.life.rules import Cell

Bits = NDArray[np.bool_]
Coordinates = NDArray[np.int64]
Lives = Callable[[bool, int], bool]
"""From whether a cell is alive, and its count, to whether it is next."""


@dataclass(frozen=True)
class Dense:
    packed: NDArray[np.uint8]
    """A row a line, the lowest bit first, after one bit that is no cell."""
    cols: int

    @property
    def size_in_bytes(self) -> int:
        return self.packed.nbytes

    def area(self) -> Area:
        return Area(0, 0, len(self.packed), self.cols)

    def cells(self) -> set[Cell]:
        rows, cols = self.raster(self.area(), len(self.packed), self.cols).nonzero()
        return set(zip(rows.tolist(), cols.tolist()))

    def raster(self, view: Area, rows: int, cols: int) -> Bits:
        """The view as `rows` x `cols` dots, each on if any cell under it is alive."""
        grid = np.unpackbits(self.packed, axis=1, bitorder="little").view(np.bool_)
        grid = grid[view.top : view.top + view.rows, 1 + view.left : 1 + view.left + view.cols]
        for axis, dots in enumerate((rows, cols)):
            if dots < grid.shape[axis]:
                starts = np.arange(dots) * grid.shape[axis] // dots
                grid = np.logical_or.reduceat(grid, starts, axis)
        return grid


@dataclass(frozen=True)
class Scattered:
    rows: Coordinates
    cols: Coordinates

    @property
    def size_in_bytes(self) -> int:
        return self.rows.nbytes + self.cols.nbytes

    def area(self) -> Area:
        if not len(self.rows):
            return Area(0, 0, 0, 0)
        top, left = int(self.rows.min()), int(self.cols.min())
        return Area(top, left, int(self.rows.max()) + 1 - top, int(self.cols.max()) + 1 - left)

    def cells(self) -> set[Cell]:
        return set(zip(self.rows.tolist(), self.cols.tolist()))

    def raster(self, view: Area, rows: int, cols: int) -> Bits:
        down, across = self.rows - view.top, self.cols - view.left
        inside = (down >= 0) & (down < view.rows) & (across >= 0) & (across < view.cols)
        dots = np.zeros((rows, cols), np.bool_)
        live = _scaled(down[inside], view.rows, rows), _scaled(across[inside], view.cols, cols)
        dots[live] = True
        return dots


Snapshot = Dense | Scattered


def _scaled(positions: Coordinates, span: int, dots: int) -> Coordinates:
    if dots == span:
        return positions
    return (positions * (dots / span)).astype(np.int64).clip(max=dots - 1)
