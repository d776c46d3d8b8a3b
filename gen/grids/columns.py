"""Lines with nothing but spaces between their cells. Where cells stand in columns, a gap is one."""

import re
from bisect import bisect_right
from collections.abc import Set
from itertools import groupby
from math import gcd
from typing import Any

from gen.core.faults import Message
from gen.grids.cells import DIGIT_AS_FLOAT, Alphabet, Block, GridShape, Line, Row, unquoted

_WORD = re.compile(r""""[^"]*"|'[^']*'(?!\S)|\S+""")
_WIDEST_PITCH = 4


def words(text: str) -> list[str]:
    has_quotes = '"' in text or "'" in text
    return [unquoted(word) for word in _WORD.findall(text)] if has_quotes else text.split()


def undivided(
    lines: list[Line],
    alphabet: Alphabet[Any],
    warnings: list[Message],
    framed: bool = False,
    sizes: Set[int] = frozenset(),
) -> Block:
    """`sizes` are the lines that may be no rows, and so tell nothing of the columns."""
    found = [words(text) for _, text in lines]
    floats = any(found) and all(
        len(row) != 1 and all(map(DIGIT_AS_FLOAT.fullmatch, row)) for row in found
    )
    rows = {
        number: Row(row if floats else alphabet.unpacked(row), number, is_listed=framed)
        for (number, _), row in zip(lines, found)
    }
    if alphabet.shape is GridShape.RECTANGLE and not floats:
        ones = "1 " if any("1" in text for number, text in lines if number not in sizes) else ""
        picture = [line for line in lines if line[0] not in sizes or not line[1].strip(ones)]
        if placed := _picture(picture, alphabet, warnings):
            return list((rows | {row.line: row for row in placed}).values())
    for _, run in groupby(
        lines, lambda line: bool(line[1]) and line[0] not in sizes and line[1].strip() != "-1"
    ):
        block = list(run)
        counts = {len(rows[number].cells) for number, _ in block}
        if alphabet.symbols and alphabet.shape is GridShape.SQUARE:
            is_plain = counts == {len(block)} or (counts == {0} and not framed)
            placed = [] if is_plain else _board(block, warnings)
        else:
            placed = _aligned(block, alphabet) if len(counts - {0}) > 1 else []
        rows |= {row.line: row for row in placed}
    return list(rows.values())


def _picture(lines: list[Line], alphabet: Alphabet[Any], warnings: list[Message]) -> Block:
    """Without a symbol for dead cells, every space is one."""
    marks = set().union(*(text for _, text in lines))
    if " " not in marks or any(
        alphabet.value(m) in (None, alphabet.value("")) for m in marks - {" "}
    ):
        return []
    places = {at for _, text in lines[:100] for at, mark in enumerate(text) if mark != " "}
    if gcd(*(at - min(places) for at in places)) > 1:
        text = 'Read all these spaces as dead cells. Write dead cells as "." to be clear.'
        warnings.append(Message(text, lines[0][0]))
    width = min(max(len(text) for _, text in lines), alphabet.longest_side + 1)
    return [Row([c.strip() for c in text.ljust(width)], n) for n, text in lines if text]


def _board(lines: list[Line], warnings: list[Message]) -> Block:
    """As many evenly spaced columns as there are lines, if they hold every mark and a blank."""
    n, width = len(lines), max(len(text) for _, text in lines)
    places = {at for _, text in lines for at, mark in enumerate(text) if mark != " "}
    boards = []
    for pitch in range(1, _WIDEST_PITCH + 1) if n > 1 else ():
        for start in sorted({*range(pitch), min(places, default=0)}):
            columns = range(start, start + n * pitch, pitch)
            fills = columns[-1] < width <= columns[-1] + pitch and places <= set(columns)
            board = [text[start::pitch][:n] for _, text in lines] if fills else []
            if " " in "".join(board) and (start < pitch or columns[-1] in places):
                boards.append([row.ljust(n) for row in board])
    is_doubtful = (
        width == n and min(len(text) for _, text in lines) < n
    )  # a short row may be a slip
    if boards and (is_doubtful or boards.count(boards[0]) < len(boards)):
        text = 'Read these spaces as empty cells. Write empty cells as "." to be clear.'
        warnings.append(Message(text, lines[0][0]))
    rows = zip(lines, boards[0] if boards else [])
    return [Row([cell.strip() for cell in row], number) for (number, _), row in rows]


def _aligned(lines: list[Line], alphabet: Alphabet[Any]) -> Block:
    """The rows with their gaps, if every cell stands under just one cell of the fullest row."""
    spans = [[word.span() for word in _WORD.finditer(text)] for _, text in lines]
    fullest, rows = max(spans, key=len), []
    ends = [end for _, end in fullest]
    for (number, text), own in zip(lines, spans):
        cells: list[str] = []
        for start, end in own:
            col, word = bisect_right(ends, start), unquoted(text[start:end])
            under = [span for span in fullest[col : col + 2] if span[0] < end]
            if len(under) != 1 or col < len(cells) or len(alphabet.unpacked([word])) > 1:
                return []
            cells += [""] * (col - len(cells)) + [word]
        rows.append(Row(cells, number))
    return rows
