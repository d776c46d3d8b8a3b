"""Hold a scenario's facts against its `expect`. The fact's type says how to read the text."""

from decimal import Decimal
from typing import Any

from gen.contract.fields import TRUTHS
from gen.core import jsontext
from gen.core.faults import Message
from gen.core.node import Node
from gen.core.numbers import in_full, parse_number
from gen.core.result import Expectation
from gen.core.words import shortened


def compare(expected: dict[str, Node], facts: dict[str, Any]) -> list[Expectation]:
    results = []
    for name, node in expected.items():
        met = _matches(node, facts[name])
        wanted, actual = (shortened(_shown(value), 160) for value in (node.plain(), facts[name]))
        results.append(Expectation(name, wanted or "null", actual, met))
    return results


def mismatch(expectation: Expectation, node: Node, fact: Any) -> Message:
    text = (
        f"expect says {expectation.fact} is {expectation.expected}, but it is {expectation.actual}"
    )
    if isinstance(node.value, list) and isinstance(fact, list) and len(fact) > 8:
        pairs = enumerate(zip(node.value, fact))
        at = next((index for index, pair in pairs if not _matches(*pair)), None)
        if at is None:
            text += f" ({len(fact)} items, not {len(node.value)})"
        else:
            both = (shortened(_shown(value), 80) for value in (fact[at], node.value[at].plain()))
            text += " (item {} is {}, not {})".format(at, *both)
    return Message(f"{text}. Correct the data, or expect.", key=("expect", expectation.fact))


def _matches(node: Node, fact: Any) -> bool:
    value = node.value
    if fact is None:
        return node.is_null or value in ("none", "None")
    if isinstance(fact, list | tuple):
        items = value if isinstance(value, list) else _unfolded(node, fact)
        return items is not None and len(items) == len(fact) and all(map(_matches, items, fact))
    if not isinstance(value, str):
        return False
    if isinstance(fact, bool):
        return TRUTHS.get(value.lower()) is fact
    if isinstance(fact, int | Decimal):
        return value == in_full(fact) or parse_number(value) == fact
    return value.strip().casefold() == str(fact).strip().casefold()


def _unfolded(node: Node, fact: Any) -> list[Node] | None:
    """A `|` block stands for its rows, and a row for its cells."""
    if not isinstance(node.value, str) or not fact:
        return None
    pieces = node.value.splitlines() if node.style == "|" else node.value.split()
    if node.style != "|" and isinstance(fact[0], str):
        pieces = [node.value]
    return [Node(piece, node.line) for piece in pieces]


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value[:100]))}]"
    return value if isinstance(value, str) else jsontext.dumps(value)
