"""`gen init`: commented scenarios of every kind, to copy from."""

from pathlib import Path

from gen.kinds.registry import KINDS, starter
from gen.pipeline.output import create


def write_starters(folder: Path) -> dict[Path, bool]:
    """Each starter's path, and whether it was written: a file that is there already is kept."""
    paths = {name: folder / f"{name}.yaml" for name in sorted(KINDS)}
    return {path: create(path, starter(name).read_bytes()) for name, path in paths.items()}
