"""The deck, and the snippets that put a figure on a slide."""

import re
from html.parser import HTMLParser

import pytest

from gen.core.result import Figure, Image, Outcome, Result
from gen.report.snippets import snippets


def snippets_of(alt, numbers=(None,), identifier="a b", size=(4, 3)):
    stems = ["f" if number is None else f"f-{number}" for number in numbers]
    images = [Image([f"{s}.png", f"{s}.pdf"], alt, *size, n) for s, n in zip(stems, numbers)]
    figure = Figure("f", alt, images, 500)
    return snippets(
        Result(identifier, "", "", "", 1, "ok", "", Outcome(figures=[figure]), []), figure
    )


def test_alt_text_stays_text_in_every_snippet():
    alt = 'a[0] "<b>" 5% $x_1$ \\'
    found, tags = snippets_of(alt), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(dict(attributes))
    parser.feed(found["HTML"])
    assert [(tag["alt"], tag["src"]) for tag in tags] == [(alt, "a%20b/f.png")]
    assert found["Markdown"] == r'![a\[0\] "\<b\>" 5% \$x\_1\$ \\](a%20b/f.png)'
    assert found["Quarto"] == r'![](a%20b/f.png){fig-alt="a[0] \"<b>\" 5% $x_1$ \\"}'
    assert found["LaTeX"].endswith(r'alt={a[0] "<b>" 5\% \$x\_1\$ \textbackslash{}}]{a b/f.pdf}')


def test_a_series_is_animated_unless_its_numbers_have_gaps():
    assert snippets_of("x", (3, 4, 5))["LaTeX"].endswith("]{2}{a b/f-}{3}{5}")
    overlays = snippets_of("x", (0, 5))["LaTeX"]
    assert "animategraphics" not in overlays
    assert "\\includegraphics<2>" in overlays


def test_a_latex_path_keeps_its_special_characters_and_spaces():
    path = r"{1\csname @percentchar\endcsname \space a \space b/f.pdf}"
    assert snippets_of("x", identifier="1% a  b")["LaTeX"].endswith(path)


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1080), (1920, 400), (480, 1400), (400, 300)])
@pytest.mark.parametrize(
    ("name", "room"), [("Marp", (1123, 500)), ("reveal.js", (912, 580)), ("Quarto", (997, 600))]
)
def test_a_snippet_fits_under_a_heading_and_gives_no_height_to_distort_it(size, name, room):
    text = snippets_of("x", (0, 1), size=size)[name]
    first, second = map(int, re.findall(r'(?:w:|width=")(\d+)', text))
    share = max(first / room[0], first * size[1] / size[0] / room[1])
    assert first == second
    assert 0.9 < share <= 1 or first == size[0]
    assert not re.search(r"\bh:|height", text)


@pytest.mark.parametrize("size", [(960, 1080), (960, 700), (600, 1080)])
def test_half_a_slide_stands_beside_the_bullets_in_marp(size):
    found = snippets_of("x", (0, 1), size=size)
    first, second = found["Marp"].split("\n\n---\n\n")  # without a blank line, a heading
    assert first == "![bg right contain x](a%20b/f-0.png)"
    assert second.startswith("## ")
    assert "bg" not in found["Marp, alone"]


def test_marp_takes_no_word_of_the_alt_text_for_an_order():
    text = snippets_of("a[1][2] is 50% left of ] blur", size=(960, 1080))["Marp"]
    words = re.fullmatch(r"!\[bg right contain (.*)\]\(.*\)", text)[1].split()
    assert words[0] == "a[1][2]"
    assert not {"50%", "left", "blur", "]"} & set(words)
