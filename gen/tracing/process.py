"""Run an outside program within limits, and leave none of its processes behind."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil

from gen.core import limits

Limit = Literal["time", "memory", "output"]

_LOOK_EVERY = 0.05


@dataclass(frozen=True)
class Ended:
    status: int
    stdout: bytes
    stderr: bytes
    limit: Limit | None
    """The one at which it was stopped."""


def run(
    command: Sequence[str],
    folder: Path,
    seconds: float,
    stdin: bytes = b"",
    environment: Mapping[str, str] | None = None,
) -> Ended:
    """Its streams are files beside `folder`, since a full pipe would block it."""
    given, printed, errors = (folder.with_suffix(suffix) for suffix in (".in", ".out", ".err"))
    given.write_bytes(stdin)
    scratch = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
    with given.open("rb") as source, printed.open("wb") as out, errors.open("wb") as err:
        process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=source,
            stdout=out,
            stderr=err,
            env={**os.environ, **scratch, **(environment or {})},
            start_new_session=True,
        )
        family: set[psutil.Process] = set()
        try:
            limit = _watch(process, family, seconds, (printed, errors))
        finally:
            _kill(process, family)
    return Ended(process.returncode, _start_of(printed), _start_of(errors), limit)


def _watch(
    process: subprocess.Popen[bytes],
    family: set[psutil.Process],
    seconds: float,
    streams: Sequence[Path],
) -> Limit | None:
    deadline = time.monotonic() + seconds
    while not _ends_within(process, _LOOK_EVERY):
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family.update([parent, *parent.children(recursive=True)])
        if sum(map(_memory, family)) > limits.RUN_MEMORY:
            return "memory"
        if any(stream.stat().st_size > limits.RUN_OUTPUT for stream in streams):
            return "output"
        if time.monotonic() > deadline:
            return "time"
    return None


def _ends_within(process: subprocess.Popen[bytes], seconds: float) -> bool:
    """`wait` with a timeout sleeps ever longer, which would double the time of a short run."""
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.002)
    return process.returncode is not None


def _memory(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _kill(process: subprocess.Popen[bytes], family: set[psutil.Process]) -> None:
    if sys.platform != "win32":  # the group also holds those that were started a moment ago
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    process.kill()
    process.wait()


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.RUN_OUTPUT + 1)
