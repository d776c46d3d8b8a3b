"""What a kind's keys may ask of their scenario: its grids, its file and its random cases."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from gen.core.chance import Dealer
from gen.core.faults import Fault, Remark
from gen.core.grid import GridReader
from gen.core.node import Node
from gen.core.paths import absolute, source_name
from gen.core.text import read_text
from gen.core.words import quoted, suggestion

T = TypeVar("T")


@dataclass(frozen=True)
class Case:
    """One problem to solve. Its `repr` is its identity in the cache, so it must tell all."""

    problem: object
    title: str = ""
    """For a scenario that has none of its own."""
    provenance: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setting:
    """A key's value, and the file that gives it."""

    node: Node
    source: str
    folder: Path
    inherited: bool = False


@dataclass(frozen=True)
class Edition:
    """Which of the random cases are meant: `gen build` is version 0 of seed 0."""

    seed: int = 0
    version: int = 0


@dataclass
class Reading:
    settings: dict[str, Setting]
    root: Path
    stable_id: str | None
    """The scenario's id, unless that is only its position in a list."""
    edition: Edition
    warnings: list[Remark] = field(default_factory=list)

    def is_own(self, key: str) -> bool:
        """Whether the scenario sets the key itself, rather than through `_defaults.yaml`."""
        return key in self.settings and not self.settings[key].inherited

    @property
    def file(self) -> Path | None:
        setting = self.settings.get("file")
        return referenced_file(setting) if setting else None

    def file_text(self) -> str:
        path = self.file
        assert path is not None
        if not os.path.lexists(path):
            typed = self.settings["file"].node.value
            raise Fault.on_key("file", f"There is no file {quoted(typed)}. {_where_else(path)}")
        with self.about("file"):
            return read_text(path)

    @contextmanager
    def about(self, key: str) -> Iterator[list[Remark]]:
        """Pin faults, and the warnings put in the list, on the file that holds this key's data."""
        path = self.file if key == "file" else None
        source = source_name(path, self.root) if path else self.settings[key].source

        def pinned(remark: Remark) -> Remark:
            if remark.key or remark.source:
                return remark
            if path is None and remark.line is None:
                return replace(remark, key=(key,))
            return replace(remark, source=source, line=remark.line or 1)

        warnings: list[Remark] = []
        try:
            yield warnings
        except Fault as fault:
            raise Fault(*map(pinned, fault.remarks)) from fault
        finally:
            self.warnings += map(pinned, warnings)

    def grids(self, key: str, reader: GridReader[T]) -> list[list[list[T]]]:
        """The grids typed under `key`, or else those in `file`."""
        key = key if key in self.settings else "file"
        source = Node(self.file_text(), 1, style="|") if key == "file" else self.settings[key].node
        with self.about(key) as warnings:
            return reader.read(source, warnings)

    def random_cases(self, dealer: Dealer[T], seed: int | None, count: int | None) -> list[Case]:
        """Fixed by `seed`, or else new in each version."""
        if seed is not None:
            draws = dealer.deal(count or 1, (seed,), 0, seed)
        elif self.stable_id is not None:
            story = (self.edition.seed, self.stable_id)
            draws = dealer.deal(count or 1, story, self.edition.version)
        else:
            raise Fault.on_key(
                "random",
                "A random scenario in a list needs an id or a title, or it would change "
                "whenever the list does. Give it one, or a seed.",
            )
        cases = []
        for draw in draws:
            want = f", want {draw.want}" if draw.want else ""
            cases.append(Case(draw.case, provenance=(f"Random: seed {draw.seed}{want}.",)))
        return cases


def referenced_file(setting: Setting) -> Path | None:
    name = setting.node.value
    if not isinstance(name, str) or not name or "\0" in name:
        return None
    return absolute(setting.folder / name.replace("\\", "/"))


def _where_else(path: Path) -> str:
    try:
        remedy = suggestion(path.name, sorted(entry.name for entry in path.parent.iterdir()))
    except OSError:
        remedy = ""
    return remedy if remedy.endswith("?") else "Give its path from the scenario file's folder."
