"""One finished build, as it is served. Nothing that is added to its page goes to disk."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from gen.core.paths import REPORT, STATE_FOLDER, templates_folder
from gen.pipeline.digests import digest
from gen.pipeline.manifest import read_manifest
from gen.report.templating import render

# Users' text cannot match either, since its "<" is escaped.
_PICTURE = re.compile(r'<img src="(?!data:)([^"]*)')
_REPORT_SCRIPT = "<script data-report>"
_LIVE_JOBS = ("patch", "state", "place", "swap", "news")


@dataclass(frozen=True)
class Edition:
    name: str
    """The same for the same page and pictures, whichever server made it."""
    page: bytes
    files: dict[str, str]
    """All that may be served, with their digests."""


def empty_edition() -> Edition:
    """For as long as no build has finished."""
    return _with_live_script(render("live-empty.html.j2"), "</body>", {})


def read_edition(folder: Path) -> Edition | None:
    """None unless the folder holds a build's manifest, and the report that it lists."""
    manifest = read_manifest(folder)
    files = {n: own for n, own in manifest.files.items() if not n.startswith(f"{STATE_FOLDER}/")}
    report = read_listed(folder, REPORT, files) if manifest.command == "build" else None
    if report is None:
        return None

    def versioned(picture: re.Match[str]) -> str:
        """A changed picture gets another address, so no cache can have it."""
        return f"{picture[0]}?v={files.get(unquote(picture[1]), '')}"

    return _with_live_script(_PICTURE.sub(versioned, report.decode()), _REPORT_SCRIPT, files)


def read_listed(folder: Path, name: str, files: dict[str, str]) -> bytes | None:
    """None if the file is not as listed, or is reached by a link that leaves the folder."""
    try:
        path = Path(os.path.realpath(folder / name))
        if not (path.is_relative_to(os.path.realpath(folder)) and path.is_file()):
            return None
        data = path.read_bytes()
    except (OSError, ValueError):
        return None
    return data if digest(data) == files.get(name) else None


def _with_live_script(page: str, before: str, files: dict[str, str]) -> Edition:
    """It runs before the report's own script, to see the page as it was served."""
    folder, name = templates_folder(), digest(page.encode())
    scripts = [folder / f"live-{job}.js" for job in _LIVE_JOBS] + [folder / "live.js"]
    script = "\n".join(path.read_text("utf-8") for path in scripts)
    style = (folder / "live.css").read_text("utf-8")
    addition = (
        f'<style>\n{style}</style>\n<script data-edition="{name}">\n"use strict";\n{script}'
        "</script>\n"
    )
    start, mark, end = page.rpartition(before)
    return Edition(name, f"{start}{addition}{mark}{end}".encode(), files)
