"""Tell a title above a grid from a row with a bad cell."""

import re
from string import ascii_uppercase
from typing import Any

from gen.core.faults import Remark
from gen.core.grid.cells import Alphabet, Layout
from gen.core.words import quoted

Line = tuple[int, str]

_BETWEEN_CELLS = re.compile(r"""[\s,;|"'│┃║]+""")
_WORD = re.compile(r"[^\W\d_]{2,}")
_LONE_FIELD = re.compile(r"[^,;\t]+[,;\t]{2,}")
_MOST_TITLES = 5


def without_titles(
    lines: list[Line], alphabet: Alphabet[Any], warnings: list[Remark]
) -> list[Line]:
    """Blank out the titles: those at the top and, between squares, those after a blank line."""
    if alphabet.takes_any_text:
        return lines
    kept: list[Line] = []
    may_follow, started = _MOST_TITLES, False
    for index, (number, text) in enumerate(lines):
        if not _tokens(text[:200]):
            if started and alphabet.layout is Layout.SQUARES:
                may_follow = _MOST_TITLES
        elif may_follow and _is_title(text, lines, index, alphabet):
            warnings.append(skipped_title(text, number))
            may_follow -= 1
            kept = [*kept, (number, "")] if started else []
            continue
        else:
            may_follow, started = 0, True
        kept.append((number, text))
    return kept


def skipped_title(text: str, line: int) -> Remark:
    return Remark(f"Skipped {quoted(text.strip(' ,;'))} as a title above the grid.", line)


def cells_in(text: str, alphabet: Alphabet[Any]) -> list[str]:
    """A line's cells, roughly: good enough to judge it before its form is known."""
    tokens = _tokens(text)
    return list("".join(tokens)) if alphabet.symbols else tokens


def _tokens(text: str) -> list[str]:
    return [token for token in _BETWEEN_CELLS.split(text) if token]


def _is_title(text: str, lines: list[Line], index: int, alphabet: Alphabet[Any]) -> bool:
    if len(text) > 1000:
        return False
    cells = cells_in(text, alphabet)
    bad = sum(not alphabet.takes(cell) for cell in cells)
    if not bad:
        return False
    below = (cells_in(line, alphabet) for _, line in lines[index + 1 : index + 2 * _MOST_TITLES])
    row = next((row for row in below if row and all(map(alphabet.takes, row))), None)
    if row is None:
        return False
    if len(cells) > 1 and ascii_uppercase.startswith("".join(cells)):  # a spreadsheet's header
        return True
    if not any(len(set(word.lower())) > 1 for word in _WORD.findall(text)):
        return False
    good = len(cells) - bad
    if alphabet.symbols:
        return bad > max(good, 1)
    if len(row) > 1 and _LONE_FIELD.fullmatch(text):
        return not alphabet.takes(cells[0])
    if len(cells) == len(row):  # as wide as a row, so it must be mostly words
        return bad > max(good, 1) and not alphabet.takes(cells[0])
    return bad >= good
