"""Shape a block of rows into a Life universe or into arrays, and take its names off."""

from collections import Counter
from itertools import groupby
from typing import Any

from gen.core.faults import Fault, Message
from gen.core.numbers import exact_sum
from gen.core.words import counted
from gen.grids.cells import Alphabet, Block, Row


def paragraphs(block: Block) -> list[Block]:
    return [list(rows) for exists, rows in groupby(block, lambda row: row.exists) if exists]


def rectangle(block: Block, alphabet: Alphabet[Any], warnings: list[Message]) -> Block:
    """As wide as the longest row. A blank line inside it is a dead row."""
    symbols = set().union(*(row.cells for row in block)) - {""}
    if alphabet.value("") in map(alphabet.value, symbols):  # so blanks around it are no cells
        block = cropped(block)
    parts = paragraphs(block)
    block = block[block.index(parts[0][0]) :]
    while not block[-1].exists:
        block.pop()
    widths = Counter(len(row.cells) for row in block if row.cells)
    width, usual = max(widths), widths.most_common(1)[0][0]
    if odd := next((row for row in block if row.cells and len(row.cells) != usual), None):
        text = f"This row has {counted(len(odd.cells), 'cell')} where others have {usual}."
        warnings.append(Message(f"{text} Short rows were filled with dead cells.", odd.line))
    if len(parts) > 1 and len(set(map(len, parts))) == 1:
        text = "Read each blank line as a dead row. For several grids, put a title above each."
        warnings.append(Message(text, parts[0][-1].line + 1))
    return [Row(row.cells + [""] * (width - len(row.cells)), row.line) for row in block]


def arrays(block: Block, in_file: bool, warnings: list[Message]) -> list[Block]:
    """In a file, a blank line divides two arrays, unless one would be a single row."""
    parts = paragraphs(block)
    shapes = {len(part[0].cells) for part in parts}
    is_divided = in_file and min(map(len, parts)) > 1
    if parts[1:] and max(map(len, parts)) > 1 and (len(shapes) == 1 or not is_divided):
        text = "Read the blank line above as spacing. For two grids, put a title above each."
        if is_divided:
            text = "Read this as a second grid. If it is not, remove the blank line above."
        warnings.append(Message(text, parts[1][0].line))
    return parts if is_divided else [[row for part in parts for row in part]]


def without_labels(block: Block, alphabet: Alphabet[Any]) -> tuple[Block, list[str], list[str]]:
    """The rows, their names, and the columns' names. The corner may be left out."""
    header, *rows = [row for row in cropped(block) if row.cells] or block
    width = max((len(row.cells) - 1 for row in rows), default=0)
    names = (
        header.cells[1:] if len(header.cells) > width or "" in header.cells[:1] else header.cells
    )
    names = list(names[0]) if alphabet.symbols and len(names) == 1 else names
    if len(names) < width or not width or (len(names) > width and not alphabet.takes("")):
        text = f"With labels, this row names the columns, but it has {counted(len(names), 'name')}"
        raise Fault.on_line(header.line, f"{text} for {width}. Mend it, or remove labels.")
    padding = [""] * len(names) * alphabet.takes("")
    inner = [Row((row.cells[1:] + padding)[: len(names)], row.line) for row in rows]
    return inner, [row.cells[0] for row in rows], names


def doubts(block: Block, values: list[list[Any]]) -> list[Message]:
    """Warn of margins that may be no cells: indices, sums, or a size that does not fit."""
    top, *rows = values
    texts = [cell for row in block[1:] for cell in row.cells[:1]]
    if not rows or len(set(map(len, rows[:-1] or rows))) > 1:
        return []
    width = len(rows[0])
    sides = block[0].cells[1 - width :], texts
    counts_up = any(
        all(cell == str(index) for side in sides for index, cell in enumerate(side, first))
        for first in (0, 1)
    )
    if counts_up and width > 2 and rows[1:] and (len(top) == width - 1 or top[0] == 0):
        text = 'Read the first row and column as cells. For indices, set "labels: true".'
        return [Message(text, block[0].line)]
    if len(top) < width and {len(rows), width, len(rows) * width} & set(block[0].numbers):
        text = "Read this line as a row, since it is not the size of the grid below. Check both."
        return [Message(text, block[0].line)]
    *inner, last = values
    if len(inner) < 2 or len(top) != width or width < 3 or isinstance(top[0], str) or not any(last):
        return []
    rows_add_up = all(exact_sum(row[:-1]) == row[-1] for row in inner)
    if rows_add_up and [exact_sum(col) for col in zip(*inner)][:-1] == last[: width - 1]:
        text = "Read the last row and column as cells. If they are the sums, remove them."
        return [Message(text, block[-1].line)]
    return []


def cropped(block: Block) -> Block:
    """The rows without the blank columns before them all, or the blanks that end each."""
    margin = min((blanks_before(row.cells) for row in block if any(row.cells)), default=0)
    for row in block:
        if margin or "" in row.cells[-1:]:
            row.cells = row.cells[margin : len(row.cells) - blanks_before(row.cells[::-1])]
    return block


def blanks_before(cells: list[str]) -> int:
    return next((index for index, cell in enumerate(cells) if cell), len(cells))
