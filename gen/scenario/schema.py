"""The JSON Schema of a scenario file, made from the same classes that validate one."""

from collections.abc import Mapping
from typing import Any

from pydantic.json_schema import models_json_schema

from gen.core.kind import Kind


def scenario_schema(kinds: Mapping[str, Kind]) -> dict[str, Any]:
    models = [(kind.spec, "validation") for kind in kinds.values()]
    references, schema = models_json_schema(models)  # type: ignore[arg-type]
    definitions = schema["$defs"]
    branches = []
    for kind in kinds.values():
        own = definitions.pop(references[kind.spec, "validation"]["$ref"].rpartition("/")[2])
        definitions[kind.name] = own | {"title": kind.label, "required": []}
        figure = {"enum": [*kind.spec.FIGURES, *kind.spec.ON_REQUEST, "all"]}
        keys = own["properties"]
        keys["$schema"] = {"type": "string"}
        keys["figures"]["anyOf"] = [figure, {"type": "array", "items": figure}]
        keys["expect"]["propertyNames"] = {"enum": list(kind.spec.FACTS)}
        is_this = {"properties": {"kind": _spellings([kind])}, "required": ["kind"]}
        branches.append({"if": is_this, "then": {"$ref": f"#/$defs/{kind.name}"}})
    # `kind` is not required: a `_defaults.yaml` may give it.
    definitions["scenario"] = {
        "type": "object",
        "properties": {"kind": _spellings(list(kinds.values()))},
        "allOf": branches,
    }
    one = {"$ref": "#/$defs/scenario"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "gen scenario file",
        "if": {"type": "array"},
        "then": {"items": one},
        "else": one,
        "$defs": definitions,
    }


def _spellings(kinds: list[Kind]) -> dict[str, Any]:
    """The names, for an editor to offer, and a pattern that takes them in any letter case."""
    names = [name for kind in kinds for name in (kind.name, *kind.aliases)]
    cased = ["".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in name) for name in names]
    return {"anyOf": [{"enum": names}, {"type": "string", "pattern": f"^({'|'.join(cased)})$"}]}
