"""The columns of a trace table that say where each step is, and what it does."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from gen.draw.table import Column, Entry
from gen.kinds.trace.answer import TraceAnswer
from gen.kinds.trace.values import cell_name, cut, in_a_cell, written
from gen.tracing.steps import Step

Filled = tuple[Column, list[Entry]]
Shape = Literal["usual", "flat", "narrow"]

_MOST_LINES = 4
_LONGEST_TEXT, _NARROW_OUTPUT = 36, 12


def places(answer: TraceAnswer) -> list[Filled]:
    """The first is the step's number."""
    numbers = [Entry([str(number)], "muted") for number in answer.shown]
    lines = [Entry([str(step.site and step.site.line)], "muted") for step in answer.shown.values()]
    found = [(Column("Step", tone="muted"), numbers), (Column("Line", tone="muted"), lines)]
    return found + _unless_empty(answer, Column("Call", "left", "muted"), _call)


def doings(answer: TraceAnswer, shape: Shape) -> list[Filled]:
    cells = [
        *_unless_empty(answer, Column("Reads", "left", "muted"), _reads),
        *_unless_empty(answer, Column("Test", tone="muted"), _test),
        *_unless_empty(answer, Column("Writes", "left", "muted"), _writes),
        *_unless_empty(answer, Column("Out of range", "left", "muted"), _misses),
    ]
    if shape == "flat":
        cells = [(column, list(map(_on_one_line, entries))) for column, entries in cells]
    output = partial(_output, width=_NARROW_OUTPUT if shape == "narrow" else _LONGEST_TEXT)
    return [
        *cells,
        *_unless_empty(answer, Column("Returns", tone="muted"), _returned),
        *_unless_empty(answer, Column("Output", "left", "muted"), output),
    ]


def _on_one_line(entry: Entry) -> Entry:
    return replace(entry, lines=[", ".join(entry.lines)]) if entry.lines else entry


def _unless_empty(
    answer: TraceAnswer, column: Column, entry: Callable[[Step, TraceAnswer], Entry]
) -> list[Filled]:
    entries = [entry(step, answer) for step in answer.shown.values()]
    return [(column, entries)] if any(each.lines for each in entries) else []


def _call(step: Step, answer: TraceAnswer) -> Entry:
    """Calls of one method that are under way together are told apart by their depth."""
    name = step.state.calls[-1].name

    def depth(each: Step) -> int:
        return sum(call.name == name for call in each.state.calls)

    if not name:
        return Entry()
    is_recursive = any(depth(each) > 1 for each in answer.shown.values())
    return Entry([f"{name}, depth {depth(step)}" if is_recursive else name], "muted")


def _cells(step: Step, answer: TraceAnswer, *hows: str) -> list[str]:
    language, state = answer.code_language, step.state
    return [
        f"{cell_name(touch, language, state)} = "
        + (cut(written(touch.value, language, state), _LONGEST_TEXT) or "?")
        for touch in step.touches
        if touch.how in hows and touch.name in answer.names
    ]


def _few(lines: Sequence[str]) -> list[str]:
    if len(lines) <= _MOST_LINES:
        return list(lines)
    return [*lines[: _MOST_LINES - 1], f"and {len(lines) - _MOST_LINES + 1:,} more"]


def _reads(step: Step, answer: TraceAnswer) -> Entry:
    return Entry(_few(_cells(step, answer, "read", "visit")))


def _writes(step: Step, answer: TraceAnswer) -> Entry:
    lines = _few(_cells(step, answer, "write"))
    return Entry(lines, "accent", bool(lines))


def _misses(step: Step, answer: TraceAnswer) -> Entry:
    """A recording does not say whether the cell was to be read or written."""
    misses = [touch for touch in step.touches if touch.how == "miss"]
    lines = _few([cell_name(touch, answer.code_language, step.state) for touch in misses])
    return Entry(lines, "bad", bool(lines))


def _test(step: Step, answer: TraceAnswer) -> Entry:
    return Entry([] if step.test is None else [in_a_cell(step.test, answer.code_language)])


def _returned(step: Step, answer: TraceAnswer) -> Entry:
    values = (written(value, answer.code_language, step.state) for value in step.returned or ())
    return Entry([cut(text, _LONGEST_TEXT) for text in values])


def _output(step: Step, answer: TraceAnswer, width: int) -> Entry:
    """Line ends show, and so do spaces where there is nothing else."""
    lines = []
    for line in re.findall(r".*\n|.+", step.printed):
        text = (line if line.strip() else line.replace(" ", "␣")).replace("\n", "↵")
        lines += textwrap.wrap(in_a_cell(text, answer.code_language), width)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["… and more"]
    return Entry(lines)
