"""The deck, and the snippets that put a figure on a slide."""

from html.parser import HTMLParser

from pptx import Presentation

from gen.core.result import Figure, Image, Outcome, Result
from gen.report.snippets import snippets
from tests.support import BOARD, gen, results_in, write


def test_the_deck_has_a_titled_slide_for_each_figure_and_the_gif_for_lifes_series(project):
    life = "kind: life\ntitle: Toad\npattern: toad\nfigures: [generation, animation, strip]"
    board = BOARD + 'title: "<a:t> & $x$ \\a"\nnote: Ask first.'
    write(project / "scenarios", {"a.yaml": board, "b.yaml": life, "c.yaml": "kind: no"})
    gen("build", "--pptx")
    deck, results = Presentation("output/slides.pptx"), results_in("output")
    assert round(deck.slide_width / deck.slide_height, 3) == round(16 / 9, 3)
    assert deck.core_properties.author == deck.core_properties.last_modified_by == ""
    titles = [slide.shapes.title.text for slide in deck.slides]
    assert titles == ["<a:t> & $x$ \ufffd", "Toad: animation", "Toad: strip"]
    shown = [(results[0], 0), (results[1], 1), (results[1], 2)]
    for slide, (result, index) in zip(deck.slides, shown):
        title, picture = slide.shapes
        figure = result["figures"][index]
        assert picture.image.blob == (project / "output" / figure["files"][0]).read_bytes()
        assert picture.element.nvPicPr.cNvPr.get("descr") == figure["alt"]
        assert title.top + title.height <= picture.top <= deck.slide_height - picture.height
        assert slide.notes_slide.notes_text_frame.text.startswith(result["summary"])


def snippets_of(alt, numbers=(None,), identifier="a b"):
    stems = ["f" if number is None else f"f-{number}" for number in numbers]
    images = [Image([f"{s}.png", f"{s}.pdf"], alt, 4, 3, n) for s, n in zip(stems, numbers)]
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
