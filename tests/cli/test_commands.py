import json
import os
import subprocess
import webbrowser
from pathlib import Path

import pytest

from gen import __version__
from tests.support import BOARD, command, contents, gen, gen_process, results_in, write


def test_version_and_help():
    assert gen("--version").stdout == f"gen {__version__}\n"
    for name in ("build", "check", "play", "worksheet", "init", "schema"):
        assert f"  gen {name}" in gen(name, "--help").stdout.partition("Examples:")[2]


def test_help_describes_the_argument_and_shows_no_markup():
    text = gen("build", "--help").stdout
    assert "Files or folders." in text
    assert "\\[" not in text


@pytest.mark.parametrize(
    "call",
    [
        *("build nowhere", "check nowhere", "build empty", "check empty", "build --theme pink"),
        *("build --format jpg", "build -j 0", "check --kind sin", "check --kind magick"),
        *("worksheet --versions 0", "build nowhere --watch", "play --save a.txt", "frobnicate"),
    ],
)
def test_a_wrong_call_exits_with_2_and_writes_nothing(project, call):
    write(project, {"scenarios/a.yaml": BOARD, "empty/readme.md": ""})
    before = contents(project)
    result = gen(*call.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr
    assert contents(project) == before


def test_a_bad_scenario_exits_with_1_and_the_rest_still_builds(project):
    files = {
        "a.yaml": "kind: sin\nwidth: wide",
        "b.yaml": BOARD + "expect: {winner: O}",
        "c.yaml": BOARD,
    }
    write(project / "scenarios", files)
    result = gen("build")
    assert result.exit_code == 1
    assert result.stderr.startswith("scenarios/a.yaml:2: width must be a whole number")
    assert result.stderr.endswith(f"The report is output{os.sep}index.html\n")
    built = [(each["status"], len(each["figures"])) for each in results_in("output")]
    assert built == [("error", 0), ("failed", 1), ("ok", 1)]


def test_check_prints_a_verdict_a_line_or_json_alone_and_writes_nothing(project):
    write(project, {"in/ann.csv": "2,7,6\n9,5,1\n4,3,8", "in/bo.txt": "Title\n1 2\n3 4"})
    before = contents(project)
    plain, as_json = (gen("check", "--kind", "magic", "in", *more) for more in ([], ["--json"]))
    assert plain.exit_code == 0
    assert [line.split(".")[0] for line in plain.stdout.splitlines()] == [
        "ok      ann: Magic",
        "ok      bo: Not magic",
    ]
    assert [each["figures"] for each in json.loads(as_json.stdout)["scenarios"]] == [[], []]
    assert contents(project) == before


def test_init_overwrites_nothing(project):
    write(project, {"scenarios/sin.yaml": "kind: sin"})
    assert "Kept scenarios/sin.yaml" in gen("init").stderr.replace(os.sep, "/")
    assert (project / "scenarios/sin.yaml").read_text() == "kind: sin"
    assert gen("check").stderr.strip().endswith("all ok.")


def test_open_shows_the_report(project, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    write(project, {"scenarios/a.yaml": BOARD})
    gen("build", "--open")
    assert opened == [(project / "output/index.html").as_uri()]


def test_users_text_cannot_steer_the_terminal_or_crash_an_old_one(project):
    write(project, {"scenarios/ё.yaml": 'kind: sin\n"\\e[2J[/bold]": 1'})
    result = gen_process("check", env={"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 1
    assert "[2J[/bold]" in result.stderr
    assert "\x1b" not in result.stdout + result.stderr


def test_a_terminal_gets_a_progress_bar(project):
    pty = pytest.importorskip("pty")
    write(project, {f"scenarios/{k}.yaml": BOARD for k in range(3)})
    screen, terminal = pty.openpty()
    subprocess.run(
        command("build"), stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True
    )
    assert b"Drawing" in os.read(screen, 4096)
    assert "Drawing" not in gen("build", "--force").stderr


def printing_to(stdout, call, **options):
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options
    return subprocess.run(command(*call.split()), stdout=stdout, text=True, **options)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("call", ["check", "check --json", "schema", "play", "--version", "--help"])
def test_a_stdout_that_is_full_or_a_closed_pipe(project, call):
    write(project, {"scenarios/a.yaml": BOARD})
    with Path("/dev/full").open("w") as full:
        result = printing_to(full, call)
        assert printing_to(full, call, stderr=full).returncode == 2
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "Cannot write to standard output" in result.stderr
    reader, writer = os.pipe()
    os.close(reader)
    result = printing_to(writer, call)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, "")


@pytest.mark.skipif(os.name != "posix", reason="needs preexec_fn")
@pytest.mark.parametrize(("call", "status"), [("check", 2), ("build", 0)])
def test_a_closed_stdout_stops_only_a_command_that_prints(project, call, status):
    write(project, {"scenarios/a.yaml": BOARD})
    result = printing_to(None, call, preexec_fn=lambda: os.close(1))
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)
