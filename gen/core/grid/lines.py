"""Cut plain lines into cells: at bars, tabs, semicolons, commas, spaces, or every character."""

import csv
import re
from dataclasses import replace
from typing import Any

from gen.core import limits
from gen.core.faults import Fault, Remark
from gen.core.grid import boxes
from gen.core.grid.cells import Alphabet, Layout, Row, unquoted
from gen.core.grid.titles import Line, without_titles
from gen.core.words import quoted

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"[-+−]?\d+,\d+")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*")


def rows(lines: list[Line], alphabet: Alphabet[Any], warnings: list[Remark]) -> list[Row]:
    declared = _SEPARATOR_LINE.fullmatch(lines[0][1].strip(" "))
    lines = without_titles(lines[1:] if declared else lines, alphabet, warnings)
    return cut(_between_empty_lines(lines), alphabet, warnings, declared[1] if declared else "")


def cut(
    lines: list[Line], alphabet: Alphabet[Any], warnings: list[Remark], separator: str = ""
) -> list[Row]:
    """Lines that are all rows, as rows."""
    separator = separator or _separator(lines)
    if not separator:
        return _undivided(lines, alphabet, warnings)
    if separator != "|":
        table = _delimited(lines, separator)
    elif alphabet.symbols and (picture := boxes.inside_frame(lines)):
        return _undivided(picture, alphabet, warnings)
    else:
        table = boxes.barred_rows(lines, alphabet, warnings)
    if alphabet.takes_any_text:
        return table
    if framed := _lone_column(table):
        return _undivided(framed, alphabet, warnings)
    return table if alphabet.symbols else _numeric(table, separator, warnings)


def listed_rows(items: list[Line], alphabet: Alphabet[Any], warnings: list[Remark]) -> list[Row]:
    """A flat list of strings: its rows, or else the cells of one row."""
    texts = [text for _, text in items]
    if not texts:
        return []
    if alphabet.symbols:
        if max(map(len, texts)) <= 1:
            return [Row([text.strip() for text in texts], items[0][0])]
        spaces_are_cells = alphabet.layout is Layout.SQUARES and " " in "".join(texts)
        if spaces_are_cells and all(len(text) == len(texts) for text in texts):
            return _by_position(items)
    elif not any(re.search(r"\S[\s,;|]+\S", text) for text in texts):
        return [Row([text.strip() for text in texts], items[0][0])]
    return [replace(row, is_listed=True) for row in cut(items, alphabet, warnings)]


def _between_empty_lines(lines: list[Line]) -> list[Line]:
    filled = [index for index, (_, text) in enumerate(lines) if text]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _separator(lines: list[Line]) -> str:
    text = _QUOTED.sub("", "\n".join(text for _, text in lines)).translate(boxes.BARS)
    if "\t" in text and re.search(r"[,;]\t|^\t+[^\t\n]*[,;][^\t\n]*[,;]", text, re.MULTILINE):
        text = text.replace("\t", " ")  # these tabs only line up what commas divide
    return next((mark for mark in "|\t;," if mark in text), "")


def _delimited(lines: list[Line], separator: str) -> list[Row]:
    table = []
    for number, text in lines:
        try:
            reader = csv.reader([text], delimiter=separator, skipinitialspace=True, strict=False)
            cells = next(reader) if '"' in text else text.split(separator)
        except (csv.Error, ValueError) as error:
            raise Fault.on_line(number, "This line is not CSV. Check its quotes.") from error
        blank = not text.strip(" ")
        table.append(Row([] if blank else [unquoted(cell.strip()) for cell in cells], number))
    return table


def _lone_column(table: list[Row]) -> list[Line]:
    """The lines again, if the separators only stood around them: an indenting tab, a last `;`."""
    if any(sum(map(bool, row.cells)) > 1 for row in table):
        return []
    lines = [(row.line, "".join(row.cells)) for row in table]
    several = any(len(text) > 1 and not _DECIMAL_COMMA.fullmatch(text) for _, text in lines)
    return lines if several else []


def _numeric(table: list[Row], separator: str, warnings: list[Remark]) -> list[Row]:
    """Read decimal commas, and never guess at a thousands separator."""
    doubts = []
    for row in table:
        joined = "|".join(row.cells)
        if "," not in joined and " " not in joined and (separator != ";" or "." not in joined):
            continue
        cells = []
        for cell in row.cells:
            if thousands := _THOUSANDS.fullmatch(cell):
                if thousands[1] == " " or (thousands[1] == "," and separator != ";"):
                    text = f"{quoted(cell)} is ambiguous. Write it without a thousands separator."
                    raise Fault.on_line(row.line, text)
                if separator == ";":
                    text = f"Read {quoted(cell)} as a decimal, not as thousands."
                    doubts.append(Remark(text, row.line))
            if _DECIMAL_COMMA.fullmatch(cell):
                cells.append(cell.replace(",", "."))
                if len(table) == 1 and separator == ";":
                    text = f"Read {quoted(cell)} as a decimal. Semicolons end rows only in [ ]."
                    doubts.append(Remark(text, row.line))
            else:
                cells += cell.split() if separator == "\t" and " " in cell else [cell]
        row.cells = cells
    warnings += doubts[:1]
    return table


def _undivided(lines: list[Line], alphabet: Alphabet[Any], warnings: list[Remark]) -> list[Row]:
    """Lines with nothing but spaces between the cells, if even that."""
    if alphabet.symbols:
        lines = [(n, re.sub(r"""(["'])(\S+?)\1""", r"\2", text)) for n, text in lines]
        if _spaces_are_cells(lines, alphabet, warnings):
            return _by_position(lines)
        return [Row(list("".join(text.split())), number) for number, text in lines]
    return [Row(_words(text), number) for number, text in lines]


def _words(text: str) -> list[str]:
    if '"' not in text and "'" not in text:
        return text.split()
    return [unquoted(word) for word in re.findall(r""""[^"]*"|'[^']*'(?!\S)|\S+""", text)]


def _spaces_are_cells(lines: list[Line], alphabet: Alphabet[Any], warnings: list[Remark]) -> bool:
    texts = [text for _, text in lines]
    characters = set("".join(texts))
    if " " not in characters or characters & alphabet.empty_symbols:
        return False
    if alphabet.layout is Layout.UNIVERSE:
        filled = [text.strip() for text in texts if text.strip()]
        if len(set(filled)) == 1 and re.fullmatch(r"\S( \S)+", filled[0]):
            text = 'Read these spaces as dead cells. Write dead cells as "." to be clear.'
            warnings.append(Remark(text, lines[0][0]))
        return True
    if all(len(text) == len(texts) for text in texts):
        return True
    counts = [len("".join(text.split())) for text in texts if text.strip()]
    is_square_without_spaces = all(count == len(counts) for count in counts)
    if is_square_without_spaces or "" in texts or max(map(len, texts)) != len(texts):
        return False
    if min(map(len, texts)) < len(texts):
        text = 'Read these spaces as empty cells. Write empty cells as "." to be clear.'
        warnings.append(Remark(text, lines[0][0]))
    return True


def _by_position(lines: list[Line]) -> list[Row]:
    width = max(len(text) for _, text in lines)
    if width > limits.LIFE_SIDE:
        text = f"This grid is {width:,} cells wide, past the limit of {limits.LIFE_SIDE:,}."
        raise Fault.on_line(lines[0][0], text)
    return [Row([cell.strip() for cell in text.ljust(width)], number) for number, text in lines]
