"""What a kind's keys may ask of their scenario: its grids, its file and its random cases."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from gen.contract.typed import line_in, plain_grid
from gen.core.faults import Fault, Message
from gen.core.node import Node
from gen.core.paths import absolute, source_name
from gen.core.randomness import Dealer
from gen.core.text import decode, read_bytes
from gen.core.words import quoted, suggestion
from gen.grids import Grid, GridReader, sheets

T = TypeVar("T")


@dataclass(frozen=True)
class Case:
    """One problem to solve. Its `repr` is its identity in the cache, so it must tell all."""

    problem: object
    title: str = ""
    """For a scenario that has none of its own."""
    provenance: tuple[str, ...] = ()
    errors: tuple[Message, ...] = ()
    """In place of a problem, for one grid among several."""


@dataclass(frozen=True)
class Source:
    """Text or lists that hold grids, and where they were written."""

    content: str | list[Any]
    name: str
    node: Node | None = None
    """If they were typed in a scenario."""
    suffix: str | None = None
    sheet: str = ""

    def pinned(self, message: Message) -> Message:
        if message.key or message.source:
            return message
        line = line_in(self.node, message.line or 1) if self.node else message.line or 1
        sheet = f"In the sheet {quoted(self.sheet)}: " if self.sheet else ""
        return Message(sheet + message.text, line, source=self.name)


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
    warnings: list[Message] = field(default_factory=list)

    def is_own(self, key: str) -> bool:
        """Whether the scenario sets the key itself, rather than through `_defaults.yaml`."""
        return key in self.settings and not self.settings[key].inherited

    @property
    def file(self) -> Path | None:
        setting = self.settings.get("file")
        return referenced_file(setting) if setting else None

    def sources(self, key: str) -> list[Source]:
        """What is typed under `key`; or else the text of `file`, or of each of its sheets."""
        if key in self.settings:
            return [self.typed(key, self.settings[key].node)]
        path = self.file
        assert path is not None
        if not os.path.lexists(path):
            typed = self.settings["file"].node.value
            raise Fault.on_key("file", f"There is no file {quoted(typed)}. {_where_else(path)}")
        source = Source("", source_name(path, self.root), suffix=path.suffix.lower())
        with self.about(source):
            data = read_bytes(path)
            if not data.startswith(sheets.SIGNATURES):
                return [replace(source, content=decode(data))]
            found = sheets.read(data)
        return [replace(source, content=text, sheet=name) for name, text in found.items()] or [
            source
        ]

    def typed(self, key: str, node: Node) -> Source:
        name = self.settings[key].source
        try:
            return Source(plain_grid(node), name, node=node)
        except Fault as fault:
            raise Fault(*(replace(message, source=name) for message in fault.messages)) from fault

    @contextmanager
    def about(self, source: Source) -> Iterator[list[Message]]:
        """Pin faults, and the warnings put in the list, on their lines of this source."""
        warnings: list[Message] = []
        try:
            yield warnings
        except Fault as fault:
            raise Fault(*map(source.pinned, fault.messages)) from fault
        finally:
            self.warnings += map(source.pinned, dict.fromkeys(warnings))

    def grids(self, source: Source, reader: GridReader[T]) -> list[Grid[T] | Fault]:
        with self.about(source) as warnings:
            grids = reader.read(source.content, warnings, source.suffix, bool(source.sheet))
        return [
            Fault(*map(source.pinned, grid.messages)) if isinstance(grid, Fault) else grid
            for grid in grids
        ]

    def grid_cases(
        self, sources: list[Source], reader: GridReader[T], pose: Callable[[Grid[T]], Case]
    ) -> list[Case]:
        """A case for each grid. One that cannot be read or posed is in error alone."""
        cases = []
        for source in sources:
            for grid in self.grids(source, reader):
                try:
                    if isinstance(grid, Fault):
                        raise grid
                    cases.append(pose(grid))
                except Fault as fault:
                    cases.append(Case(None, errors=fault.messages))
        if not cases:
            raise Fault.on_key("file", "No sheet of this file holds a grid. Put one in.")
        if len(cases) == 1 and cases[0].errors:
            raise Fault(*cases[0].errors)
        return cases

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
