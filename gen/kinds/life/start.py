"""Read a start, from a name, a pattern file or a typed grid, and place it in its world."""

import re
from dataclasses import dataclass

from gen.core.faults import Fault, Remark
from gen.core.grid import Alphabet, GridReader, Layout
from gen.core.node import Node
from gen.core.reading import Reading
from gen.core.words import quoted
from gen.kinds.life.catalogue import CATALOGUE
from gen.kinds.life.patterns import Pattern, read_pattern, rle
from gen.kinds.life.problem import Area
from gen.kinds.life.rules import Cell, World

_LIVE = "OoXx*#1"
CELLS = Alphabet(
    Layout.UNIVERSE,
    'Use "O" for a live cell and "." for a dead one.',
    symbols={
        **dict.fromkeys([*_LIVE, "true", "True", "TRUE"], "O"),
        **dict.fromkeys([*".-_0", "", "false", "False", "FALSE"], "."),
    },
    exclusive=_LIVE,
)
_SIZE_LINE = re.compile(r"\s*(1[01]{1,3})(?: +(1[01]{0,3}))?[ \t]*\n")
_PAIR = re.compile(r"\(\s*[01]\s*,\s*[01]\s*\)")
_PATTERN_FILE = re.compile(r"\.(rle|cells|lif|life)(\.gz)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Start:
    pattern: Pattern
    area: Area
    """A typed grid whole, dead cells too; of a pattern, only the box of its live cells."""
    is_typed: bool = False


def named_start(name: str) -> Start:
    pattern = rle.read(CATALOGUE[name])
    return Start(pattern, pattern.cells.area())


def written_start(reading: Reading) -> Start:
    """From `grid` or `file`. A pattern pasted under `grid` is a pattern too."""
    key = "grid" if "grid" in reading.settings else "file"
    node = Node(reading.file_text(), 1, style="|") if key == "file" else reading.settings[key].node
    by_name = key == "file" and bool(_PATTERN_FILE.search(str(reading.file)))
    with reading.about(key) as warnings:
        if isinstance(node.value, str):
            # Blank lines in front give a pasted pattern's faults the scenario file's line numbers.
            pattern = read_pattern("\n" * (node.line - 1) + node.value, by_name)
            if pattern:
                warnings += pattern.warnings
                return Start(pattern, pattern.cells.area())
        (grid,) = GridReader(CELLS).read(node, warnings)
        if isinstance(node.value, str):
            warnings += _other_readings(node.value, node.line, len(grid), len(grid[0]))
        pattern = Pattern()
        for row, cells in enumerate(grid):
            for run in re.finditer("O+", "".join(cells)):
                pattern.cells.add(row, run.start(), len(run[0]), None)
        return Start(pattern, Area(0, 0, len(grid), len(grid[0])), is_typed=True)


def _other_readings(text: str, line: int, rows: int, cols: int) -> list[Remark]:
    """Sizes and coordinates pass for cells when their only digits are 0 and 1."""
    size = _SIZE_LINE.match(text)
    if size and sorted(map(int, (size[1], size[2] or size[1]))) == sorted((rows - 1, cols)):
        raise Fault.on_line(
            line + text.count("\n", 0, size.start(1)),
            f"{quoted(size[0])} looks like the grid's size, not a row of it. Remove this line.",
        )
    if cols == 2 and _PAIR.search(text):
        doubt = 'Read these pairs as rows of two cells. For coordinates, use a "#Life 1.06" list.'
        return [Remark(doubt, line)]
    return []


def placement(start: Start, world: World, at: Cell | None, reading: Reading) -> Cell:
    """How far to move the start's own coordinates."""
    area, notation = start.area, start.pattern.notation
    if at is None and notation and notation.world and notation.world[1:] == world[1:]:
        corner = start.pattern.corner_in(world)
        at = corner[0] + area.top, corner[1] + area.left
    elif at is None and world.edges != "infinite":
        at = (world.rows - area.rows) // 2, (world.cols - area.cols) // 2
    top, left = at or (0, 0)
    corners = (top, left), (top + area.rows - 1, left + area.cols - 1)
    if area.rows and not all(map(world.holds, corners)):
        raise _misfit(area, world, reading)
    return top - area.top, left - area.left


def _misfit(area: Area, world: World, reading: Reading) -> Fault:
    if area.rows <= world.rows and area.cols <= world.cols:
        culprit, remedy = "at", "Move it with at, or raise rows and cols."
    else:
        culprit, remedy = "rows" if area.rows > world.rows else "cols", "Raise rows and cols."
    return Fault.on_key(
        next((key for key in (culprit, "rule", "file") if key in reading.settings), "kind"),
        f"The start is {area.rows:,} x {area.cols:,} and does not fit where it is put in a "
        f"universe of {world.rows} x {world.cols}. {remedy}",
    )
