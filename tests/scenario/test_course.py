"""Finding a course's files, naming its scenarios, and handing down defaults."""

import json
import os
import tempfile
from pathlib import Path

import jsonschema
import pytest
import yaml

from tests.support import BOARD, ROOT, checked, gen, refusal, write


def ids_of(*sources):
    return [each["id"] for each in json.loads(gen("check", "--json", *sources).stdout)["scenarios"]]


def test_folders_are_read_in_natural_order_without_hidden_files():
    files = dict.fromkeys(("week10.yaml", "week2/b.yml", "Week3.yaml", ".git/x.yaml"), BOARD)
    assert [result.id for result in checked(files)] == ["week2/b", "Week3", "week10"]


def test_default_ids():
    files = {
        "list.yaml": (
            "- {kind: sin, title: 'Ёлка, part 2!'}\n- {kind: sin}\n- {kind: sin, title: Con}"
        ),
        "one.yaml": "kind: sin\ntitle: Not in the id",
        "block.rle": "2o$2o!",
        "used.rle": "3o!",
        "user.yaml": "kind: life\nfile: used.rle",
    }
    expected = ["block-rle", "list/ёлка-part-2", "list/2", "list/con-", "one", "user"]
    assert [result.id for result in checked(files)] == expected


def test_ids_start_at_the_scenarios_folder_whatever_the_source(project, monkeypatch):
    write(project, {"scenarios/week1/a.yaml": BOARD, "other/week1/a.yaml": BOARD})
    assert ids_of() == ids_of("scenarios/week1") == ids_of("scenarios/week1/a.yaml") == ["week1/a"]
    assert (ids_of("other"), ids_of("other/week1/a.yaml")) == (["week1/a"], ["a"])
    monkeypatch.chdir("scenarios/week1")
    assert ids_of(".") == ["a"]


@pytest.mark.parametrize(
    "unsafe",
    [
        *("/etc/x", "a/../../b", "C:/x", "a\\b", "a//b", ".gen", "a.", "nul", "a/COM1.txt"),
        *("index.html", "Results.json/x", "slides.pptx", "a/board.png", "x" * 300, "a?b"),
    ],
)
def test_an_unsafe_id_is_refused(unsafe):
    assert refusal(f"{BOARD}id: '{unsafe}'").startswith("a.yaml:3: The id")


@pytest.mark.parametrize("second", ["same", "SAME"])
def test_ids_clash_even_if_only_case_differs(second):
    text = refusal({"a.yaml": f"{BOARD}id: same", "b.yaml": f"{BOARD}id: {second}"})
    assert text.startswith("b.yaml:3")
    assert "a.yaml:1" in text


def test_defaults_reach_the_kinds_that_have_them_and_the_nearest_wins():
    files = {
        "_defaults.yaml": "index_base: 1\ngenerations: 2\nedges: wrap\nfigures: [board]\n",
        "a.yaml": BOARD,
        "b.rle": "3o!",
        "sub/_defaults.yaml": "kind: life\ngenerations: 4",
        "sub/c.yaml": "grid: [..., OOO, ...]\n---\npattern: block\ngenerations: 1",
    }
    board, pattern, typed, own = (result.outcome.facts for result in checked(files))
    assert board["lines"] == ["column 2"]
    assert (len(pattern["population"]), pattern["edges"]) == (3, "infinite")
    assert (len(typed["population"]), typed["edges"]) == (5, "wrap")
    assert len(own["population"]) == 2


@pytest.mark.parametrize("defaults", ["\nindex_bass: 1", "\nindex_base: 7", "\nid: x", "\na: ["])
def test_a_fault_in_the_defaults_is_blamed_on_them(defaults):
    assert refusal({"_defaults.yaml": defaults, "a.yaml": BOARD}).startswith("_defaults.yaml:2:")


def test_an_unused_file_gets_a_notice(project):
    write(project, {"scenarios/a.yaml": BOARD, "scenarios/notes.txt": "hello"})
    result = gen("check")
    assert result.exit_code == 0
    assert "scenarios/notes.txt: note: Nothing uses this file" in result.stderr


def test_a_fault_in_a_named_file_has_that_files_line():
    files = {"a.yaml": "kind: magic\nfile: data/b.csv", "data/b.csv": "1,2\n3,x"}
    assert refusal(files).startswith('data/b.csv:2: "x"')


def test_the_schema_takes_the_shipped_scenarios_and_refuses_mistakes():
    schema = json.loads(gen("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for path in [*ROOT.glob("scenarios/**/*.yaml"), *ROOT.glob("gen/kinds/*/starter.yaml")]:
        for document in yaml.safe_load_all(path.read_text("utf-8")):
            validator.validate(document)
    assert validator.is_valid({"kind": "Magic-Square", "generate": 3})
    for wrong in ({"width": 0}, {"board": "X"}, {"expect": {"won": 1}}, {"kind": "sinus"}):
        assert not validator.is_valid([{"kind": "sin"} | wrong])


def test_kind_tells_two_files_of_one_name_apart():
    files = dict.fromkeys(["ann.csv", "ann.txt", "bo.txt"], "1")
    assert [result.id for result in checked(files, "magic")] == ["ann-csv", "ann-txt", "bo"]


def test_kind_takes_any_named_file_but_scenarios_and_patterns(project):
    java = "int[][] square = {{2, 7, 6}, {9, 5, 1}, {4, 3, 8}};"
    files = {"Test.java": java, "plain": "1", "a.yaml": BOARD, "b.rle": "3o!"}
    write(project, files | {"Other.java": java})
    for sources in ([*files], [".", *files], [*files, "."]):
        result = gen("check", "--json", "--kind", "magic", *sources)
        kinds = {each["id"]: each["kind"] for each in json.loads(result.stdout)["scenarios"]}
        assert kinds == {"Test": "magic", "plain": "magic", "a": "tictactoe", "b-rle": "life"}
        assert result.exit_code == 0
    assert gen("check", "Test.java").exit_code == 2


def test_kind_takes_a_folders_spreadsheets_and_a_text_file_keeps_its_id(project):
    write(project, dict.fromkeys(["ann.csv", "ann.xlsx", "bo.XLS", "cy.ods", "di.doc"], "1"))
    assert ids_of("--kind", "magic", ".") == ["ann", "ann-xlsx", "bo", "cy"]


def test_a_limit_is_itself_allowed():
    assert checked("kind: cannon\nvelocity: 0.001\nshots: [[0, 45]]")[0].status == "ok"
    assert "too low" in refusal("kind: cannon\nvelocity: 0.00099")
    assert "past the limit" in refusal("kind: cannon\nvelocity: 100000.01")


def test_a_kind_gets_its_article():
    assert "of an array scenario" in refusal("kind: array\nvalues: 1\nvalue: 1")


def test_a_macrocell_file_is_told_why_it_is_not_read(project):
    write(project, {"scenarios/a.yaml": BOARD, "scenarios/big.mc": "[M2] (golly 3.3)"})
    for source, status in (("scenarios", 0), ("scenarios/big.mc", 2)):
        result = gen("build", source)
        assert (result.exit_code, "does not read macrocell" in result.stderr) == (status, True)


@pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")
def test_an_unreadable_subfolder_is_named():
    with tempfile.TemporaryDirectory() as folder:
        write(folder, {"week/a.yaml": BOARD})
        gen("check", folder)  # another user may be unable to import gen
        Path(folder).chmod(0o755)
        Path(folder, "week").chmod(0)
        user = os.geteuid()
        os.seteuid(user or 65534)  # no permission stops root
        try:
            result = gen("check", folder)
        finally:
            os.seteuid(user)
    assert (result.exit_code, f'Cannot read "{folder}/week"' in result.stderr) == (2, True)
