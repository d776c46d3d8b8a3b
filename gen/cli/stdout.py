"""A standard output whose failures can be told from those of any other file."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from gen.cli.terminal import WRONG_CALL, tell


class CannotPrint(Exception):
    """Not an `OSError`, so that nothing on the way takes it for a fault of its own."""


class _Guarded:
    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._stream, name)
        return _Guarded(value) if name == "buffer" else value

    def write(self, data: Any) -> int:
        try:
            return self._stream.write(data)
        except OSError as error:
            raise CannotPrint(error.strerror) from error

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise CannotPrint(error.strerror) from error


@contextmanager
def guarded_stdout() -> Iterator[None]:
    """Whoever prints, and however late the buffer is emptied, a failure ends in exit status 2."""
    # Python gives None for a closed stdout. A file that is open only to read fails as it should.
    stream = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stdout = guarded = _Guarded(stream)
    try:
        try:
            yield
        finally:
            guarded.flush()
    except CannotPrint as failure:
        # A reader such as `head` has all that it wants.
        if not isinstance(failure.__cause__, BrokenPipeError):
            remedy = "Free some space, or send it elsewhere."
            with suppress(OSError):
                tell(f"gen: Cannot write to standard output: {failure}. {remedy}")
        with suppress(OSError):  # Python empties both buffers again on its way out
            for each in filter(None, (stream, sys.stderr)):
                os.dup2(os.open(os.devnull, os.O_WRONLY), each.fileno())
        sys.exit(WRONG_CALL)
    finally:
        sys.stdout = stream
