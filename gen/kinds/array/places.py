"""The cells and lines that `around`, `highlight` and `walk` name, checked against the array."""

import re
from typing import Annotated

from gen.contract.fields import converted, described, squeezed, to_number, wholes
from gen.core.faults import Fault, KeyPath, Message
from gen.core.words import listed, quoted
from gen.kinds.array import rules
from gen.kinds.array.answer import ArrayProblem

FAR = 10**9
DIAGONALS = ("diagonal", "antidiagonal")
WALKS = (*DIAGONALS, "all", "by columns", "around")

Position = tuple[int, ...]
_FORMS = {1: "[index]", 2: "[row, col]", 3: "[layer, row, col]"}


def _to_highlight(item: object) -> Position | str:
    if isinstance(item, str) and not re.fullmatch(r"[-\d\s,]*", item):
        return item
    if not isinstance(item, list) or len(item) not in _FORMS:
        raise ValueError(
            f'must list cells and lines, as in [[0, 2], "row 1"], not {described(item)}. '
            "A cell has brackets of its own."
        )
    return tuple(int(to_number(index, -FAR, FAR, whole=True)) for index in item)


def _to_highlights(value: object) -> tuple[Position | str, ...]:
    return tuple(map(_to_highlight, value if isinstance(value, list) else [value]))


_CELL = {"type": "array", "items": {"type": "integer"}, "minItems": 1, "maxItems": 3}
_LINE = {"type": "string", "examples": ["row 1", "column 2", *DIAGONALS]}
_SOME = {"type": "array", "items": {"anyOf": [_CELL, _LINE]}}
TypedCell = Annotated[Position, wholes(listed(_FORMS.values(), "or"), -FAR, FAR, *_FORMS)]
Highlights = Annotated[
    tuple[Position | str, ...], converted(_to_highlights, {"anyOf": [_LINE, _SOME]})
]


def cell_at(problem: ArrayProblem, position: Position, key: KeyPath) -> rules.Index:
    """A cell of a 1-D array may also be given with its row."""
    dimensions = problem.dimensions
    if len(position) not in (dimensions, max(dimensions, 2)):
        text = f"{key[0]} takes {_FORMS[dimensions]} in a {dimensions}-D array"
        raise Fault(Message(f"{text}, not {list(position)}.", key=key))
    layer, row, col = (0, 0, *(index - problem.index_base for index in position))[-3:]
    if not rules.has_cell(problem.layers, (layer, row, col)):
        text = (
            f"{key[0]} names {list(position)}, but this {problem.size()} array has no cell there. "
            f"Positions count from {problem.index_base}; index_base changes that."
        )
        raise Fault(Message(text, key=key))
    return layer, row, col


def route_of(problem: ArrayProblem, typed: str, key: KeyPath, ways: tuple[str, ...]) -> rules.Route:
    """A row, a column, or one of these ways."""
    _, rows, cols = rules.shape(problem.layers)
    if match := re.fullmatch(r"(row|col(?:umn)?)\s*(-?\d{1,9})", typed.strip().lower()):
        way, count = ("row", rows) if match[1] == "row" else ("column", cols)
        base = problem.index_base
        if not base <= int(match[2]) < base + count:
            extent = f"the {way}s run from {base} to {base + count - 1}"
            raise Fault(Message(f"{key[0]} names {quoted(typed)}, but {extent}.", key=key))
        return rules.Route(way, int(match[2]) - base)
    way = next((way for way in ways if squeezed(way) == squeezed(typed.strip())), "")
    if not way:
        choices = listed(map(quoted, ("row 1", "column 2", *ways)), "or")
        raise Fault(Message(f"{key[0]} cannot be {quoted(typed)}. Use {choices}.", key=key))
    if way in DIAGONALS and (rows != cols or rules.is_ragged(problem.layers)):
        actual = "ragged" if rows == cols else problem.size()
        text = f"Only a square array has {'a' if way == 'diagonal' else 'an'} {way}"
        raise Fault(Message(f"{text}, and this one is {actual}. Name a row or a column.", key=key))
    return rules.Route(way)
