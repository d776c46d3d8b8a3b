"""Short digests of content."""

import hashlib
from pathlib import Path

from gen.core import limits


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_of(*things: object) -> str:
    return digest(repr(things).encode(errors="backslashreplace"))


def file_digest(path: Path, most_bytes: int = -1) -> str | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return digest(file.read(most_bytes))
    except (OSError, ValueError):
        return None


def source_digest(path: Path) -> str | None:
    """Reads no further than the limit: past it, the file is refused whatever it holds."""
    return file_digest(path, limits.FILE_BYTES + 1)
