"""The manual's page of figures is whole and true."""

import html
import runpy

import pytest

from gen.kinds.registry import KINDS
from tests.support import ROOT, drawn, planned

REDRAW = runpy.run_path(str(ROOT / "docs" / "redraw.py"))
EXAMPLES = {
    each["path"]: each for each in REDRAW["EXAMPLE"].finditer(REDRAW["PAGE"].read_text("utf-8"))
}


def test_it_shows_every_figure():
    shown = {path.removeprefix("figures/").rpartition(".")[0] for path in EXAMPLES}
    wanted = {f"{kind}-{name}" for kind in KINDS for name in KINDS[kind].figure_names}
    assert {name for name in wanted - shown if not name.endswith("-question")} == set()


@pytest.mark.parametrize("path", EXAMPLES)
def test_the_lines_make_the_picture_that_is_described_beside_them(path):
    (scenario,) = planned(EXAMPLES[path]["keys"])
    outcome = drawn(scenario)
    assert [*scenario.messages, *outcome.warnings, *outcome.errors] == []
    assert html.escape(outcome.figures[0].images[-1].alt) in EXAMPLES[path][0]
    assert (ROOT / "docs" / path).is_file()
