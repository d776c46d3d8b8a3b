"""Run programs and their twins with the real tools, and with nothing of gen's."""

import re
import subprocess
import sys
from typing import NamedTuple


class Outcome(NamedTuple):
    printed: str
    throws: str | None = None
    line: int | None = None


def _run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)


def _compile(folder, *command):
    done = _run(folder, *command)
    assert done.returncode == 0, done.stdout + done.stderr


def java(folder, names):
    _compile(folder, "javac", "-encoding", "UTF-8", *(f"{name}.java" for name in names))
    for name in names:
        done = _run(folder, "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", ".", name)
        printed, error = done.stdout, done.stderr
        thrown = re.search(rf'"main" [\w.]+\.(\w+).*?\({name}\.java:(\d+)\)', error, re.DOTALL)
        yield Outcome(printed, thrown[1], int(thrown[2])) if done.returncode else Outcome(printed)


def python(folder, names):
    for name in names:
        done = _run(folder, sys.executable, "-I", "-S", f"{name}.py")
        if done.returncode:
            assert "Traceback" in done.stderr, done.stderr  # or else it did not compile
            line = re.findall(r'\.py", line (\d+)', done.stderr)[-1]
            yield Outcome(done.stdout, done.stderr.splitlines()[-1].split(":")[0], int(line))
        else:
            yield Outcome(done.stdout)


def pascal(folder, names):
    for name in names:
        _compile(folder, "fpc", "-Cr", "-gl", "-v0", f"{name}.pas")
        done = _run(folder, folder / name)
        printed, _, error = (done.stdout + done.stderr).partition("Runtime error ")
        if done.returncode:
            line = re.search(rf"line (\d+) of {name}\.pas", error)
            yield Outcome(printed, f"Runtime error {done.returncode}", line and int(line[1]))
        else:
            yield Outcome(printed)
