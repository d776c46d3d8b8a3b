"""Digests of everything that output depends on. Content counts; modification times never do."""

import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from gen.core import limits
from gen.core.paths import templates_folder

_LIBRARIES = (
    *("pillow", "matplotlib", "numpy", "fonttools", "jinja2", "markupsafe", "pyyaml"),
    *("pydantic", "python_pptx", "lxml"),
)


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


def code_digest() -> str:
    """gen's own code, and the versions of Python and of the libraries that draw."""
    package = Path(__file__).parent.parent
    return digest_of(
        _tree(package, package.rglob("*.py")), library_versions(), sys.version_info[:2]
    )


def templates_digest() -> str:
    folder = templates_folder()
    return _tree(folder, folder.iterdir())


def library_versions() -> list[str]:
    """From the names of their `.dist-info` folders: `importlib.metadata` is slow to import."""
    found: dict[str, str] = {}
    for entry in sys.path:
        try:
            names = sorted(os.listdir(entry or "."))  # noqa: PTH208 - names are all that is needed
        except OSError:
            continue
        for name in names:
            library = name.partition("-")[0].lower()
            if library in _LIBRARIES and name.endswith((".dist-info", ".egg-info")):
                found.setdefault(library, name)
    return sorted(found.values())


def _tree(folder: Path, paths: Iterable[Path]) -> str:
    return digest_of(sorted((p.relative_to(folder).as_posix(), file_digest(p)) for p in paths))
