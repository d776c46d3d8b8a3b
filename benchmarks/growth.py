"""What more of the same costs: vectors beside pixels, a longer deck, and more versions."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from timing import GEN, Timing, cold_build, medians, run, slower


def growth_rows(runs: int) -> Iterator[str]:
    yield _vectors(runs)
    yield _deck(runs)
    yield _versions(runs)


def _vectors(runs: int) -> str:
    Path("nine.yaml").write_text("kind: magic\ngenerate: 9\n")
    both, plain = medians(
        runs,
        lambda: cold_build("nine.yaml", "--format", "svg,pdf"),
        lambda: cold_build("nine.yaml"),
    )
    work = "`generate: 9` with SVG and PDF, CPU time"
    return slower(work, both.cpu_seconds, "without", plain.cpu_seconds)


def _deck(runs: int) -> str:
    keys = {"kind": "life", "random": {"seed": 1}, "rows": 30, "cols": 40, "edges": "wrap"}

    def build(slides: int, *options: str) -> Timing:
        return run([*GEN, "build", f"deck-{slides}.json", "-o", f"deck-{slides}", *options])

    def deck(slides: int) -> Timing:
        build(slides)  # draws the frames, or takes the last deck away
        timing = build(slides, "--pptx")
        assert "Nothing to draw" in timing.output, timing.output
        return timing

    for slides in (100, 1000):
        own = {"generations": slides - 1, "show": {"to": slides - 1}, "figures": "generation"}
        Path(f"deck-{slides}.json").write_text(json.dumps(keys | own))
    many, few = medians(runs, lambda: deck(1000), lambda: deck(100))
    return slower("A deck of 1,000 cached slides", many.seconds, "100", few.seconds)


def _versions(runs: int) -> str:
    Path("soups.yaml").write_text("kind: life\nrandom: {}\nrows: 6\ncols: 6\ncount: 10\n")

    def exam(versions: int) -> Timing:
        shutil.rmtree("worksheets", ignore_errors=True)
        return run([*GEN, "worksheet", "soups.yaml", "--versions", str(versions)])

    many, few = medians(runs, lambda: exam(100), lambda: exam(10))
    return slower("100 versions of ten Life questions", many.seconds, "10", few.seconds)
