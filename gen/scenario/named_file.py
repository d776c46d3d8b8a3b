"""The file that a scenario's key `file` names. Its kind gets only what the file holds."""

import os
from dataclasses import replace
from pathlib import Path

from gen.contract.fields import Source
from gen.core.faults import Fault
from gen.core.paths import absolute, source_name
from gen.core.text import decode, read_bytes
from gen.core.words import quoted, suggestion
from gen.grids import sheets
from gen.scenario.scenario import Scenario


def named_path(scenario: Scenario) -> Path | None:
    name = scenario.text_of("file")
    if not name or "\0" in name:
        return None
    return absolute(scenario.file_of("file").path.parent / name.replace("\\", "/"))


def read_named(scenario: Scenario) -> list[Source]:
    """Its text, or that of each of its sheets."""
    path = named_path(scenario)
    if path is None or not os.path.lexists(path):
        typed = quoted(scenario.values["file"])
        raise Fault.on_key("file", f"There is no file {typed}. {_where_else(path)}")
    source = Source("", file=source_name(path, scenario.file.root), suffix=path.suffix.lower())
    try:
        data = read_bytes(path)
        found = sheets.read(data) if data.startswith(sheets.SIGNATURES) else {"": decode(data)}
    except Fault as fault:
        raise Fault(*map(source.pinned, fault.messages)) from fault
    return [replace(source, content=text, sheet=name) for name, text in found.items()] or [source]


def _where_else(path: Path | None) -> str:
    try:
        remedy = suggestion(path.name, sorted(os.listdir(path.parent))) if path else ""  # noqa: PTH208
    except OSError:
        remedy = ""
    return remedy if remedy.endswith("?") else "Give its path from the scenario file's folder."
