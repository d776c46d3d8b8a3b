"""Grids in program text: Java, Python, JSON, NumPy and MATLAB literals, and assignments."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from gen.core import limits
from gen.core.faults import Fault, Remark
from gen.core.grid import idioms, lines, titles
from gen.core.grid.assignments import ASSIGNMENT, assigned_grids
from gen.core.grid.cells import Alphabet, Row

_TOKEN = re.compile(rf"""{idioms.STRING}|[\[\]{{}}(),;=\n]|[^\s\[\]{{}}(),;="']+|["']""")
_LITERAL = re.compile(r"[\[{(]\s*[\[{]|\(\s*\(|(?:^|[=(\]])[ \t]*[\[{]", re.MULTILINE)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_PUNCTUATION = (",", ";", "\n")


@dataclass(slots=True)
class Group:
    """What stands between two brackets."""

    opener: str
    start: int
    follows_name: bool = False
    """As in `f(x)` and `a[0]`, which are not literals."""
    items: "list[str | Group]" = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)

    @property
    def groups(self) -> "list[Group]":
        return [item for item in self.items if isinstance(item, Group)]

    @property
    def words(self) -> list[str]:
        return [item for item in self.items if isinstance(item, str) and item not in _PUNCTUATION]

    @property
    def is_flat(self) -> bool:
        statements = self.opener != "[" and ";" in self.items
        return not (self.follows_name or statements or self.groups or "=" in self.items)


def looks_like_code(text: str) -> bool:
    has_brackets = any(opener in text for opener in _CLOSERS)  # a quick no for a big plain grid
    return has_brackets and bool(_LITERAL.search(text) or ASSIGNMENT.search(text))


def tables(
    text: str, line_number: Callable[[int], int], alphabet: Alphabet[Any], warnings: list[Remark]
) -> list[list[Row]]:
    """Every grid in the code, in order. `line_number` maps a line's index to its number."""
    text = idioms.cleared(text, bool(alphabet.symbols))
    breaks = [match.start() for match in re.finditer("\n", text)]

    def line_at(offset: int) -> int:
        return line_number(bisect_right(breaks, offset - 1))

    idioms.refuse_computing(text, line_at)
    top = _parse(text, line_at)
    _check_text_around(top, line_at, alphabet, warnings)
    found = assigned_grids(text, line_at, alphabet, warnings)
    for literal in _literals(top, line_at):
        found.append([row for group in literal.groups for row in _rows(group, line_at)])
        if len(literal.groups) > 1 and len(found[-1]) > len(literal.groups):  # wrapped long rows
            found[-1] = [_one_row(group, line_at) for group in literal.groups]
    flat = [group for group in _flat_literals(top, text, nested=bool(found)) if group.words]
    strings = [group for group in flat if _holds_rows(group, alphabet)]
    for group in strings:
        pairs = zip(group.offsets, group.items)
        items = [(line_at(at), _value(str(item))) for at, item in pairs if item not in _PUNCTUATION]
        found.append(lines.listed_rows(items, alphabet, warnings))
    if not found and flat:  # one flat list, or a list a row as a loop prints them
        found = [_stacked(flat, line_at)]
    return sorted(filter(None, found), key=lambda table: table[0].line)


def _value(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] in "'\"" else token


def _parse(text: str, line_at: Callable[[int], int]) -> Group:
    stack = [Group("", 0)]
    name_ends = -1
    for match in _TOKEN.finditer(text):
        token, at, group = match[0], match.start(), stack[-1]
        if token in _CLOSERS:
            stack.append(Group(token, at, follows_name=at == name_ends and token != "{"))
            group.items.append(stack[-1])
            group.offsets.append(at)
            if len(stack) > limits.YAML_DEPTH:
                raise Fault.on_line(line_at(at), "These brackets nest past the limit.")
        elif token in "]})":
            if _CLOSERS.get(group.opener) != token:
                raise Fault.on_line(
                    line_at(at), f'This "{token}" closes nothing. Check the brackets.'
                )
            if not group.follows_name and text.endswith((",  ]", "[ ]"), 0, at + 1):
                group.items.append(
                    "' '"
                )  # how Java prints a row of characters that ends in a space
                group.offsets.append(at)
            name_ends = match.end() if stack.pop().follows_name else -1
        else:
            group.items.append(token)
            group.offsets.append(at)
            name_ends = match.end() if token[-1].isalnum() or token[-1] == "_" else -1
    if len(stack) > 1:
        text = f'This "{stack[-1].opener}" is never closed. Add "{_CLOSERS[stack[-1].opener]}".'
        raise Fault.on_line(line_at(stack[-1].start), text)
    return stack[0]


def _check_text_around(
    top: Group, line_at: Callable[[int], int], alphabet: Alphabet[Any], warnings: list[Remark]
) -> None:
    """A line outside all brackets is code, or a title, or else a row that must not get lost."""
    start = 0
    for end, item in enumerate([*top.items, "\n"]):
        if item != "\n":
            continue
        items, start = top.items[start:end], end + 1
        words = [item for item in items if isinstance(item, str) and item not in ",;="]
        if not words or "=" in items or any(isinstance(item, Group) for item in items):
            continue
        text, line = " ".join(words), line_at(top.offsets[end - 1])
        if all(map(alphabet.takes, titles.cells_in(text, alphabet))) and ";" not in items:
            if not alphabet.takes_any_text:
                raise Fault.on_line(line, "This row stands outside the brackets. Move it inside.")
        elif ";" not in items and not re.match(r"import |from |@|else|try", text):
            warnings.append(titles.skipped_title(text, line))


def _literals(group: Group, line_at: Callable[[int], int]) -> Iterator[Group]:
    """The groups that hold flat groups and nothing else."""
    for inner in group.groups:
        rows = [row for row in inner.groups if not row.follows_name]
        is_list = not inner.follows_name and "=" not in inner.items and ";" not in inner.items
        if is_list and rows and not inner.words and all(row.is_flat for row in inner.groups):
            yield inner
            continue
        is_code = inner.opener == "(" or any(":" in word for word in inner.words)
        is_deeper = not inner.words and not any(row.is_flat for row in rows)
        if is_list and "," in inner.items and rows and not is_code and not is_deeper:
            text = (
                "This list mixes rows with other things. Write "
                "each row as plain values in brackets."
            )
            raise Fault.on_line(line_at(inner.start), text)
        yield from _literals(inner, line_at)


def _flat_literals(group: Group, text: str, nested: bool) -> Iterator[Group]:
    """Flat lists that are no row of a nested literal. Beside other grids, only assigned ones."""
    for inner in group.groups:
        before = text[max(0, inner.start - 80) : inner.start].rstrip()
        if not inner.is_flat:
            yield from _flat_literals(inner, text, nested)
        elif inner.opener != "(" and (not nested or before.endswith("=")):
            yield inner


def _holds_rows(group: Group, alphabet: Alphabet[Any]) -> bool:
    """As in `{"XO.", ".XO", "..X"}`."""
    strings = all(word[0] in "'\"" for word in group.words)
    if not strings or alphabet.takes_any_text:
        return False
    cells = [titles.cells_in(_value(word), alphabet) for word in group.words]
    good = sum(alphabet.takes(cell) for row in cells for cell in row)
    lengths = [len(_value(word)) for word in group.words] if alphabet.symbols else map(len, cells)
    return max(lengths) > 1 and 2 * good > sum(map(len, cells))


def _rows(group: Group, line_at: Callable[[int], int]) -> list[Row]:
    """A flat group's rows: a semicolon ends one, as does a line break without a comma."""
    rows: list[Row] = []
    previous = ";"
    for at, item in zip(group.offsets, group.items):
        token = str(item)
        if token == "," and not rows:
            rows.append(Row([""], line_at(at)))
        elif token == "," and previous == ",":
            rows[-1].cells.append("")
        elif token not in _PUNCTUATION:
            if previous in ";\n" or not rows:
                rows.append(Row([], line_at(at)))
            rows[-1].cells.append(_value(token).strip())
        elif not rows or (token == "\n" and previous == ","):
            continue
        previous = token
    return rows or [Row([], line_at(group.start), is_listed=True)]


def _one_row(group: Group, line_at: Callable[[int], int]) -> Row:
    rows = _rows(group, line_at)
    return Row([cell for row in rows for cell in row.cells], rows[0].line, is_listed=True)


def _stacked(groups: list[Group], line_at: Callable[[int], int]) -> list[Row]:
    """Lists on lines of their own are rows; `[X][O][X]` on one line is one row."""
    table: list[Row] = []
    for group in groups:
        rows = _rows(group, line_at)
        if table and rows[0].line == table[-1].line and len(rows[0].cells) == 1:
            table[-1].cells += rows[0].cells
        else:
            if table and rows[0].line > table[-1].line + 1:
                table.append(Row([], rows[0].line - 1))
            table += rows
    return table
