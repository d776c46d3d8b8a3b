"""The key `ask`: which of an array's sums a question wants, and what it calls them."""

import re
from dataclasses import replace
from typing import Annotated

from gen.contract.fields import converted, described, squeezed
from gen.core.faults import Fault, KeyPath, Message
from gen.core.words import capitalised, quoted, suggestion
from gen.kinds.array.answer import ArrayProblem, Asked
from gen.kinds.array.places import DIAGONALS, route_of
from gen.kinds.array.rules import Route

_SPELLINGS = {
    "row_sums": ("rows",),
    "column_sums": ("columns", "cols", "col sums"),
    "layer_sums": ("layers",),
    "total": ("sum",),
    "around": ("neighbours", "neighbors", "neighbour sum", "neighbor sum"),
}
_FACTS = {squeezed(each): fact for fact, more in _SPELLINGS.items() for each in (fact, *more)}
_EXAMPLES = (*_SPELLINGS, "row 1", "column 2", *DIAGONALS)


def _to_asks(value: object) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(f"must name sums, as in [row_sums, column 2], not {described(value)}.")
    return tuple(item.strip() for item in items)


_ONE = {"type": "string", "examples": list(_EXAMPLES)}
Ask = Annotated[
    tuple[str, ...], converted(_to_asks, {"anyOf": [_ONE, {"type": "array", "items": _ONE}]})
]


def names_a_sum(text: str) -> bool:
    name = squeezed(text)
    return name in _FACTS or name in DIAGONALS or bool(re.fullmatch(r"(row|col(umn)?)\d+", name))


def with_ask(problem: ArrayProblem, typed: tuple[str, ...], is_inherited: bool) -> ArrayProblem:
    """What comes from defaults gives way where this array has no such sum."""
    found = []
    for at, text in enumerate(typed):
        key, fact = ("ask", at), _FACTS.get(squeezed(text))
        if not names_a_sum(text):
            remedy = suggestion(text, _EXAMPLES)
            raise Fault(Message(f"ask cannot be {quoted(text)}. {remedy}", key=key))
        try:
            _ensure_it_has(problem, fact, text, key)
            found.append(fact or route_of(problem, text, key, DIAGONALS))
        except Fault:
            if not is_inherited:
                raise
    return replace(problem, ask=tuple(dict.fromkeys(found)))


def _ensure_it_has(problem: ArrayProblem, fact: str | None, text: str, key: KeyPath) -> None:
    """No fact stands for a line."""
    if not problem.sums:
        lack = 'nothing is added. Remove ask, or "sums: false"'
    elif fact == "around" and not problem.around:
        lack = "no cell is chosen. Add around, with the cell's position"
    elif problem.is_flat and fact not in ("total", "around"):
        lack = "this array is 1-D. Ask for its total"
    elif fact == "layer_sums" and not problem.in_3d:
        lack = "this array has no layers. Ask for row_sums, column_sums or total"
    else:
        return
    raise Fault(Message(f"ask names {quoted(text)}, but {lack}.", key=key))


def label(problem: ArrayProblem, asked: Asked) -> str:
    if isinstance(asked, Route):
        return f"Sum of {problem.route_name(asked)}"
    if asked == "around" and problem.around:
        return f"Neighbours of {problem.name(problem.around)}"
    return capitalised(asked.replace("_", " "))


def has_a_box(problem: ArrayProblem, asked: Asked) -> bool:
    """Whether the figure has a place for it, beside the rows or below the columns."""
    way = asked.way if isinstance(asked, Route) else asked
    return not problem.in_3d and way != "around" and way not in DIAGONALS
