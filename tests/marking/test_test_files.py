"""The files that `gen tests` writes, run by the real java and Python on small programs."""

import json
import random
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from gen.kinds.tictactoe.mistakes import MISTAKES
from tests.support import ROOT, contents, gen, write

HANDOUT = ROOT / "scenarios" / "1-pixels-and-boards" / "tictactoe.yaml"
HINTS = {mistake.name: mistake.hint for mistake in MISTAKES}
FILES = {"java": "TicTacToeTest.java", "junit": "TicTacToeTest.java", "python": "test_tictactoe.py"}

JAVA = """
class TicTacToe {
    static java.util.List<long[]> hoard = new java.util.LinkedList<>();

    static boolean checkBoard(char[][] b) throws Exception {
        String id = "";
        for (char[] row : b) id += new String(row);
        FIRST
        int n = b.length, lines = 0;
        String down = "", up = "";
        for (int i = 0; i < n; i++) {
            String row = "", column = "";
            for (int j = 0; j < n; j++) { row += b[i][j]; column += b[j][i]; }
            lines += owned(row) + owned(column);
            down += b[i][i];
            up += b[i][n - 1 - i];
        }
        for (char[] row : b) java.util.Arrays.fill(row, '#');
        return lines + owned(down) + owned(up) == 1;
    }

    static int owned(String line) { return line.matches("X+|O+") ? 1 : 0; }
}
"""
PYTHON = """
import os, sys

def check_board(b):
    id = "".join(map("".join, b))
    FIRST
    n = len(b)
    lines = [[b[i][j] for j in range(n)] for i in range(n)]
    lines += [*zip(*lines), [b[i][i] for i in range(n)], [b[i][n - 1 - i] for i in range(n)]]
    b.clear()
    return sum(set(line) in ({"X"}, {"O"}) for line in lines) == 1
"""
"""Both are right, and wreck their argument."""


class Course:
    """The working directory, with a test file in one style."""

    def __init__(self, style, java=None, junit=None):
        self.style, self.java, self.junit = style, java, junit
        self.file = Path(FILES[style])

    def export(self, *arguments):
        result = gen("tests", "tictactoe", *arguments, "--style", self.style, "-o", ".")
        assert result.exit_code == 0, result.output
        self.cases = json.loads(Path("cases.json").read_text())["cases"]
        return result.output

    def set(self, **constants):
        text = self.file.read_text()
        for name, value in constants.items():
            text, count = re.subn(rf"\b{name} = [\d.]+", f"{name} = {value}", text)
            assert count == 1
        self.file.write_text(text)

    def program(self, java="", python="pass", change=("", "")):
        if self.style == "python":
            first = textwrap.indent(textwrap.dedent(python), "    ").strip()
            write(".", {"tictactoe.py": PYTHON.replace("FIRST", first).replace(*change)})
        else:
            write(".", {"TicTacToe.java": JAVA.replace("FIRST", java).replace(*change)})

    def run(self):
        if self.style == "python":
            return run(sys.executable, self.file)
        sources = sorted(Path().glob("*.java"))
        options = ["-J-XX:TieredStopAtLevel=1", "--release", "11", "-encoding", "ascii"]
        compiled = run("javac", *options, "-cp", self.junit or ".", *sources)
        assert compiled.returncode == 0, compiled.stdout
        if self.junit:
            return run(self.java, "-jar", self.junit, "-cp", ".", "-c", "TicTacToeTest")
        return run(self.java, "TicTacToeTest")


def run(*command):
    """With something typed, which no program may get."""
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, input="1\n" * 99, text=True, timeout=200, **output)


def records():
    return [json.loads(line) for line in Path("answers.jsonl").read_text("ascii").splitlines()]


def failed(done):
    return sorted({int(number) for number in re.findall(r"Case (\d+) failed", done.stdout)})


def boards(count, side=3):
    """As a scenario file, and each one's cells."""
    dice = random.Random(1)
    cells = ["".join(dice.choices("XO", k=side * side)) for _ in range(count)]
    assert len(set(cells)) == count
    write(".", {"own.yaml": "---\n".join(f"kind: tictactoe\nboard: {each}\n" for each in cells)})
    return cells


def course_in(style, request):
    request.getfixturevalue("project")
    tools = {"python": [], "java": ["java"], "junit": ["java", "junit"]}[style]
    return Course(style, *map(request.getfixturevalue, tools))


@pytest.fixture(params=["java", "python"])
def course(request):
    return course_in(request.param, request)


@pytest.fixture(params=list(FILES))
def any_course(request):
    return course_in(request.param, request)


@pytest.fixture
def python(request):
    return course_in("python", request)


def test_a_right_program_passes_whatever_it_prints_and_its_answers_are_appended(any_course):
    any_course.export(HANDOUT)
    any_course.program(
        java='System.out.print("@result noise"); System.err.println("noise"); System.out.close();',
        python='print("@result noise \\u2713"); os.write(1, b"noise"); sys.stdout.close()',
    )
    write(".", {"answers.jsonl": '{"earlier": 1}\n'})
    done = any_course.run()
    assert done.returncode == 0, done.stdout
    assert "noise" not in done.stdout
    assert "Hint" not in done.stdout
    assert re.search(rf"\b{len(any_course.cases)} (cases passed|tests)", done.stdout)
    assert records() == [
        {"earlier": 1},
        {
            "format": 1,
            "tests": json.loads(Path("cases.json").read_text())["id"],
            "language": "python" if any_course.style == "python" else "java",
        },
        *({"case": n, "answer": case["expected"]} for n, case in enumerate(any_course.cases, 1)),
    ]


def test_a_mistake_that_throws_ends_with_its_hint_even_with_nowhere_to_save(any_course):
    write(".", {"small.yaml": "kind: tictactoe\nboard: [XO, X.]\n"})
    any_course.export("small.yaml")
    any_course.program(
        change=("n = len(b)" if any_course.style == "python" else "n = b.length", "n = 3")
    )
    Path("answers.jsonl").mkdir()
    done = any_course.run()
    assert done.returncode == 1
    assert done.stdout.splitlines()[-1] == "Hint: " + HINTS["three-by-three"]
    assert re.search(
        r'Case 1 failed.\n  board:    \[\["X", "O"\],\n {13}\["X", " "\]\]\n  expected: true\n'
        r"  got:      \w*Index\w+: .*, at tictactoe.(py|java) line \d+\n",
        done.stdout.replace("'", '"'),
        re.IGNORECASE,
    )


def test_an_exit_is_no_pass_and_another_bug_gets_no_hint(any_course):
    any_course.export(HANDOUT)
    any_course.program(
        java='if (id.equals("OXOXXOOXX")) System.exit(0);',
        python='if id == "OXOXXOOXX": sys.exit(0)',
    )
    done = any_course.run()
    assert (done.returncode, failed(done)) == (1, [1])
    assert re.search("got: .*exit", done.stdout)
    assert "Hint" not in done.stdout


TROUBLES = {
    "java": [
        ('throw new IllegalStateException("\\u001b\\n\\t");', {"threw": "IllegalStateException"}),
        ("return checkBoard(b);", {"threw": "StackOverflowError"}),
        ("while (true) hoard.add(new long[99999]);", {"threw": "OutOfMemoryError"}),
        ("while (true) { }", {"timed_out": True}),
        ('while (true) System.out.println("noise");', {"timed_out": True}),
        ("new java.util.Scanner(System.in).nextInt();", {"threw": "NoSuchElementException"}),
        ("Runtime.getRuntime().halt(0);", {"threw": "System.exit"}),
    ],
    "python": [
        ('raise ValueError("\\x1b\\u2713")', {"threw": "ValueError"}),
        ("return check_board(b)", {"threw": "RecursionError"}),
        ("[0] * 2**60", {"threw": "MemoryError"}),
        ("sum(range(2**60))", {"timed_out": True}),  # which never lets another thread run
        ('any(print("noise") for _ in iter(int, 1))', {"timed_out": True}),
        ("input()", {"threw": "EOFError"}),
        ("os._exit(0)", {"threw": "SystemExit"}),
    ],
}


def test_each_trouble_costs_its_own_case(course):
    troubles = TROUBLES[course.style]
    pairs = [(cells, code) for cells, (code, _) in zip(boards(len(troubles)), troubles)]
    course.export("own.yaml")
    course.program(
        java="".join(f'if (id.equals("{cells}")) {{ {code} }}' for cells, code in pairs),
        python="\n".join(f'if id == "{cells}": {code}' for cells, code in pairs),
    )
    done = course.run()
    assert (done.returncode, failed(done)) == (1, [1, 2, 3, 4, 5, 6, 7])
    assert records()[1:8] == [{"case": n, **each} for n, (_, each) in enumerate(troubles, 1)]
    assert re.search(r"no answer in 2.0 seconds, at \w+\.\w+ line \d+", done.stdout)
    assert re.fullmatch("[\n -~]*", done.stdout)
    assert "noise" not in done.stdout


def test_a_program_that_never_ends_is_hurried_and_then_given_up(course):
    boards(40, side=4)
    course.export("own.yaml")
    course.set(SECONDS=0.1, HURRIED=0.05, TOTAL_SECONDS=4)
    course.program(java="while (b != null) { }", python="while True: pass")
    done = course.run()
    assert (done.returncode, len(failed(done))) == (1, len(course.cases))
    assert "not tried" in done.stdout
    limits = re.findall(r"no answer in (\S+) seconds", done.stdout)
    assert limits == (["0.1"] * 3 + ["0.05"] * 99)[: len(limits)]
    assert records()[1:] == [{"case": n + 1, "timed_out": True} for n in range(len(limits))]


ODD_ANSWERS = {
    "java": """
        Object[] loop = {null};
        loop[0] = loop;
        return new Object[] {2.0, 0.5, 'x', "\\"\\\\", null, 0.0 / 0, List.of(1L),
            new int[][] {{1}}, new int[999999], "y".repeat(999), loop};
    """,
    "python": """
        loop = []
        loop.append(loop)
        return [2.0, 0.5, "x", '"\\\\', None, float("nan"), (1,), [[1]],
                [0] * 999999, "y" * 999, loop]
    """,
}


def test_any_answer_is_saved_as_short_json(course):
    course.export("--call", ODD_ANSWERS[course.style])
    assert course.run().returncode == 1
    *exact, huge, long, loop = records()[1]["answer"]
    assert json.dumps(exact).lower() == json.dumps([2, 0.5, "x", '"\\', None, "nan", [1], [[1]]])
    assert "too large" in huge
    assert "too large" in str(loop)
    assert 200 <= len(long) < 210


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (None, "there is no tictactoe.py"),
        ("def check_board(b:\n", "SyntaxError"),
        ("\n[][0]", "IndexError: list index out of range, at tictactoe.py line 2"),
        ("size = input('Size? ')", "it asks for input, at tictactoe.py line 1"),
        ("raise SystemExit(0)", "it calls exit, at tictactoe.py line 1"),
        ("import os; os._exit(0)", "it ended the program"),
        ("while True: print(1)", "it did not finish in 1 seconds, at tictactoe.py line 1"),
    ],
)
def test_a_module_that_cannot_be_imported_fails_clearly(python, source, said):
    python.export()
    if "while" in str(source):
        python.set(IMPORT_SECONDS=1)
    write(".", {"tictactoe.py": source} if source else {})
    done = python.run()
    assert done.returncode == 1
    assert "could not be imported" in done.stdout
    assert said in done.stdout
    assert [each["threw"] for each in records()[1:]] == ["ImportError"] * len(python.cases)


@pytest.mark.parametrize("runner", ["unittest", "pytest"])
def test_other_runners_find_the_python_tests(python, runner):
    python.export()
    python.program(change=("== 1", ">= 1"))
    done = run(sys.executable, "-m", runner)
    assert done.returncode == 1
    assert done.stdout.splitlines()[-1] == "Hint: " + HINTS["any-line"]


def test_hundreds_of_large_cases_fit_javas_limits(request):
    course = course_in("java", request)
    boards(200, side=20)
    course.export("own.yaml")
    course.program(change=("== 1;", ">= 1;"))
    assert course.run().stdout.splitlines()[-1] == "Hint: " + HINTS["any-line"]
    assert len(records()) == len(course.cases) + 1 > 200


@pytest.mark.parametrize("style", FILES)
def test_the_file_reads_from_the_call_down_and_gives_no_mend_away(project, style):
    Course(style).export(HANDOUT)
    text = Path(FILES[style]).read_text("ascii")
    parts = ["Put this file", " call(", "Case 1", "The rest runs", HINTS["blank-line"]]
    assert sorted(parts, key=text.index) == parts
    assert re.search(r"\n +.'O', 'X', 'O'.,\n +.'X', 'X', 'O'.,\n", text.replace('"', "'"))
    for mistake in MISTAKES:
        assert mistake.python.right not in text
        assert mistake.java.right not in text


@pytest.mark.parametrize(
    ("call", "file"),
    [
        ("has_winner", "tictactoe.py"),
        ("game.has_winner", "game.py"),
        ("board.has_winner", "board.py"),
        ("board.has_winner(board.copy())", "board.py"),
        ("src.game.has_winner", "src/game.py"),
        ("has_winner([list(row) for row in board]) and 'é' < '✓'", "tictactoe.py"),
        ("rows = copy.deepcopy(board)\nreturn game.has_winner(rows)", "game.py"),
        ("from game import has_winner as won; won(board)", "game.py"),
    ],
)
def test_a_python_call_gets_its_return_and_its_imports(python, call, file):
    python.export("--call", call)
    write(".", {file: PYTHON.replace("FIRST", "").replace("check_board", "has_winner")})
    done = python.run()
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("call", "body"),
    [
        ("Board.hasWinner", "return Board.hasWinner(board);"),
        ("Board::hasWinner", "return Board.hasWinner(board);"),
        ("hasWinner", "return TicTacToe.hasWinner(board);"),
        ("new Board(board).lines() < 2 && true", "return new Board(board).lines() < 2 && true;"),
        ("Board.won(board);", "return Board.won(board);"),
        (
            "Board b = new Board(board); return b.won()",
            "Board b = new Board(board); return b.won();",
        ),
        ('Jeu.gagné(board, "{{ x }}")', 'return Jeu.gagn\\u00e9(board, "{{ x }}");'),
    ],
)
def test_a_java_call_becomes_the_methods_body(project, call, body):
    assert body in Course("java").export("--call", call)
    assert f"throws Exception {{\n        {body}\n    }}" in Path(FILES["java"]).read_text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--call", "Board.won(board"], "is not Java that returns an answer"),
        (["--call", "Board b = new Board(); b.won(board);"], "is not Java that returns"),
        (["--call", "Board.load(board); Board.won();"], "is not Java that returns"),
        (["--call", ""], "is not Java that returns"),
        (["--style", "python", "--call", "won(board"], "They may use board."),
        (["--style", "python", "--call", "x = won(board)"], "is not Python that returns"),
        (["--style", "pascal"], "junit"),
        (["--allow", "blank-lines"], 'Did you mean "blank-line"?'),
        (["--allow", ",".join(HINTS)], "Allow fewer"),
    ],
)
def test_a_wrong_option_writes_nothing(project, arguments, said):
    result = gen("tests", "tictactoe", *arguments)
    assert (result.exit_code, contents(project)) == (2, {})
    assert said in result.output


def test_the_handouts_boards_miss_three_mistakes(project):
    result = gen("tests", "tictactoe", HANDOUT, "--json")
    assert json.loads(result.stdout)["missed"] == ["blank-line", "skips-first", "skips-last"]
    assert contents(project) == {}
    said = gen("tests", "tictactoe", HANDOUT).output
    assert "Your 6 cases miss blank-line, skips-first and skips-last." in said
    assert f"In all, {6 + json.loads(result.stdout)['added']} cases catch 8 mistakes." in said
    assert str(Path("homework", "TicTacToeTest.java")) in said
    assert said.endswith("    javac *.java\n    java TicTacToeTest\n")


def test_an_allowed_mistake_passes_and_a_seed_deals_other_cases(python):
    python.export("--seed", 1)
    first = python.cases
    python.export("--seed", 2)
    assert python.cases != first
    assert "Left out 1 case of yours" in python.export(HANDOUT, "--allow", "any-line")
    python.program(change=("== 1", ">= 1"))
    assert python.run().returncode == 0


@pytest.mark.parametrize("manifest", ["whole", "damaged", "lost"])
def test_an_edited_file_is_replaced_only_on_request(python, manifest):
    python.export()
    original = python.file.read_text()
    python.set(SECONDS=5)
    (record,) = Path(".gen").glob("manifest*")
    if manifest == "damaged":
        record.write_text("{")
    elif manifest == "lost":
        record.unlink()
    before = contents(".", hidden=False)
    result = gen("tests", "tictactoe", "--style", "python", "--seed", 1, "-o", ".")
    assert (result.exit_code, contents(".", hidden=False)) == (2, before)
    assert "--overwrite" in result.output
    python.export("--overwrite")
    assert python.file.read_text() == original


def test_another_styles_file_stays_while_it_fits_the_cases_or_holds_edits(python):
    java = Course("java")
    java.export()
    python.export()
    assert java.file.exists()
    python.export("--seed", 1)
    assert not java.file.exists()
    python.set(SECONDS=5)
    for seed in (2, 3):
        assert "has been edited" in java.export("--seed", seed)
        assert "SECONDS = 5" in python.file.read_text()
    java.export("--seed", 4, "--overwrite")
    assert not python.file.exists()
