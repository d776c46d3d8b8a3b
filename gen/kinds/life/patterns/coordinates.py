"""The key `cells`: live cells as pairs of a row and a column."""

import re
from typing import Any

from gen.core.faults import Fault
from gen.core.text import plain_spaces
from gen.core.words import quoted
from gen.kinds.life.problem import Runs

_PAIR = re.compile(r"([-+−]?\d{1,18})(?:\s*[,;]\s*|\s+)([-+−]?\d{1,18})(?![\d.])")
_AROUND_PAIRS = re.compile(r"[\s,;()\[\]{}]*")


def read_cells(source: str | list[Any], index_base: int) -> Runs:
    """From a list of pairs, or from lines that each hold one; in brackets, a line may hold more."""
    lines = source.split("\n") if isinstance(source, str) else source
    cells: dict[tuple[int, int], int] = {}
    for number, line in enumerate(lines, 1):
        text = plain_spaces(" ".join(map(str, line)) if isinstance(line, list) else str(line))
        pairs = _PAIR.findall(text)
        is_one_pair = len(pairs) < 2 or len(re.findall(r"\d\s*[)\]}]", text)) == len(pairs)
        if not is_one_pair or not _AROUND_PAIRS.fullmatch(_PAIR.sub("", text)):
            raise Fault.on_line(number, f"{quoted(text)} is no cell. Give each as [row, col].")
        for pair in pairs:
            row, col = (int(index.replace("−", "-")) - index_base for index in pair)
            cells[row, col] = number
    runs = Runs()
    for (row, col), number in cells.items():
        runs.add(row, col, 1, number)
    return runs
