"""Check a draft against its kind's keys, and read its data. Every fault is collected."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gen.contract.context import Case, Edition, Reading, Setting, referenced_file
from gen.contract.fields import described, to_choice
from gen.contract.keys import Spec
from gen.contract.kind import Kind
from gen.core.faults import Fault, KeyPath, Message
from gen.core.node import Node
from gen.core.words import listed, quoted, suggestion, with_article
from gen.scenario import hints
from gen.scenario.documents import Escaped
from gen.scenario.load import Draft

_PROSE = ("title", "note", "question")


@dataclass
class Scenario:
    draft: Draft
    kind: Kind | None = None
    spec: Spec | None = None
    cases: list[Case] = field(default_factory=list)
    expected: dict[str, Node] = field(default_factory=dict)
    errors: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


def validate(draft: Draft, kinds: Mapping[str, Kind], edition: Edition) -> Scenario:
    scenario = Scenario(draft, errors=list(draft.faults))
    if not draft.settings and draft.faults:
        return scenario
    try:
        if "kind" not in draft.settings:
            raise ValueError(f"is missing. Add kind: {listed(kinds, 'or')}.")
        scenario.kind = kind = find_kind(draft.settings["kind"].node.plain(), kinds)
    except ValueError as error:
        scenario.errors.append(Message(f"kind {error}", key=("kind",)))
        return scenario
    settings = _applicable(draft.settings, kind.spec, kinds, scenario)
    values = {key: setting.node.plain() for key, setting in settings.items()}
    spec = _typed(kind, values, settings, scenario.errors)
    complete = not scenario.errors
    scenario.spec = _with_known_names(spec, settings, scenario)
    reading = Reading(settings, draft.file.root, draft.id if draft.id_is_stable else None, edition)
    try:
        _check_companions(spec, settings)
        scenario.cases = spec.cases(reading)
    except Fault as fault:
        # With a key set aside, only faults in the grid's own rows are sure to be real.
        scenario.errors += [message for message in fault.messages if complete or message.line]
    scenario.warnings += reading.warnings
    return scenario


def find_kind(typed: object, kinds: Mapping[str, Kind]) -> Kind:
    """Raises `ValueError` with the end of a sentence that starts with "kind"."""
    if isinstance(typed, str) and typed in kinds:
        return kinds[typed]
    spellings = {name: kind.name for kind in kinds.values() for name in (kind.name, *kind.aliases)}
    return kinds[to_choice(typed, spellings)]


def _applicable(
    settings: dict[str, Setting], spec: type[Spec], kinds: Mapping[str, Kind], scenario: Scenario
) -> dict[str, Setting]:
    """Leave out the keys set to null, and the defaults that are not for this scenario."""
    fields = spec.model_fields
    kept: dict[str, Setting] = {}
    for key, setting in settings.items():  # the scenario's own keys come first
        node = setting.node
        if key in _PROSE and (warning := hints.lost_to_comment(key, node)):
            scenario.warnings.append(warning)
        if setting.inherited:
            if key not in fields:
                if any(key in other.spec.model_fields for other in kinds.values()):
                    continue
            elif any(key in group and kept.keys() & group for group in spec.EXCLUSIVE):
                continue
        if key in fields and node.is_null and key not in _PROSE:
            if node.value:
                continue
            if key != "random":
                scenario.errors.append(Message(hints.missing_value(key, node), key=(key,)))
                continue
        if key == "file" and isinstance(node, Escaped) and not _names_a_file(setting):
            scenario.errors.append(hints.lost_backslash(key, node.typed))
            continue
        kept[key] = setting
    if "count" in kept and kept["count"].inherited and "random" not in kept:
        del kept["count"]
    return kept


def _names_a_file(setting: Setting) -> bool:
    path = referenced_file(setting)
    return path is not None and os.path.lexists(path)


def _typed(
    kind: Kind, values: dict[str, Any], settings: dict[str, Setting], errors: list[Message]
) -> Spec:
    """A faulty key is reported and set aside."""
    try:
        return kind.spec.model_validate(values)
    except ValidationError as error:
        details = error.errors(include_url=False)
    errors += [_explained(detail, kind, settings) for detail in details]
    faulty = {detail["loc"][0] for detail in details}
    return kind.spec.model_validate({k: v for k, v in values.items() if k not in faulty})


def _explained(detail: ErrorDetails, kind: Kind, settings: dict[str, Setting]) -> Message:
    path: KeyPath = detail["loc"]
    name = next(step for step in reversed(path) if isinstance(step, str))
    if detail["type"] == "extra_forbidden":
        owner = f"{with_article(kind.name)} scenario" if len(path) == 1 else str(path[0])
        known = _keys_at(kind.spec, path[:-1])
        text = f"{quoted(name)} is not a key of {owner}. {suggestion(name, known)}"
    elif detail["type"] == "missing":
        text = f"{path[0]} needs {name} here. Add it."
    elif detail["type"] == "value_error":
        text = f"{name} {detail['ctx']['error']}"
        if detail["input"] == "":
            text = hints.missing_value(name, _node_at(settings[str(path[0])].node, path[1:]))
    else:
        form = "a list, as in [a, b]" if "list" in detail["type"] else "keys, as in {name: value}"
        text = f"{name} must be {form}, not {described(detail['input'])}."
    return Message(text, key=path)


def _node_at(node: Node, path: KeyPath) -> Node:
    for step in path:
        if isinstance(node.value, dict) and isinstance(step, str) and step in node.value:
            node = node.value[step]
    return node


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    for step in path:
        if isinstance(step, str):
            model = _model_in(model.model_fields[step].annotation) or model
    return list(model.model_fields)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _with_known_names(spec: Spec, settings: dict[str, Setting], scenario: Scenario) -> Spec:
    """Check the names under `expect` and `figures`. Defaults may name those of other kinds."""
    expect = settings.get("expect")
    if expect and isinstance(expect.node.value, dict):
        for name, node in expect.node.value.items():
            if name in spec.FACTS:
                scenario.expected[name] = node
            elif not expect.inherited:
                text = f"{quoted(name)} is not a fact of this kind. {suggestion(name, spec.FACTS)}"
                scenario.errors.append(Message(text, key=("expect", name)))
    if not spec.figures:
        return spec
    known = (*spec.FIGURES, *spec.ON_REQUEST, "all")
    if settings["figures"].inherited:
        return spec.model_copy(
            update={"figures": tuple(n for n in spec.figures if n in known) or None}
        )
    for index, name in enumerate(spec.figures):
        if name not in known:
            text = f"{quoted(name)} is not a figure of this kind. {suggestion(name, known)}"
            scenario.errors.append(Message(text, key=("figures", index)))
    return spec


def _check_companions(spec: Spec, settings: dict[str, Setting]) -> None:
    for group in spec.EXCLUSIVE:
        given = [key for key in settings if key in group]
        if len(given) > 1:
            raise Fault.on_key(
                given[1], f"{listed(given)} cannot stand together. Keep one of them."
            )
    if "count" in settings and "random" not in settings:
        raise Fault.on_key("count", "count goes with random. Add random, or remove count.")
