import pytest

from gen.core.language import Language
from gen.draw import code
from gen.draw.scene import Scene
from gen.draw.theme import THEMES

THEME = THEMES["light"]
SAMPLES = {
    Language.JAVA: '\nclass A {\n\tint f(int n) { return n + 1; } // one\n  String s = "a  b";\n}',
    Language.PYTHON: '\nfor r in range(3):\n\tprint(f"{r}  x", 1)  # one\nreturn',
    Language.PASCAL: "\nfor r := 1 to 3 do { one }\n\twriteln('it''s  x', a[r, 2]);\nend.",
}


def painted(rows, size=30):
    scene = Scene(1400, 400, THEME.background)
    code.paint_rows(scene, THEME, rows, (0, 0), size)
    return scene


def read_back(scene, size=30):
    lines = [""] * 12
    for text in scene.shapes:
        down, column = int(text.at[1] // code.pitch(size)), round(text.at[0] / code.advance(size))
        lines[down] = lines[down].ljust(column) + text.text
    return "\n".join(lines).rstrip()


@pytest.mark.parametrize("language", Language)
def test_every_character_lands_in_its_own_line_and_column(language):
    scene = painted(code.Listing(SAMPLES[language], language).rows())
    assert read_back(scene) == SAMPLES[language].expandtabs(4)
    bold = {text.text for text in scene.shapes if text.bold}
    assert bold & {"for", "return"}
    assert not bold & {"r", "n", "one"}


def test_a_wide_line_hangs_and_loses_nothing():
    rows = code.Listing("  if (a > 0 && b > 0) total += a;", Language.JAVA).rows(24)
    assert read_back(painted(rows)) == "  if (a > 0 && b > 0)\n      total += a;"


def test_a_span_is_covered_by_its_characters_though_a_tab_is_wider():
    rows = code.Listing("x = 1\n\ty = (2 +\n\t  3); z = 4", Language.PYTHON).rows()
    boxes = code.covering(rows, (2, 1), (3, 5), (0, 0), 30)
    columns = {at: (b.x / code.advance(30), b.right / code.advance(30)) for at, b in boxes.items()}
    assert columns == {1: (4, 12), 2: (6, 8)}
