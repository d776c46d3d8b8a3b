"""The back row can read every figure, also in the awkward cases."""

from itertools import combinations

import numpy as np
import pytest

from gen.draw.scene import Box
from gen.draw.theme import THEMES, rgb
from gen.kinds.registry import KINDS, starter
from tests.draw.inspection import contrast, inspected

USUAL = {
    "sin": "kind: sin\namplitude: 160",
    "tictactoe": "kind: tictactoe\nboard: OOXOXXXOX",
    "magic": "kind: magic\nsquare: 1 1 3 4 15 6 7 0 0",
    "array": (
        "kind: array\nvalues: [[1, -2.5, 3], [4, 5]]\naround: "
        "[0, 0]\nhighlight: [[0, 2]]\nwalk: around"
    ),
    "life": "kind: life\nrandom: {seed: 3}\nrows: 6\ncols: 8\ngenerations: 3",
    "cannon": (
        "kind: cannon\ntarget: [[100, 100], [200, 200]]\nshots: [[0, 20], [200, 70], [45, 45]]"
    ),
}
LONG_CAPTION = ("A caption that goes on, with $5 or $x^$ and WIDE WORDS; " * 3)[:150]
CYRILLIC = "Жизнь, магические квадраты и пушка"
AWKWARD = {
    **{
        f"{k}, long caption": f"{t}\ncaption: true\ntitle: {LONG_CAPTION}" for k, t in USUAL.items()
    },
    **{f"{k}, Cyrillic": f"{t}\ncaption: true\ntitle: {CYRILLIC}" for k, t in USUAL.items()},
    "endless caption": f"{USUAL['tictactoe']}\ncaption: true\ntitle: {'W' * 900}",
    "five shots on one spot": f"kind: cannon\ntarget: [[0, 0], [9, 9]]\nshots: {[[45, 45]] * 5}",
    "five shots close together": f"kind: cannon\nshots: {[[45 + k, 41 + k] for k in range(5)]}",
    "shots that go nowhere": "kind: cannon\ntarget: [[5, 5], [5, 5]]\nshots: [[0, 0], [90, 90]]",
    "thirty shots": f"kind: cannon\nshots: {[[12.5 * k, 3 * k] for k in range(30)]}",
    "out of reach": "kind: cannon\ntarget: [[300, 300], [400, 400]]",
    "far out of reach": (
        "kind: cannon\ntarget: [[-9000000, 0], [-8000000, 5]]\nlocation: [9000000, 0]"
    ),
    "a popgun": "kind: cannon\nvelocity: 0.01\nshots: [[-315.25, 30]]\ndeclination_from: vertical",
    "five targets": (
        f"kind: cannon\ntargets: {[[[k, k], [k + 9, k + 9]] for k in range(0, 99, 20)]}"
    ),
    "the set-up alone": "kind: cannon\ntarget: [[1, 1], [90, 90]]\nshots: []",
    **{f"order {n}": f"kind: magic\ngenerate: {n}" for n in (1, 3, 4, 6, 9, 12, 15, 16, 200)},
    "huge numbers": "kind: magic\nsquare: 9223372036854775807 1 1 -9223372036854775807",
    **{
        f"board {n}": f"kind: tictactoe\nrandom: {{size: {n}, want: several}}"
        for n in (2, 15, 45, 99)
    },
    "one row": f"kind: array\nvalues: {[list(range(18))]}\nwalk: all\naround: [0, 17]",
    "one column": f"kind: array\nvalues: {[[k] for k in range(18)]}",
    "six layers": (
        f"kind: array\nlayers: {[[[100, 2], [3, 4]]] * 6}\naround: [1, 1, 1]\nwalk: row 0"
    ),
    "headings": (
        "kind: array\nlabels: true\nwalk: all\nvalues: [[Mon, A very long heading for one column], "
        "[North, 1, 2], [A very long heading for one row, 3, 4]]"
    ),
    "dense array": "kind: array\nrandom: {rows: 70, cols: 100}",
    "words": (
        "kind: array\nsums: false\nvalues: [[Monday, '$x^$', ''], "
        "[a very long text in one single cell]]"
    ),
    "1 x 200 universe": (
        "kind: life\nrandom: {seed: 1}\nrows: 1\ncols: 200\nedges: wrap\ngenerations: 3"
    ),
    "200 x 1 universe": (
        "kind: life\nrandom: {seed: 1}\nrows: 200\ncols: 1\nedges: wrap\ngenerations: 3"
    ),
    "1 x 1 universe": "kind: life\ngrid: O\naround: [0, 0]",
    "30 x 30 universe": "kind: life\nrandom: {seed: 1}\nrows: 30\ncols: 30\ngenerations: 2",
    "big universe": "kind: life\nrandom: {seed: 1}\nrows: 1500\ncols: 1500\ngenerations: 1",
    "empty plane": "kind: life\ngrid: b!",
    "far-flung plane": "kind: life\ngrid: 3o900000000000000$900000000000000b3o!\ngenerations: 2",
    "long flight": "kind: life\npattern: glider\ngenerations: 100000\nshow: [99999, 100000]",
    "other rule": (
        "kind: life\npattern: glider\nrule: B12345678/S0134678\ngenerations: 2\naround: [-3, 0]"
    ),
    "tiny canvas": "kind: sin\nwidth: 2\nheight: 1",
    "wide canvas": "kind: sin\nwidth: 4096\nheight: 30\ncycles: 2.3\nphase: 10\namplitude: 1",
    "tall canvas": "kind: sin\nwidth: 5\nheight: 4096\noffset: -1000000",
}


def faults(figure):
    smallest = 28 * (2 / 3 if figure.name == "animation" else 1)
    page = Box(0, 0, *figure.size)
    for text in figure.texts:
        if not page.inset(4).holds(text.box):
            yield f"{text.text!r} is clipped"
        if text.size < smallest - 0.01:
            yield f"{text.text!r} is too small"
    for first, second in combinations(figure.texts, 2):
        if first.box.overlaps(second.box):
            yield f"{first.text!r} overlaps {second.text!r}"
    box = {"animation": (1280, 720)}.get(figure.name, (1920, 1080))
    if figure.name != "canvas" and max(a / b for a, b in zip(figure.size, box)) != 1:
        yield f"{figure.size} does not fill {box}"


STARTERS = {f"{kind}, starter": starter(kind).read_text("utf-8") for kind in KINDS}


@pytest.mark.parametrize("case", STARTERS | USUAL | AWKWARD)
def test_no_text_is_clipped_small_or_on_other_text(case):
    figures = list(inspected((STARTERS | USUAL | AWKWARD)[case]))
    assert any(figure.texts for figure in figures)
    assert [(figure.name, fault) for figure in figures for fault in faults(figure)] == []


@pytest.mark.parametrize("kind", USUAL)
@pytest.mark.parametrize("title", [LONG_CAPTION, CYRILLIC])
def test_a_caption_is_shown_whole(kind, title):
    for figure in inspected(f"{USUAL[kind]}\ncaption: true\ntitle: {title}"):
        shown = " ".join(text.text for text in figure.texts)
        assert title.strip() in shown or figure.name == "canvas"


def test_a_15_by_15_square_keeps_its_numbers():
    shown = [text.text for text in next(inspected("kind: magic\ngenerate: 15")).texts]
    assert set(map(str, range(1, 226))) <= set(shown)
    assert shown.count("1695 ✓") == 32


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_has_wcag_contrast(theme):
    colours = THEMES[theme]
    for tint in ("background", "surface", "accent_tint", "good_tint", "bad_tint"):
        for tone in ("ink", "muted", "accent", "good", "bad", "extra"):
            assert contrast(rgb(colours[tone]), rgb(colours[tint])) >= 4.5, (tone, tint)
        assert contrast(rgb(colours.line), rgb(colours[tint])) >= 3, tint


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("kind", KINDS)
def test_text_has_contrast_with_what_is_painted_under_it(kind, theme):
    for figure in inspected(USUAL.get(kind) or STARTERS[f"{kind}, starter"], theme):
        for text in figure.texts:
            x, y, width, height = map(round, text.box)
            ratios = contrast(figure.ground[y : y + height, x : x + width], text.colour)
            assert np.mean(ratios >= 4.5) > 0.97, (figure.name, text.text)
        if theme == "print" and figure.name != "canvas":
            assert (figure.ground == figure.ground[..., :1]).all(), f"{figure.name} is not grey"
