"""Widen a JSON Schema from each value's usual form to the others that gen reads.

An editor types a value by how it looks; gen reads it as text and converts it by its key. The
usual forms stay in the schema as they are, for the editor to offer.
"""

import re
from collections.abc import Iterable
from typing import Any

from gen.contract.fields import TRUTHS, squeezed

_NUMBER = r"^\s*[-+−–]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$"
_GAP = "[ _-]*"


def widened(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    schema = {key: _widened_part(key, part) for key, part in schema.items()}
    typed = schema.get("type", [])
    types = [typed] if isinstance(typed, str) else typed
    if "enum" in schema and all(isinstance(name, str) for name in schema["enum"]):
        return _or_spelled(schema, "enum", schema["enum"])
    if types == ["boolean"]:
        return _or_spelled(schema, "type", TRUTHS)
    if "string" in types:  # such as the colour 112233
        return schema | {"type": list(dict.fromkeys([*types, "number"]))}
    if "integer" in types or "number" in types:  # in quotes
        return schema | {"type": [*types, "string"], "pattern": _NUMBER}
    return schema


def spellings(names: Iterable[str]) -> str:
    """A pattern for these names in any letter case, with any spaces, hyphens and underscores."""
    patterns = []
    for name in dict.fromkeys(map(squeezed, names)):
        letters = (f"[{c}{c.upper()}]" if c.isalpha() else re.escape(c) for c in name)
        patterns.append(_GAP.join(letters))
    return f"{_GAP}({'|'.join(patterns)}){_GAP}"


def _widened_part(key: str, part: Any) -> Any:
    if key in ("properties", "$defs"):
        return {name: widened(each) for name, each in part.items()}
    if key in ("anyOf", "prefixItems"):
        return [widened(each) for each in part]
    return widened(part) if key in ("items", "additionalProperties") else part


def _or_spelled(schema: dict[str, Any], keyword: str, names: Iterable[str]) -> dict[str, Any]:
    forms = [{keyword: schema[keyword]}, {"type": "string", "pattern": f"^{spellings(names)}$"}]
    return {key: value for key, value in schema.items() if key != keyword} | {"anyOf": forms}
