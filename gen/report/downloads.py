"""What the report needs to save a figure when it has been opened from disk.

There Chromium ignores a link's `download` and lets a page read no file, but it does run scripts.
So scripts hold a copy of each figure, and the page loads one only when a figure is to be saved.
There is a script for each source file, so that an edit rewrites little, and one that lists them.
"""

import base64
import json
from collections.abc import Callable, Iterable, Mapping, Sequence

from gen.core.paths import STATE_FOLDER
from gen.core.result import Result

COPIES = f"{STATE_FOLDER}/downloads.js"
# A figure that there is no room for opens in a new tab.
MOST_FILES, MOST_BYTES = 1_000, 24_000_000


def download_name(result: Result, name: str) -> str:
    return result.path(name).replace("/", "-")


def to_copy(results: Sequence[Result], size_of: Callable[[str], int]) -> list[list[str]]:
    """Each script's paths. Stills come first, so that one long series cannot crowd them out."""
    figures = [(result, figure) for result in results for figure in result.outcome.figures]
    figures.sort(key=lambda pair: pair[1].is_series)
    files = [(each.source, each.path(name)) for each, figure in figures for name in figure.files]
    by_source: dict[str, list[str]] = {}
    size = 0
    for source, path in files[:MOST_FILES]:
        size += size_of(path)
        if size > MOST_BYTES:
            break
        by_source.setdefault(source, []).append(path)
    return list(by_source.values())


def copies_script(paths: Iterable[str], read: Callable[[str], bytes]) -> bytes:
    # Base 64 needs no escapes, and `json` is slow to find that out.
    return _script({path: b'"%b"' % base64.b64encode(read(path)) for path in paths})


def list_script(scripts: Mapping[str, str]) -> bytes:
    """`scripts` names the one that holds each path."""
    return _script({path: json.dumps(script).encode() for path, script in scripts.items()})


def _script(values: Mapping[str, bytes]) -> bytes:
    pairs = [b"%b: %b" % (json.dumps(path).encode(), value) for path, value in values.items()]
    return b"document.currentScript.copies = {%b};\n" % b", ".join(pairs)
