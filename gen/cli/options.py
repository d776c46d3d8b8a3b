"""The options that several commands have."""

from pathlib import Path
from typing import Annotated

import typer

from gen.core.faults import Stop
from gen.core.paths import LMS_FILES
from gen.core.words import quoted

Sources = Annotated[
    list[Path] | None,
    typer.Argument(metavar="SOURCE", help="Files or folders. [default: scenarios]"),
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")]
Title = Annotated[str, typer.Option(metavar="TEXT", help="The heading of the pages.")]
KindOfFiles = Annotated[
    str | None,
    typer.Option(
        "--kind",
        metavar="KIND",
        help="Make a scenario of this kind from each file named, and from each text, CSV and "
        "spreadsheet file in a folder.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help="Processes to draw with. [default: all cores]"
    ),
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Write over files that gen did not write.")
]


Run = Annotated[
    bool, typer.Option("--run", help="Run the code of traces, on this machine and with no sandbox.")
]


def lms_names(typed: str | None) -> list[str]:
    if typed is None:
        return []
    names = typed.lower().replace(",", " ").split() or [""]
    if unknown := [name for name in names if name not in LMS_FILES]:
        raise Stop(f"--lms cannot be {quoted(unknown[0])}. Use canvas, moodle or canvas,moodle.")
    return list(dict.fromkeys(names))


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)
