"""`gen init`: commented scenarios of every kind, to copy from."""

from pathlib import Path

from gen.core.paths import templates_folder
from gen.pipeline.output import create


def write_starters(folder: Path) -> dict[Path, bool]:
    """Each starter's path, and whether it was written: a file that is there already is kept."""
    starters = sorted((templates_folder() / "starters").glob("*.yaml"))
    return {folder / path.name: create(folder / path.name, path.read_bytes()) for path in starters}
