"""The copies from which a report on disk saves its figures."""

import json

import pytest

from gen.core.result import Figure, Image, Outcome, Result
from gen.report import downloads
from tests.support import BOARD, contents, gen, write


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 2), ("MOST_BYTES", 8)])
def test_a_long_series_does_not_crowd_out_a_still(monkeypatch, limit, value):
    monkeypatch.setattr(downloads, limit, value)
    series = Figure("f", "", [Image([f"f-{n}.png"], "", 4, 3, n) for n in range(5)], 500)
    still = Figure("g", "", [Image(["g.png"], "", 4, 3)], 500)
    result = Result("a", "", "", "", 1, "ok", "", Outcome(figures=[series, still]), [])
    (paths,) = downloads.to_copy([result], lambda path: 3)
    script = downloads.copies_script(paths, lambda path: b"Man").decode()
    copies = json.loads(script[script.index("{") : script.rindex(";")])
    assert copies == {"a/g.png": "TWFu", "a/f-0.png": "TWFu"}


def test_an_edit_replaces_only_its_own_files_copies_and_damage_is_mended(project):
    def scripts():
        return set(project.glob("output/.gen/downloads-*.js"))

    write(project, {"scenarios/a.yaml": BOARD, "scenarios/b.yaml": BOARD})
    gen("build")
    before = scripts()
    write(project, {"scenarios/a.yaml": BOARD.replace("OXO", "XXO")})
    gen("build")
    (kept,), clean = before & scripts(), contents("output")
    assert len(scripts()) == 2
    assert '"b/board.png"' in kept.read_text()
    kept.write_text("damaged")
    gen("build")
    assert contents("output") == clean
