"""Generations as palette pictures, scaled up from the array: frames, the GIF and the strip."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gen.core.words import minus
from gen.draw import fonts, indexed
from gen.draw.grid.painter import labelled_every
from gen.draw.page import Style, page
from gen.draw.scene import Box, Raster, Scene, Text
from gen.kinds.life.engines.snapshot import Snapshot
from gen.kinds.life.problem import Area

_SURVIVOR, _NEWBORN = 1, 2  # a dead cell is 0
_LINED, _MARKED, _NUMBERED = 8, 8, 18
"""The cell sizes from which grid lines, newborn cells and indices can be made out."""


@dataclass(frozen=True)
class Window:
    """A view of the world, as `rows` x `cols` dots of `cell` pixels."""

    view: Area
    rows: int
    cols: int
    cell: int

    @classmethod
    def fitting(cls, view: Area, width: int, height: int, sparse: bool) -> "Window":
        cell = min(width // view.cols, height // view.rows)
        if cell:
            return cls(view, view.rows, view.cols, cell)
        vast = max(view.rows, view.cols) > 20 * width
        cell = (6 if vast else 3) if sparse else 1  # a lone pixel is lost on a slide
        share = min(width / view.cols, height / view.rows) / cell
        return cls(view, max(1, int(view.rows * share)), max(1, int(view.cols * share)), cell)

    @property
    def size(self) -> tuple[int, int]:
        return self.cols * self.cell, self.rows * self.cell

    @property
    def is_reduced(self) -> bool:
        return (self.rows, self.cols) != (self.view.rows, self.view.cols)

    @property
    def shows_births(self) -> bool:
        return self.cell >= _MARKED

    def raster(self, x: float, y: float, now: Snapshot, before: Snapshot | None) -> Raster:
        """The cells with their top left at this point, in a frame two pixels wide."""
        states = now.raster(self.view, self.rows, self.cols).astype(np.uint8)
        if before and self.shows_births:
            states += states > before.raster(self.view, self.rows, self.cols)
        width, height = self.size
        pixels = np.full((height + 4, width + 4), indexed.LINE, np.uint8)
        tiles = _tiles(self.cell)
        for line in range(self.cell):  # a line of pixels from each tile, for all rows at once
            if line == 0 or (tiles[:, line] != tiles[:, line - 1]).any():
                strips = tiles[:, line].take(states, axis=0).reshape(self.rows, width)
            pixels[2 + line : -2 : self.cell, 2:-2] = strips
        return Raster(int(x) - 2, int(y) - 2, Image.fromarray(pixels))


class Film:
    """Frames of one size and one view, whatever generation they show."""

    def __init__(self, style: Style, view: Area, sparse: bool, base: int, widest: str) -> None:
        self.style, self.index_base = style, base
        px, (width, height) = style.px, style.room
        self.small, self.large = px(fonts.SMALLEST), px(40)
        self.above, self.below, self.left = px(62), px(54), 0
        height -= self.above + self.below
        self.window = Window.fitting(view, width, height, sparse)
        ends = (view.top + base, view.top + view.rows - 1 + base)
        left = int(max(fonts.width(minus(end), self.small) for end in ends)) + px(16)
        numbered = Window.fitting(view, width - left, height - px(42), sparse)
        if numbered.cell >= px(_NUMBERED):
            self.window, self.left, self.above = numbered, left, self.above + px(42)
        heading = int(fonts.width(widest, self.large, bold=True))
        self.width = min(max(self.left + self.window.size[0], heading, px(640)), width)

    def frame(self, number: int, population: int, now: Snapshot, before: Snapshot | None) -> Scene:
        window, style = self.window, self.style
        scene, area = _indexed_page(style, self.width, self.above + window.size[1] + self.below)
        x = area.x + self.left + (self.width - self.left - window.size[0]) // 2
        box = Box(x, area.y + self.above, *window.size)
        ink, left, y = style.theme.ink, area.x + self.left, area.y + self.large / 2
        scene.add(
            Text((left, y), f"Generation {number:,}", self.large, ink, "left", bold=True),
            Text((area.right, y), f"Population {population:,}", self.large, ink, "right"),
            window.raster(box.x, box.y, now, before),
        )
        if self.left:
            self._number(scene, box)
        _add_legend(scene, style, window, left, area.bottom - self.small / 2)
        return scene

    def _number(self, scene: Scene, box: Box) -> None:
        view, cell, size, ink = self.window.view, self.window.cell, self.small, self.style.theme.ink
        rows = range(view.top + self.index_base, view.top + view.rows + self.index_base)
        cols = range(view.left + self.index_base, view.left + view.cols + self.index_base)
        widest = max(fonts.width(minus(col), size) for col in (cols[0], cols[-1]))
        every = max(labelled_every(cell, widest + size / 4), labelled_every(cell, size))
        for k, row in enumerate(rows):
            if row % every == 0:
                at = box.x - size / 2, box.y + (k + 0.5) * cell
                scene.add(Text(at, minus(row), size, ink, "right"))
        for k, col in enumerate(cols):
            label = Text((box.x + (k + 0.5) * cell, box.y - size * 0.85), minus(col), size, ink)
            fits = box.x - size <= label.box.x and label.box.right <= box.right + size
            if col % every == 0 and fits:
                scene.add(label)


def strip(
    style: Style, view: Area, sparse: bool, shown: Sequence[tuple[int, Snapshot, Snapshot | None]]
) -> Scene:
    """The generations side by side, in as many rows as makes them largest."""
    (width, height), gap, above, below = style.room, 36, 52, 54
    labels = [f"Generation {generation:,}" for generation, _, _ in shown]
    label_width = int(max(fonts.width(label, 30) for label in labels))

    def fitted(abreast: int) -> Window:
        down = math.ceil(len(shown) / abreast)
        room = (width + gap) // abreast - gap, (height - below + gap) // down - gap - above
        return Window.fitting(view, *room, sparse)

    choices = [n for n in range(len(shown), 0, -1) if n * (label_width + gap) <= width + gap]
    # Wrapping breaks the reading order, so it must buy clearly larger pictures.
    abreast = max(choices, key=lambda n: fitted(n).size[0] * (1.35 if n == len(shown) else 1))
    abreast = math.ceil(len(shown) / math.ceil(len(shown) / abreast))
    window = fitted(abreast)
    step_x, step_y = max(window.size[0], label_width) + gap, window.size[1] + above + gap
    tall = math.ceil(len(shown) / abreast) * step_y - gap + below
    scene, area = _indexed_page(style, max(abreast * step_x - gap, 640), tall)
    for index, (label, (_, now, before)) in enumerate(zip(labels, shown)):
        row, col = divmod(index, abreast)
        x, y = area.x + col * step_x, area.y + row * step_y
        scene.add(Text((x, y + 18), label, 30, style.theme.ink, "left"))
        scene.add(window.raster(x, y + above, now, before))
    _add_legend(scene, style, window, area.x, area.bottom - 14)
    return scene


def _indexed_page(style: Style, width: int, height: int) -> tuple[Scene, Box]:
    scene, area = page(style, width, height)
    scene.pixels_only, scene.palette = True, indexed.palette(style.theme)
    return scene, area


def _add_legend(scene: Scene, style: Style, window: Window, x: float, y: float) -> None:
    size, ink, view = style.px(fonts.SMALLEST), style.theme.ink, window.view
    if not window.shows_births:
        reduced = ", reduced" if window.is_reduced else ""
        text = f"{_brief(view.rows)} × {_brief(view.cols)} cells{reduced}"
        scene.add(Text((x, y), text, size, ink, "left"))
        return
    for state, name in ((_SURVIVOR, "alive"), (_NEWBORN, "newborn")):
        swatch = Image.fromarray(_tiles(size + 1)[state, 1:, 1:])
        scene.add(Raster(int(x), int(y - size / 2), swatch))
        scene.add(Text((x + size * 1.4, y), name, size, ink, "left"))
        x += size * 2.6 + fonts.width(name, size)


def _brief(count: int) -> str:
    return f"{count:,}" if count < 10**8 else f"{count:.1e}"


def _tiles(cell: int) -> NDArray[np.uint8]:
    """A square of palette indices for each state. A newborn cell has a hole, as well as a hue."""
    tiles = np.full((3, cell, cell), indexed.BACKGROUND, np.uint8)
    tiles[_SURVIVOR], tiles[_NEWBORN] = indexed.ACCENT, indexed.GOOD
    if cell >= _LINED:
        line = 1 if cell < 60 else 2
        tiles[:, :line] = tiles[:, :, :line] = indexed.LINE if cell >= _NUMBERED else indexed.FAINT
        rim = (cell - line) * 3 // 10
        tiles[_NEWBORN, line + rim : cell - rim, line + rim : cell - rim] = indexed.BACKGROUND
    return tiles
