"""What the report needs to save a figure when it has been opened from disk.

There Chromium ignores a link's `download` and lets a page read no file, but it does run scripts.
So a script holds a copy of each figure, and the page loads it only when one is to be saved.
"""

import base64
import json
from collections.abc import Callable, Sequence

from gen.core.paths import STATE_FOLDER
from gen.core.result import Result

COPIES = f"{STATE_FOLDER}/downloads.js"
# The script is written at every build. A figure that it has no room for opens in a new tab.
MOST_FILES, MOST_BYTES = 1_000, 24_000_000


def download_name(result: Result, name: str) -> str:
    return result.path(name).replace("/", "-")


def copies_script(results: Sequence[Result], read: Callable[[str], bytes]) -> bytes:
    """Stills come first, so that one long series cannot crowd them out."""
    figures = [(result, figure) for result in results for figure in result.outcome.figures]
    figures.sort(key=lambda pair: pair[1].is_series)
    paths = [result.path(name) for result, figure in figures for name in figure.files]
    copies, size = [], 0
    for path in paths[:MOST_FILES]:
        data = read(path)
        size += len(data)
        if size > MOST_BYTES:
            break
        # Base 64 needs no escapes, and `json` is slow to find that out.
        copies += [b", ", json.dumps(path).encode(), b': "', base64.b64encode(data), b'"']
    return b"".join([b"document.currentScript.copies = {", *copies[1:], b"};\n"])
