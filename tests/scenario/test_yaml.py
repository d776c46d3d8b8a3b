"""YAML's surprises: each gives the value that was meant, or says how to mend it."""

import json

import pytest

from tests.support import BOARD, checked, facts, refusal, warnings


@pytest.mark.parametrize("title", ["No", "1:30", "010", "null", "1e3", "2026-12-25"])
def test_a_title_stays_text(title):
    assert checked(f"{BOARD}title: {title}")[0].title == title


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "kind: sin\ncolors:\n  curve: #ff0000\n",
            ':3: curve has no value, since YAML takes "#ff0000"',
        ),
        ("kind: sin\ncolors:\n\tcurve: red\n", "Indent with spaces"),
        ("kind: sin\namplitude:\n", ":2: amplitude has no value"),
        ("kind: sin\namplitude:50\ncycles: 2\n", "space after"),
        ("kind: sin\ntitle: *stars*\n", "quotes"),
        ("kind: sin\ntitle: !important thing\n", "quotes"),
        ("kind: sin\ntitle: [Draft] Sine\n", "quotes"),
        ("kind: sin\ntitle: [Draft]\n", "quotes"),
        ("kind: sin\ntitle: 'never closed\nnote: x\n", ":2:"),
        ("kind: sin\ntitle: a\x07b\n", ":2: This line holds a control character"),
        (
            "kind: life\ngrid:\n  .O.\n  .O.\n",
            ':2: YAML has folded these rows into one line. Put "|"',
        ),
        ("kind: life\ngrid: >\n  .O.\n  .O.\n", "folded"),
        ("kind: life\ngrid:\n  ...\n\n  OOO\n  ...\n", "folded"),
        ("kind: array\nvalues: [[1 2], [3 4]]\n", "Put commas between cells"),
        ("kind: life\ngrid:\n  - .#.\n  - ##.\n", ':4: YAML takes "##." for a comment'),
        ("kind: life\ngrid:\n  - . # .\n  - . . .\n", ':3: YAML takes "# ." for a comment'),
        ("kind: life\ngrid:\n  ##.\n  .#.\n", "comment"),
        ("kind: life\ngrid:\n  .#.\n  ###\n", "comment"),
        ("kind: life\ngrid:\n  - .#.\n  - .#.\n  ###\n  - .#.\ngenerations: x", ":7:"),
        ("kind: life\ngrid: |\n   #\n    #\n  ###\n", ":5: YAML takes"),
        ("kind: tictactoe\nboard: [[X, ?], [O, X]]\n", "quotes"),
        ("kind: magic\nsquare: {{1, 2}, {3, 4}}\n", 'Put "|"'),
        ("kind: sin\nkind: life\n", 'Put "---" between'),
        (
            "kind: sin\ntitle:\u00a0Wave\ncycles: 2\n",
            ':2: "title: Wave": This line has a non-breaking',
        ),
        ("```yaml\nkind: sin\n```\n", "code fence"),
        ("just some text", "set of keys"),
        ("title: x\n", "kind is missing"),
        ("kind: sin\nfigures: [canvs]\n", 'Did you mean "canvas"'),
        ("kind: sin\nAmplitude: 5\n", 'Did you mean "amplitude"'),
        ("kind: life\nrandom: {onein: 3}\n", 'Did you mean "one_in"'),
        ("kind: cannon\nshots: [{bearing: 3}]\n", "needs the key declination"),
        ("kind: cannon\nshots: [45, 45]\n", "list of aims"),
        (f"{BOARD}file: b.txt\n", ":3: board and file cannot be used together"),
        (f"{BOARD}count: 2\n", "count goes with random"),
        ("kind: sin\nnote: " + "[" * 100_000, "limit"),
    ],
)
def test_a_surprise_is_explained(text, expected):
    assert expected in refusal(text)


def test_a_hash_that_eats_a_title_gets_a_warning_but_a_comment_does_not():
    assert '3: YAML drops "#3"' in warnings(f"{BOARD}title: Homework #3")[0]
    assert warnings(f"{BOARD}title: Homework  # for week 9") == []


def test_aliases_and_merges_work():
    text = "- &a {kind: sin, amplitude: 5, cycles: 2}\n- <<: *a\n  amplitude: 7\n"
    assert [result.outcome.facts["amplitude"] for result in checked(text)] == [5, 7]


def test_an_alias_bomb_is_refused():
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 10)}]" for n in range(1, 12)]
    assert "limit" in refusal("\n".join(["k0: &k0 x", *levels]))


def test_json_with_tabs_emoji_and_nulls():
    scenario = {"kind": "sin", "title": "Wave 🌊", "note": None, "offset": None, "axis": False}
    (result,) = checked({"a.json": json.dumps(scenario, indent="\t")})
    assert (result.status, result.title, result.note) == ("ok", "Wave 🌊", "")


def test_a_fault_costs_only_its_own_scenario():
    results = checked("kind: sin\n---\nkind: sin\nwidth: 3\nwidth: 4\n---\nkind: sin\n")
    assert [result.status for result in results] == ["ok", "error", "ok"]


def test_a_wrong_expectation_shows_both_values():
    (result,) = checked(f"{BOARD}expect:\n  winning: true\n  winner: O\n")
    assert result.status == "failed"
    assert [(m.line, m.text[:37]) for m in result.messages] == [
        (5, "expect says winner is O, but it is X.")
    ]


@pytest.mark.parametrize(
    "expect", ["lines: []", "lines: [column 1, row 0]", "winner: null", "winning: 1", "board: OXO"]
)
def test_near_misses_fail(expect):
    assert checked(f"{BOARD}expect: {{{expect}}}")[0].status == "failed"


def test_an_expected_grid_may_be_a_block():
    assert facts(
        "kind: magic\ngenerate: 3\nexpect:\n  square: |\n    8 1 6\n    3 5 7\n    4 9 2\n"
    )


@pytest.mark.parametrize(("rows", "cols"), [(1001, 1000), (1000, 1001), (1, 1_100_000)])
def test_a_huge_list_of_rows_is_refused_before_it_is_parsed(monkeypatch, rows, cols):
    monkeypatch.delattr("yaml.parse")
    text = refusal(f"kind: array\nvalues: {[[1] * cols] * rows}")
    assert ":2: This grid is past the limit" in text


@pytest.mark.parametrize(
    "name", ["01", "new", "test", "_old", "x41", " a", "Users", "unit", "xy", "week", "1"]
)
@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("a.yaml", 'kind: magic\nfile: "PATH"'),
        ("a.yaml", '\n- {title: ёж, kind: magic, file: "PATH"}'),
        ("a.json", '{"kind": "magic",\n"file": "PATH"}'),
        ("_defaults.yaml", '\nfile: "PATH"'),
    ],
)
def test_a_windows_path_in_double_quotes_gets_the_remedy(source, text, name):
    files = {"b.yaml": "kind: magic"} if source == "_defaults.yaml" else {}
    message = refusal(files | {source: text.replace("PATH", f"boards\\{name}.txt")})
    assert message.startswith(f"{source}:2: ")
    assert "a backslash starts an escape" in message
    assert f'"boards/{name}.txt"' in message or 'Write "/"' in message


@pytest.mark.parametrize(
    "line", ['file: "boards\\"', 'file: "boards\\"\ntitle: "x"', 'id: "a\\b"', 'file: "\\u0000"']
)
def test_other_lost_backslashes(line):
    message = refusal(f"kind: magic\n{line}")
    assert message.startswith("a.yaml:2: ")
    assert "a backslash starts an escape" in message


@pytest.mark.parametrize("path", [r"b\né", r"'b\né'", r'"b\\né"', r'"b\/n\u00e9"', r'"b/n\xe9"'])
def test_backslashes_that_work(path):
    assert facts({"a.yaml": f'kind: magic\ntitle: "a\\tb"\nfile: {path}', "b/né": "1"})["magic"]
