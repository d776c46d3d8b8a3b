"""Hold a scenario's facts against its `expect`. The fact's type says how to read the text."""

from decimal import Decimal
from typing import Any

from gen.contract.fields import TRUTHS
from gen.core import jsontext
from gen.core.faults import Message
from gen.core.numbers import in_full, parse_number
from gen.core.result import Expectation
from gen.core.words import shortened
from gen.scenario.node import NULLS


def compare(expected: dict[str, Any], facts: dict[str, Any]) -> list[Expectation]:
    results = []
    for name, value in expected.items():
        wanted, actual = (shortened(_shown(each), 160) for each in (value, facts[name]))
        results.append(Expectation(name, wanted or "null", actual, _matches(value, facts[name])))
    return results


def mismatch(unmet: Expectation, expected: dict[str, Any], facts: dict[str, Any]) -> Message:
    value, fact = expected[unmet.fact], facts[unmet.fact]
    text = f"expect says {unmet.fact} is {unmet.expected}, but it is {unmet.actual}"
    if isinstance(value, list) and isinstance(fact, list) and len(fact) > 8:
        at = next((i for i, pair in enumerate(zip(value, fact)) if not _matches(*pair)), None)
        if at is None:
            text += f" ({len(fact)} items, not {len(value)})"
        else:
            both = (shortened(_shown(each), 80) for each in (fact[at], value[at]))
            text += " (item {} is {}, not {})".format(at, *both)
    return Message(f"{text}. Correct the data or the expectation.", key=("expect", unmet.fact))


def _matches(value: Any, fact: Any) -> bool:
    if fact is None:
        return value in (*NULLS, "none", "None")
    if isinstance(fact, dict):  # a panel's facts, of which any may be named
        is_known = isinstance(value, dict) and value.keys() <= fact.keys()
        return is_known and all(_matches(value[name], fact[name]) for name in value)
    if isinstance(fact, list):
        items = _unfolded(value, fact) if isinstance(value, str) and fact else value
        is_as_long = isinstance(items, list) and len(items) == len(fact)
        return is_as_long and all(map(_matches, items, fact))
    if not isinstance(value, str):
        return False
    if isinstance(fact, bool):
        return TRUTHS.get(value.lower()) is fact
    if isinstance(fact, int | Decimal):
        return value == in_full(fact) or parse_number(value) == fact
    return value.strip().casefold() == str(fact).strip().casefold()


def _unfolded(text: str, fact: list[Any]) -> list[str]:
    """A block of lines stands for its rows, and a row for its cells."""
    is_one_row = len(fact) == 1 and isinstance(fact[0], list)
    is_block = "\n" in text.strip() or isinstance(fact[0], str) or is_one_row
    return text.splitlines() if is_block else text.split()


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value[:100]))}]"
    return value if isinstance(value, str) else jsontext.dumps(value)
