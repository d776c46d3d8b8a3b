"""Tell that a build has nothing to do, without loading a scenario or importing a heavy library."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gen.core.faults import Message
from gen.core.paths import absolute, source_name
from gen.pipeline.digests import (
    code_digest,
    digest_of,
    file_digest,
    source_digest,
    templates_digest,
)
from gen.pipeline.manifest import JOURNAL, read_manifest
from gen.pipeline.options import Request, Summary
from gen.scenario.discover import SourceFile, with_defaults


def inputs_digest(request: Request, files: Sequence[SourceFile]) -> str:
    """All that decides a build's output, but for the files that scenarios name."""
    output = absolute(request.output)
    sources = [
        (
            source_name(file.path, output),
            file.name,
            file.is_read(request.kind) and source_digest(file.path),
        )
        for file in with_defaults(files)
    ]
    given = [source_name(absolute(source), output) for source in request.sources]
    return digest_of(given, sources, request.look, request.kind, code_digest(), templates_digest())


def referenced_digests(paths: Iterable[Path], output: Path) -> dict[str, str | None]:
    """Take these before the files are read: a save in between then only costs a rebuild."""
    return {source_name(path, absolute(output)): source_digest(path) for path in sorted(paths)}


def receipt(
    inputs: str, referenced: dict[str, str | None], summary: Summary, output: Path
) -> dict[str, Any]:
    output = absolute(output)
    return {
        "inputs": inputs,
        "referenced": referenced,
        "counts": [summary.scenarios, summary.failed, summary.in_error],
        "notices": [
            [n.level, n.text, source_name(Path(str(n.source)), output), n.line]
            for n in summary.messages
        ],
    }


def summary_if_unchanged(inputs: str, request: Request) -> Summary | None:
    """The last build's summary, if its inputs and every file that it wrote are as they were."""
    output = request.output
    manifest = read_manifest(output)
    last = manifest.receipt
    if not last or last.get("inputs") != inputs or (output / JOURNAL).exists():
        return None
    referenced = {absolute(output / name): content for name, content in last["referenced"].items()}
    request.will_read(referenced)
    if any(source_digest(path) != content for path, content in referenced.items()):
        return None
    if any(file_digest(output / name) != content for name, content in manifest.files.items()):
        return None
    scenarios, failed, in_error = last["counts"]
    notices = [
        Message(b, line, (), str(absolute(output / name)), a)
        for a, b, name, line in last["notices"]
    ]
    return Summary(scenarios, failed, in_error, notices)
