"""What a language's module provides, and what it may build on.

Its `build(program, folder)` writes the code, with calls to a recorder added, into an empty folder,
and compiles it. It raises `Fault`, on lines of the code, if the code does not compile.
"""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gen.core import limits
from gen.core.faults import Fault
from gen.tracing import process
from gen.tracing.recording import Site


@dataclass(frozen=True)
class Build:
    command: Sequence[str]
    """Runs the code once, in another folder. See `recorder.py` for what its environment holds."""
    sites: list[Site]
    environment: Mapping[str, str] = field(default_factory=dict)
    blamed: Mapping[int, int] = field(default_factory=dict)
    """For a throw on one of these lines, the line that the untouched program would name."""
    unseen: Sequence[int] = ()
    """Lines with a subscript that could not be recorded without changing what it does."""


def installed(name: str, remedy: str) -> str:
    """The path of a compiler."""
    path = shutil.which(name)
    if path is None:
        raise Fault.on_key("language", f'This code needs "{name}", which is not on PATH. {remedy}')
    return path


def compile_with(command: Sequence[str], folder: Path) -> tuple[bool, str]:
    """Whether the compiler succeeded, and what it said."""
    ended = process.run(command, folder, limits.COMPILE_SECONDS)
    if ended.limit in ("time", "memory"):
        raise Fault.on_line(None, f"The compiler ran out of {ended.limit}. Shorten the code.")
    return ended.status == 0, (ended.stdout + ended.stderr).decode(errors="replace")
