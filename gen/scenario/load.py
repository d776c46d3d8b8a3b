"""Turn a course's files into drafts: one for each scenario, or for each unreadable file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from gen.contract.context import Setting, referenced_file
from gen.core import limits
from gen.core.faults import Fault, Level, Message, Stop
from gen.core.node import Node
from gen.core.text import read_text
from gen.scenario import documents, hints, ids
from gen.scenario.discover import PATTERN_SUFFIXES, SCENARIO_SUFFIXES, TEXT_SUFFIXES, SourceFile

_SOURCE_LINES, _SOURCE_CHARACTERS = 120, 8_000
_NOT_KEYS = 'A scenario is a set of keys, one "key: value" a line, such as "kind: magic".'


@dataclass
class Draft:
    """A scenario as written, not yet checked against its kind."""

    file: SourceFile
    source: str
    id: str
    line: int = 1
    settings: dict[str, Setting] = field(default_factory=dict)
    text: str = ""
    id_is_stable: bool = True
    faults: list[Message] = field(default_factory=list)

    def own_text(self, key: str) -> str:
        setting = self.settings.get(key)
        return setting.node.value if setting and isinstance(setting.node.value, str) else ""

    def message(self, level: Level, message: Message) -> Message:
        """Give a message its place: its own, its key's, or else the scenario's."""
        setting = self.settings.get(str(message.key[0])) if message.key else None
        if setting:
            return Message(
                message.text, setting.node.line_of(message.key[1:]), (), setting.source, level
            )
        return Message(
            message.text, message.line or self.line, (), message.source or self.source, level
        )


@dataclass
class Course:
    drafts: list[Draft]
    unused: list[SourceFile]
    referenced: set[Path]


def load(files: list[SourceFile], pattern_kind: str, grid_kind: str | None) -> Course:
    """`grid_kind` is `--kind`: the kind of every grid file."""
    drafts = {file: list(_drafts(file)) for file in files if file.is_a(SCENARIO_SUFFIXES)}
    _inherit([draft for written in drafts.values() for draft in written])  # `file` among the rest
    referenced = {
        path
        for written in drafts.values()
        for draft in written
        if "file" in draft.settings and (path := referenced_file(draft.settings["file"]))
    }
    # A broken scenario file may well be the user of the files beside it.
    any_unread = any(not draft.settings for written in drafts.values() for draft in written)
    implied: dict[SourceFile, Draft] = {}
    grid_ids = _grid_ids([file for file in files if grid_kind and file.is_a_grid])
    unused = []
    for file in files:
        if grid_kind and file in grid_ids:
            implied[file] = _implied(file, grid_kind, grid_ids[file])
        elif drafts.get(file) or file.path in referenced:
            continue
        elif file.is_a(PATTERN_SUFFIXES):
            implied[file] = _implied(file, pattern_kind, ids.default_id(file.name, True))
        elif not any_unread:
            unused.append(file)
    _inherit(list(implied.values()))
    drafts |= {file: [draft] for file, draft in implied.items()}
    ordered = [draft for file in files for draft in drafts.get(file, [])]
    if len(ordered) > limits.SCENARIOS:
        raise Stop(too_many(len(ordered)))
    return Course(ordered, unused, referenced)


def too_many(count: int) -> str:
    return (
        f"{count:,} scenarios or more are past the limit of {limits.SCENARIOS:,} in one build. "
        "Build a folder at a time."
    )


def _grid_ids(files: list[SourceFile]) -> dict[SourceFile, str]:
    """The extension tells ann.txt from ann.csv.

    A text file keeps its plain id beside the spreadsheet that it was saved from.
    """
    stems = Counter(file.path.with_suffix("") for file in files)
    text_stems = Counter(file.path.with_suffix("") for file in files if file.is_a(TEXT_SUFFIXES))
    found = {}
    for file in files:
        rivals = text_stems if file.is_a(TEXT_SUFFIXES) else stems
        found[file] = ids.default_id(file.name, rivals[file.path.with_suffix("")] > 1)
    return found


def _implied(file: SourceFile, kind: str, identifier: str) -> Draft:
    values = {"kind": kind, "file": file.path.name}
    settings = {
        key: Setting(Node(value, 1, style='"'), file.name, file.path.parent)
        for key, value in values.items()
    }
    return Draft(file, file.name, identifier, settings=settings)


def _drafts(file: SourceFile) -> Iterator[Draft]:
    source, folder = file.name, file.path.parent
    try:
        text = read_text(file.path)
        nodes, faults = documents.parse(text, file.is_a((".json",)))
    except Fault as fault:
        line = fault.messages[0].line or 1
        yield Draft(file, source, ids.default_id(source), line, faults=list(fault.messages))
        return
    is_list = len(nodes) > 1 or any(isinstance(node.value, list) for node in nodes)
    nodes = [item for n in nodes for item in (n.value if isinstance(n.value, list) else [n])]
    lines = text.split("\n")
    ends = [node.line for node in nodes[1:]] + [len(lines) + 1]
    for position, (node, end) in enumerate(zip(nodes, ends), 1):
        end = max(end, node.line + 1)
        draft = Draft(file, source, "", node.line, text=_excerpt(lines[node.line - 1 : end - 1]))
        start = node.line if position > 1 else 0
        draft.faults = [fault for fault in faults if start <= (fault.line or 0) < end]
        if isinstance(node.value, dict):
            draft.settings = {key: Setting(v, source, folder) for key, v in node.value.items()}
            draft.settings.pop("$schema", None)
        else:
            draft.faults.append(Message(_NOT_KEYS))
        _name(draft, str(position) if is_list else None)
        yield draft


def _name(draft: Draft, position: str | None) -> None:
    if chosen := draft.own_text("id"):
        flaw = ids.why_unsafe(chosen)
        if flaw is None:
            draft.id = chosen
            return
        node = draft.settings["id"].node
        if isinstance(node, documents.Escaped):
            draft.faults.append(hints.lost_backslash("id", node.typed))
        else:
            draft.faults.append(Message(flaw, key=("id",)))
    slug = ids.slug(draft.own_text("title"))
    draft.id = ids.default_id(draft.source, last=(slug or position) if position else "")
    draft.id_is_stable = bool(slug or not position)
    if not chosen and len(draft.id) > 100 and (flaw := ids.why_unsafe(draft.id)):
        draft.faults.append(Message(flaw))


def _excerpt(lines: list[str]) -> str:
    while lines and (lines[-1].strip() in ("", "---", "...") or lines[-1].startswith("#")):
        lines.pop()
    text = "\n".join(lines[:_SOURCE_LINES])[:_SOURCE_CHARACTERS]
    return text + "\n…" if len(lines) > _SOURCE_LINES or len(text) == _SOURCE_CHARACTERS else text


def _inherit(drafts: list[Draft]) -> None:
    """Add the keys of each `_defaults.yaml` above a draft. Validation drops what does not apply."""
    read = cache(_read_defaults)
    above = cache(SourceFile.defaults_files)
    for draft in drafts:
        if not draft.settings and draft.faults:
            continue
        for file in reversed(above(draft.file)):
            settings, faults = read(file)
            draft.settings = draft.settings | {
                key: setting for key, setting in settings.items() if key not in draft.settings
            }
            draft.faults += faults


def _read_defaults(file: SourceFile) -> tuple[dict[str, Setting], list[Message]]:
    settings: dict[str, Setting] = {}
    try:
        nodes, faults = documents.parse(read_text(file.path))
    except Fault as fault:
        nodes, faults = [], list(fault.messages)
    for node in nodes:
        if not isinstance(node.value, dict) or node is not nodes[0]:
            faults.append(
                Message('This file holds one set of keys, as in "index_base: 1".', node.line)
            )
            continue
        for key, value in node.value.items():
            if key == "id":
                text = "Each scenario needs an id of its own. Move id out of the defaults."
                faults.append(Message(text, value.key_line))
            else:
                settings[key] = Setting(value, file.name, file.path.parent, inherited=True)
    return settings, [Message(f.text, f.line or 1, source=file.name) for f in faults]
