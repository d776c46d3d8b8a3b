"""JSON that keeps decimals exact, which the standard module cannot write."""

import json
from decimal import Decimal
from typing import Any

_encode = json.JSONEncoder(ensure_ascii=False).encode


def dumps(value: Any, unfold: int = 0, indent: str = "") -> str:
    """JSON text in which the outer `unfold` levels have one item a line."""
    if isinstance(value, Decimal):
        return f"{value:f}"
    if not isinstance(value, dict | list | tuple) or not value:
        return _encode(value)
    if unfold <= 0:
        try:
            return _encode(value)
        except TypeError:  # a decimal lies somewhere below
            pass
    inner = indent + "  "
    if isinstance(value, dict):
        opening, closing = "{}"
        items = [f"{_encode(key)}: {dumps(item, unfold - 1, inner)}" for key, item in value.items()]
    else:
        opening, closing = "[]"
        items = [dumps(item, unfold - 1, inner) for item in value]
    if unfold <= 0:
        return opening + ", ".join(items) + closing
    return f"{opening}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{closing}"


def loads(text: str | bytes) -> Any:
    return json.loads(text, parse_float=Decimal)
