"""Time whole processes, and word the rows of the table."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

GEN = [shutil.which("gen", path=Path(sys.executable).parent) or "gen"]

Command = list[str]


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float = 0
    megabytes: float = 0
    """Of the largest single process."""
    output: str = ""


def run(command: Command) -> Timing:
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        text = output.read()
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{text}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Timing(seconds, usage.ru_utime + usage.ru_stime, megabytes, text)


def cold_build(source: str, *options: str) -> Timing:
    shutil.rmtree("output", ignore_errors=True)
    return run([*GEN, "build", source, *options])


def medians(runs: int, *contenders: Callable[[], Timing]) -> list[Timing]:
    """They take turns, so that a busy moment on the machine hits them all alike."""
    rounds = [[contender() for contender in contenders] for _ in range(runs)]
    return [
        Timing(
            statistics.median(t.seconds for t in own),
            statistics.median(t.cpu_seconds for t in own),
            max(t.megabytes for t in own),
            own[0].output,
        )
        for own in zip(*rounds)
    ]


def row(work: str, ours: float, peer: str, theirs: float, result: str) -> str:
    return f"| {work} | {ours:.3f} s | {peer}: {theirs:.3f} s | {result} |"


def faster(work: str, ours: float, peer: str, theirs: float) -> str:
    return row(work, ours, peer, theirs, f"{theirs / ours:.1f}x as fast")


def slower(work: str, ours: float, peer: str, theirs: float) -> str:
    return row(work, ours, peer, theirs, f"{ours / theirs:.2f}x the time")
