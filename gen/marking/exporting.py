"""Put a suite and its test file in a folder, without losing anybody's edits."""

from collections.abc import Callable
from pathlib import Path

from gen.core.faults import Stop
from gen.marking.styles import TestFile
from gen.marking.suite import CASES, Suite
from gen.pipeline.digests import digest, file_digest
from gen.pipeline.output import OutputFolder, open_output


def export(
    suite: Suite, test_file: TestFile, path: Path, overwrite: bool, say: Callable[[str], None]
) -> None:
    files = {CASES: suite.text().encode(), test_file.name: test_file.text(suite).encode("ascii")}
    with open_output(path, "tests", overwrite, say) as folder:
        changing = [name for name in files if file_digest(path / name) != digest(files[name])]
        folder.claim(changing)
        for name in changing:
            if _is_edited(folder, name) and not overwrite:
                raise Stop(
                    f'"{path / name}" has been edited since gen wrote it. Choose another folder '
                    "with -o, or give --overwrite to lose the edits. --call can put your call back."
                )
        for name in sorted(folder.owned - files.keys()):
            if CASES not in changing:  # the same cases in another style
                _leave(folder, name)
            elif _is_edited(folder, name) and not overwrite:
                _leave(folder, name)
                say(
                    f'Kept "{path / name}", which has been edited. It does not fit the new {CASES}.'
                )
        for name, content in files.items():
            folder.write(name, content)
        folder.commit({}, None)


def _is_edited(folder: OutputFolder, name: str) -> bool:
    return (folder.path / name).exists() and not folder.is_intact(name)


def _leave(folder: OutputFolder, name: str) -> None:
    folder.keep([name])
    folder.owned.discard(name)  # one that only a killed run recorded cannot be kept, only disowned
