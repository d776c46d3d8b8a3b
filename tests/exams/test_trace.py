import json
import re
from dataclasses import replace
from functools import cache

import pytest

from tests.exams.boards import PAPER, asked, dealt, length, share_standing_out
from tests.support import checked

SUM = "s = 0\nfor c in range({}):\n    s += a[1][c]\n"
TABLE = 'for r in range(3):\n    print(f"Row {r}:{sum(a[r]):5d}")'
GIVEN = "given: {a: [[1, 2, 3], [4, 5, 6]]}"
RANDOM = "given: {a: {random: {}}}"


def trace(code, keys="", given=GIVEN, language="python"):
    return f"kind: trace\nlanguage: {language}\ncode: {json.dumps(code)}\n{given}\n{keys}"


@cache
def versions(code):
    return [(each, each.choices()) for each in dealt(trace(code, given=RANDOM), 16)]


def right(choices):
    return next(each.text for each in choices if each.is_right)


def test_what_does_this_print_with_random_givens():
    for case, choices in versions(SUM.format(4) + 'print("Sum:", s)'):
        line = f"Sum: {sum(case.answer.variables['a'][1])}"
        assert (case.open.answers, case.open.is_typed) == ({"Output": f"{line}\n"}, True)
        assert right(choices) == line
        for each in choices:
            assert re.fullmatch(r"Sum: \d+|\(prints nothing\)\n\(line 3 throws .*\)", each.text)


def test_wrong_output_keeps_its_labels_and_its_columns():
    for case, choices in versions(TABLE):
        rows = case.answer.variables["a"]
        assert right(choices) == "\n".join(f"Row {r}:{sum(rows[r]):5d}" for r in range(3))
        assert case.in_an_lms().choices
        for each in choices:
            lines = [line for line in each.text.split("\n") if not line.startswith("(")]
            assert all(re.fullmatch(rf"Row {r}: [ \d]{{3}}\d", x) for r, x in enumerate(lines))


def test_length_does_not_tell():
    both = versions(TABLE) + versions(SUM.format(4) + 'print("Sum:", s)')
    assert share_standing_out([choices for _, choices in both], length) < 0.45


def test_choices_that_throw_do_not_show_that_the_code_does():
    texts = [each.text for _, own in versions(SUM.format(4) + 'print("Sum:", s)') for each in own]
    assert any("throws" in text for text in texts)


@pytest.mark.parametrize("ending", ["", "print(s)"])
def test_the_shape_does_not_show_that_the_code_throws(ending):
    fine, thrown = (asked(trace(SUM.format(count) + ending)) for count in (3, 4))
    for part in ("prompt", "conventions", "on_paper", "blanks", "working", "data", "options"):
        assert getattr(fine.open, part) == getattr(thrown.open, part)
    assert thrown.open.answers.items() >= {"Exception": "IndexError", "Line": 3}.items()
    choices = thrown.in_an_lms().choices  # and so no boxes
    assert right(choices).endswith("\n(line 3 throws an exception)")
    assert any("throws" not in each.text for each in thrown.choices(8))


@pytest.mark.parametrize(
    ("ask", "prompt", "answers"),
    [
        ("printed", "What does this code print?", {"Output": "15\n"}),
        ("variables", "What is s at the end?", {"s": 15}),
        ("[c, s, c]", "What are c and s at the end?", {"c": 2, "s": 15}),
        (
            "printed, s",
            "What does this code print? What is s at the end?",
            {"Output": "15\n", "s": 15},
        ),
    ],
)
def test_ask_says_what_is_asked(ask, prompt, answers):
    case = asked(trace(SUM.format(3) + "print(s)", f"ask: {ask}"))
    assert (case.open.prompt, case.open.answers) == (prompt, answers)
    assert prompt in " ".join(case.words(replace(PAPER, is_for_a_sheet=False)))
    assert case.choices()


@pytest.mark.parametrize(
    ("code", "ask", "words"),
    [
        ("total = 1", "totl", 'at the end of this run. Did you mean "total"?'),
        ("def f():\n    own = 1\nf()", "own", "Use printed, variables or a."),
        ("s = 1", "printed", "has no print statement"),
    ],
)
def test_a_bad_ask_is_refused_on_its_line(code, ask, words):
    (result,) = checked(trace(code, f"ask: {ask}"), run=True)
    (error,) = result.messages
    assert (error.line, words in error.text) == (5, True), error


def test_a_variable_that_the_code_never_comes_to_has_no_value():
    case = asked(trace("Line = a[9][0]", "ask: Line"))
    assert case.open.answers == {"Variable Line": None, "Exception": "IndexError", "Line": 1}
    assert right(case.choices()) == "Line has no value\n(line 1 throws an exception)"


@pytest.mark.parametrize(
    ("code", "is_typed", "text"),
    [
        ("x = 1 < 2\ny = 'ab'", True, 'x = True\ny = "ab"'),
        ("x = [6 / 2, 0.5]", True, "x = [3.0, 0.5]"),
        ("x = 1 / 3", False, "x = 0.3333333333333333"),
        ("x = {1: 2}", False, "x = {1: 2}"),
        ("a[0][0] = 9", False, "a = [[9, 2, 3],\n     [4, 5, 6]]"),
        ("for v in a[0]: print(v, end=' ')", True, "1 2 3"),
        ("print('  7')", False, "  7"),
        ("if a[0][0] > 1: print('big')", False, "(prints nothing)"),
    ],
)
def test_what_can_be_typed_and_how_a_choice_writes_it(code, is_typed, text):
    case = asked(trace(code))
    assert case.open.is_typed == is_typed
    assert right(case.choices(3)) == text


def test_the_key_has_all_of_a_long_output():
    (table,) = asked(trace("for i in range(12): print(i)")).open.key_tables
    assert table.rows == [[str(i)] for i in range(12)]


def test_pascal_names_have_no_letter_case(fpc):
    code = "program p;\nvar Total: integer; c: char;\nbegin\n  Total := 3; c := 'k';\nend."
    case = asked(trace(code, "ask: [TOTAL, C]", "", "pascal"))
    assert right(case.choices()).lower() == "total = 3\nc = 'k'"
