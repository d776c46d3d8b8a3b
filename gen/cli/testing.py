"""The commands `gen mistakes` and `gen tests`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gen.cli import terminal
from gen.cli.options import Output, Overwrite, examples
from gen.core.words import counted, listed

MISTAKES_EXAMPLES = examples("gen mistakes", "gen mistakes life")
TESTS_EXAMPLES = examples(
    "gen tests tictactoe scenarios/boards.yaml",
    "gen tests magic --style junit --allow repeats-pass",
    "gen tests life --style python --seed 2027 -o hidden",
)


class TestStyle(StrEnum):
    java = "java"
    junit = "junit"
    python = "python"


def mistakes(
    kind: Annotated[str | None, typer.Argument(metavar="[KIND]", help="Only this kind's.")] = None,
) -> None:
    """List the beginners' mistakes that gen can draw, test for and name."""
    with terminal.stops_reported():
        from gen.marking.sources import homework_kind, homework_kinds

        for each in [homework_kind(kind)] if kind else homework_kinds():
            assert each.catalogue
            print(each.name)
            for mistake in each.catalogue.mistakes:
                print(f"  {mistake.name:18}{mistake.does}")


def write_tests(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="The homework.")],
    sources: Annotated[
        list[Path] | None, typer.Argument(metavar="[SOURCE]...", help="Your own cases, if any.")
    ] = None,
    output: Output = Path("homework"),
    style: Annotated[
        TestStyle,
        typer.Option(case_sensitive=False, help="A class with a main, JUnit 5, or unittest."),
    ] = TestStyle.java,
    call: Annotated[
        str | None, typer.Option(metavar="CODE", help="How to call the student's program.")
    ] = None,
    allow: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="No mistake in your course.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="Another seed gives other cases.")] = 0,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print what your cases miss, and write nothing.")
    ] = False,
    overwrite: Overwrite = False,
) -> None:
    """Write a test file that catches every known mistake, and needs no gen."""
    with terminal.stops_reported():
        from gen.marking.choosing import choose
        from gen.marking.sources import allowed_names, given_calls, homework_kind

        own = homework_kind(kind)
        allowed = allowed_names(own, allow or [])
        calls, summary = given_calls(own, sources or [])
        terminal.tell_messages(summary.messages)
        if not summary.all_is_well:
            terminal.tell(f"{terminal.tally(summary)}. No tests were written.")
            terminal.exit_with(summary)
        choice = choose(own, calls, allowed, seed)
        if as_json:
            print(json.dumps({"missed": choice.missed, "added": choice.added}))
            return
        if choice.left_out:
            terminal.tell(f"Left out {counted(choice.left_out, 'case')} of yours, for --allow.")
        if sources:
            missed = listed(choice.missed) or "none of the known mistakes"
            terminal.tell(
                f"Your {counted(len(choice.suite.cases) - choice.added, 'case')} miss {missed}."
            )
        if choice.uncaught:
            terminal.tell(f"With --allow, no case can catch {listed(choice.uncaught)}.")
