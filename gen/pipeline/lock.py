"""One build at a time in an output folder, where its file system can see to that."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gen.core.paths import STATE_FOLDER

_LOCK = f"{STATE_FOLDER}/lock"
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


@contextmanager
def locked(folder: Path, say: Callable[[str], None]) -> Iterator[None]:
    lock = FileLock(folder / _LOCK)
    try:
        _try_locking(folder / _LOCK)
        lock.acquire(timeout=0)
    except Timeout:
        say(f'Waiting for another build of "{folder}" to finish.')
        lock.acquire()
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        say(f'The file system of "{folder}" has no locks. Run only one build there at a time.')
    try:
        yield
    finally:
        lock.release()


def _try_locking(path: Path) -> None:
    """Raise the system's own error, which filelock may take for another build, and wait on."""
    if sys.platform != "win32":
        import fcntl

        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            with suppress(BlockingIOError, PermissionError):  # held, so locks work
                fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        finally:
            os.close(descriptor)
