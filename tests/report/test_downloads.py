"""The copies from which a report on disk saves its figures."""

import json

import pytest

from gen.core.result import Figure, Image, Outcome, Result
from gen.report import downloads


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 2), ("MOST_BYTES", 8)])
def test_a_long_series_does_not_crowd_out_a_still(monkeypatch, limit, value):
    monkeypatch.setattr(downloads, limit, value)
    series = Figure("f", "", [Image([f"f-{n}.png"], "", 4, 3, n) for n in range(5)], 500)
    still = Figure("g", "", [Image(["g.png"], "", 4, 3)], 500)
    result = Result("a", "", "", "", 1, "ok", "", Outcome(figures=[series, still]), [])
    script = downloads.copies_script([result], lambda path: b"Man").decode()
    copies = json.loads(script[script.index("{") : script.rindex(";")])
    assert copies == {"a/g.png": "TWFu", "a/f-0.png": "TWFu"}
