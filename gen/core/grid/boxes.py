"""Grids drawn with bars: ASCII and Unicode boxes, and Markdown tables."""

import re
from typing import Any

from gen.core.faults import Remark
from gen.core.grid.cells import Alphabet, Layout, Row, unquoted
from gen.core.grid.titles import Line

BARS = str.maketrans("│┃║", "|||")

_RULE = re.compile(r"[-+=:|_\s\u2500-\u257f]+")
_SURELY_A_RULE = re.compile(r"[+=:\u2500-\u257f]|--|__")


def inside_frame(lines: list[Line]) -> list[Line]:
    """If the only bars are a frame round a picture, the picture, with every space kept."""
    lines = [(number, text.translate(BARS).strip()) for number, text in lines]
    if len(lines) < 3 or not all(_RULE.fullmatch(text) for _, text in (lines[0], lines[-1])):
        return []
    framed = all(re.fullmatch(r"\|[^|]*\|", text) for _, text in lines[1:-1])
    return [(number, text[1:-1]) for number, text in lines[1:-1]] if framed else []


def barred_rows(lines: list[Line], alphabet: Alphabet[Any], warnings: list[Remark]) -> list[Row]:
    lines = [(number, text.translate(BARS).strip()) for number, text in lines]
    rules = {text for _, text in lines if _RULE.fullmatch(text) and _SURELY_A_RULE.search(text)}
    has_header = [text in rules for _, text in lines[:4]] == [False, True, False, False]
    lines = [(number, text) for number, text in lines if text not in rules]
    texts = [text for _, text in lines if "|" in text]
    # Bars at both ends are a frame, unless they stand beside empty first and last columns.
    framed = all(len(text) > 1 and text[0] == text[-1] == "|" for text in texts) and not (
        alphabet.layout is Layout.SQUARES
        and all(text.count("|") + 1 == len(texts) for text in texts)
        and not any(rule[0] in "+|" for rule in rules)
    )
    inner = [(n, text[1:-1] or " " if framed and "|" in text else text) for n, text in lines]
    table = [
        Row([unquoted(cell.strip()) for cell in text.split("|")] if text else [], number)
        for number, text in inner
    ]
    if has_header and table[0].cells == [str(index) for index in range(len(table[0].cells))]:
        text = "Read this header as a row of cells. If it only numbers the columns, remove it."
        warnings.append(Remark(text, table[0].line))
    return table if rules else _without_dashes(table, alphabet)


def _without_dashes(table: list[Row], alphabet: Alphabet[Any]) -> list[Row]:
    """`-|-|-` is a rule, unless the grid needs it as a row of empty cells."""
    others = [row for row in table if set(row.cells) != {"-"}]
    if alphabet.layout is Layout.SQUARES and alphabet.takes("-"):
        dashes_are_cells = all(len(row.cells) == len(table) for row in table)
    else:
        dashes_are_cells = any("-" in row.cells for row in others)
    return table if dashes_are_cells else others
