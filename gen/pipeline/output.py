"""The only code that changes an output folder.

Each file is replaced atomically, and named in a journal first, so that a build killed at any
moment leaves nothing that the next one cannot account for.
"""

import errno
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from gen.core.faults import Stop
from gen.core.paths import MANIFEST, STATE_FOLDER
from gen.pipeline.digests import digest, file_digest
from gen.pipeline.lock import locked
from gen.pipeline.manifest import JOURNAL, Entry, Manifest, read_manifest

_SCRATCH = f"{STATE_FOLDER}/writing"


class OutputFolder:
    def __init__(self, path: Path, command: str, overwrite: bool) -> None:
        self.path, self.real_path = path, path.resolve()
        self.old = read_manifest(path)
        if self.old.command not in ("", command):
            raise Stop(
                f'"{path}" holds the output of gen {self.old.command}. '
                f"Give gen {command} a folder of its own with -o."
            )
        self.command = command
        self._files: dict[str, str] = {}
        self.owned = {*self.old.files, *self._journalled()}
        # With a damaged manifest the folder is gen's all the same; only the list is lost.
        self.may_overwrite = overwrite or self.old.damaged

    def write(self, name: str, data: bytes) -> None:
        """An unchanged file is left alone, so that synced folders and git stay quiet."""
        target, content = self.path / name, digest(data)
        if not self._is_inside(name):
            raise Stop(f'"{target.parent}" is a link out of the output folder. Remove the link.')
        unchanged = file_digest(target) == content
        if not unchanged:
            self.claim([name])
        if name not in self.owned:
            with (self.path / JOURNAL).open("a", encoding="ascii") as journal:
                journal.write(f"\n{json.dumps(name)}")
            self.owned.add(name)
        if not unchanged:
            write_atomically(target, data, self.path / _SCRATCH)
        self._files[name] = content

    def claim(self, names: Iterable[str]) -> None:
        """Stop before overwriting anything of somebody else's."""
        for name in names:
            is_ours = self.may_overwrite or name in self.owned or name.startswith(STATE_FOLDER)
            if not is_ours and os.path.lexists(self.path / name):
                raise Stop(
                    f'"{self.path / name}" is in the way, and gen has no record of writing it. '
                    "Move it, or choose another folder with -o. To replace it, as after deleting "
                    f"{STATE_FOLDER}/, give --overwrite."
                )

    def is_intact(self, name: str) -> bool:
        return name in self.old.files and file_digest(self.path / name) == self.old.files[name]

    def keep(self, names: Iterable[str]) -> None:
        self._files |= {name: self.old.files[name] for name in names if name in self.old.files}

    def read(self, name: str) -> bytes:
        return (self.path / name).read_bytes()

    def remove(self, names: Iterable[str]) -> None:
        """Delete files that gen wrote, and the folders that this leaves empty."""
        for name in filter(self._is_inside, sorted(self.owned.intersection(names))):
            target = self.path / name
            if target.is_file() or target.is_symlink():
                target.unlink()
            with suppress(OSError):
                for folder in Path(name).parents[:-1]:
                    if (self.path / folder).exists():
                        (self.path / folder).rmdir()

    def commit(self, scenarios: dict[str, Entry], last_build: dict[str, Any] | None) -> None:
        """Delete what was neither written nor kept, and record the rest."""
        self.remove(self.owned - self._files.keys())
        record = Manifest(self.command, self._files, scenarios, last_build).to_bytes()
        if file_digest(self.path / MANIFEST) != digest(record):
            write_atomically(self.path / MANIFEST, record, self.path / _SCRATCH)
        for leftover in (JOURNAL, _SCRATCH):
            (self.path / leftover).unlink(missing_ok=True)

    def _is_inside(self, name: str) -> bool:
        if "\0" in name or ".." in Path(name).parts:
            return False
        return Path(os.path.realpath((self.path / name).parent)).is_relative_to(self.real_path)

    def _journalled(self) -> Iterator[str]:
        with suppress(FileNotFoundError):
            for line in (self.path / JOURNAL).read_bytes().splitlines():
                with suppress(ValueError):  # a line that a kill or a full disk cut short
                    yield str(json.loads(line))


@contextmanager
def open_output(
    path: Path, command: str, overwrite: bool, say: Callable[[str], None]
) -> Iterator[OutputFolder]:
    """The folder, locked against other builds. Any failure to write becomes a `Stop`."""
    try:
        (path / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
        with locked(path, say):
            yield OutputFolder(path, command, overwrite)
    except OSError as error:
        raise cannot_write(error, path) from error


def write_atomically(target: Path, data: bytes, scratch: Path) -> None:
    scratch.unlink(missing_ok=True)
    try:
        scratch.write_bytes(data)
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def create(path: Path, data: bytes) -> bool:
    """Write a new file outside any output folder. False if there is one already."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(path):
            return False
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        raise cannot_write(error, path) from error
    return True


def cannot_write(error: OSError, path: Path) -> Stop:
    remedy = "Check the permissions, close any program that has it open, or choose another place"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        remedy = "Free some space and run this again"
    elif error.errno in (errno.ENOTDIR, errno.EEXIST, errno.EISDIR):
        remedy = "A file stands where a folder must go, or the reverse: move it"
    name = error.filename2 or error.filename or path
    return Stop(f'Cannot write "{name}": {error.strerror}. {remedy}.')
