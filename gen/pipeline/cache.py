"""Outcomes kept between builds, by the key of the job that made them."""

from dataclasses import asdict, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from gen.core import jsontext
from gen.core.result import Outcome
from gen.pipeline.manifest import CACHE
from gen.pipeline.output import OutputFolder


class Cache:
    """A key covers gen's own code, so no other release ever reads these records."""

    def __init__(self, folder: OutputFolder) -> None:
        self.folder = folder
        intact = folder.is_intact(CACHE)
        self.records: dict[str, Any] = jsontext.loads(folder.read(CACHE)) if intact else {}

    def get(self, key: str) -> Outcome | None:
        return _adapter().validate_python(self.records[key]) if key in self.records else None

    def put(self, key: str, outcome: Outcome) -> None:
        # `asdict` would copy the facts, which may hold a million cells.
        self.records[key] = asdict(replace(outcome, facts={}, tables=())) | {
            "facts": outcome.facts,
            "tables": [vars(table) for table in outcome.tables],
        }

    def save(self) -> None:
        """Keep the records that the new manifest still points to."""
        keys = sorted(
            {entry.key for entry in self.folder.new.scenarios.values()} & self.records.keys()
        )
        self.folder.write(
            CACHE, jsontext.dumps({key: self.records[key] for key in keys}, 1).encode()
        )


@cache
def _adapter() -> TypeAdapter[Outcome]:
    return TypeAdapter(Outcome)
