"""Rebuild whenever a source is saved."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles

from gen.build.options import Request
from gen.core.faults import Stop
from gen.core.paths import absolute
from gen.scenario.discover import DEFAULTS_NAMES, discover

_TICK_MS = 100


def watch(request: Request, rebuild: Callable[[], Sequence[Path]]) -> None:
    """Call `rebuild` now and after each change, until Ctrl-C. It returns the files it used."""
    output, sources = absolute(request.output), [absolute(path) for path in request.sources]
    referenced: Sequence[Path] = ()

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if path in referenced or path.name in DEFAULTS_NAMES:
            return True
        return any(
            path.is_relative_to(source)
            and not any(part.startswith(".") for part in path.relative_to(source).parts)
            and not (path.is_relative_to(output) and output.is_relative_to(source))
            for source in sources
        )

    while True:
        folders, is_first_tick = _folders(sources, output, referenced), True
        # The first build waits for a tick: by then the watch is in place, and misses no save.
        for changes in watchfiles.watch(
            *folders,
            watch_filter=matters,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if changes or is_first_tick:
                referenced, is_first_tick = rebuild(), False
                if _folders(sources, output, referenced) != folders:
                    break


def _folders(sources: Sequence[Path], output: Path, referenced: Sequence[Path]) -> set[Path]:
    """Folders, since editors save by replacing a file, which ends a watch on the file itself."""
    folders = {path if path.is_dir() else path.parent for path in (*sources, *referenced)}
    with suppress(Stop):
        folders |= {file.root for file in discover(sources, output)}  # for `_defaults.yaml`
    existing = {next(f for f in (folder, *folder.parents) if f.is_dir()) for folder in folders}
    return {folder for folder in existing if existing.isdisjoint(folder.parents)}
