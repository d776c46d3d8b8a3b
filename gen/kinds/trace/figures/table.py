"""The trace table that a student would write."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from gen.core.faults import Unavailable
from gen.core.words import counted, listed, shortened
from gen.draw.cells import CellLook
from gen.draw.drawing import Drawing, single
from gen.draw.fitting import DoesNotFit
from gen.draw.notes import Note, visible
from gen.draw.page import Style
from gen.draw.scene import Scene
from gen.draw.table import Column, Entry, Row, TooWide, table_scene
from gen.kinds.trace.answer import TraceAnswer
from gen.kinds.trace.figures.variable_columns import variable_columns
from gen.kinds.trace.values import cell_name, cut, in_a_cell, written
from gen.tracing.steps import Step

_MOST_LINES = 4
_LONGEST_TEXT = 36
_LONGEST_ARRAYS = 60, 36, 20, 0
"""In characters, to try in turn. Only what `watch` names may take the first."""


def table(answer: TraceAnswer, style: Style) -> Drawing:
    if not answer.shown:
        raise Unavailable("its code takes no step that changes or prints anything")
    best: tuple[Scene, int, Sequence[Column]] | None = None
    for columns, rows in _versions(answer):
        with suppress(TooWide):
            scene, kept = table_scene(style, columns, rows, partial(_notes, answer, style))
            best = best if best and best[1] >= kept else (scene, kept, columns)
            if kept == len(rows):
                break
    if best is None:
        raise DoesNotFit("its table is too wide for the box. Name fewer variables in watch")
    scene, kept, columns = best
    share = "" if kept == answer.length else f"{kept:,} of "
    headings = listed(dict.fromkeys(column.heading for column in columns[1:]), most=7)
    alt = f"A trace table of {share}{counted(answer.length, 'step')}, with columns for {headings}."
    return single(scene, shortened(alt, 120), "trace table")


def _versions(answer: TraceAnswer) -> Iterator[tuple[Sequence[Column], Sequence[Row]]]:
    """The fullest first. Then with a line to a row, and then with less of the arrays."""
    places, doings = _places(answer), _doings(answer)
    for longest in _LONGEST_ARRAYS[0 if answer.problem.watch else 1 :]:
        columns, entries = zip(*places, *variable_columns(answer, longest), *doings)
        rows = list(zip(*entries))
        yield columns, rows
        yield columns, [list(map(_on_one_line, row)) for row in rows]


def _on_one_line(entry: Entry) -> Entry:
    """Output keeps its lines, since a comma would seem to have been printed."""
    if not entry.lines or entry.lines[0].endswith("↵"):
        return entry
    return replace(entry, lines=[", ".join(entry.lines)])


def _places(answer: TraceAnswer) -> list[tuple[Column, list[Entry]]]:
    numbers = [Entry([str(number)], "muted") for number in answer.shown]
    lines = [Entry([str(step.site and step.site.line)], "muted") for step in answer.shown.values()]
    found = [(Column("Step", tone="muted"), numbers), (Column("Line", tone="muted"), lines)]
    return found + _unless_empty(answer, Column("Call", "left", "muted"), _call)


def _doings(answer: TraceAnswer) -> list[tuple[Column, list[Entry]]]:
    return [
        *_unless_empty(answer, Column("Reads", "left", "muted"), _reads),
        *_unless_empty(answer, Column("Test", tone="muted"), _test),
        *_unless_empty(answer, Column("Writes", "left", "muted"), _writes),
        *_unless_empty(answer, Column("Out of range", "left", "muted"), _misses),
        *_unless_empty(answer, Column("Returns", tone="muted"), _returned),
        *_unless_empty(answer, Column("Output", "left", "muted"), _output),
    ]


def _unless_empty(
    answer: TraceAnswer, column: Column, entry: Callable[[Step, TraceAnswer], Entry]
) -> list[tuple[Column, list[Entry]]]:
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


def _few(lines: Sequence[str], noun: str) -> list[str]:
    if len(lines) <= _MOST_LINES:
        return list(lines)
    return [*lines[: _MOST_LINES - 1], f"and {len(lines) - _MOST_LINES + 1:,} more {noun}"]


def _reads(step: Step, answer: TraceAnswer) -> Entry:
    return Entry(_few(_cells(step, answer, "read", "visit"), "cells"))


def _writes(step: Step, answer: TraceAnswer) -> Entry:
    lines = _few(_cells(step, answer, "write"), "cells")
    return Entry(lines, "accent", bool(lines))


def _misses(step: Step, answer: TraceAnswer) -> Entry:
    """A recording does not say whether the cell was to be read or written."""
    misses = [touch for touch in step.touches if touch.how == "miss"]
    lines = _few([cell_name(touch, answer.code_language, step.state) for touch in misses], "cells")
    return Entry(lines, "bad", bool(lines))


def _test(step: Step, answer: TraceAnswer) -> Entry:
    return Entry([] if step.test is None else [in_a_cell(step.test, answer.code_language)])


def _returned(step: Step, answer: TraceAnswer) -> Entry:
    values = (written(value, answer.code_language, step.state) for value in step.returned or ())
    return Entry([cut(text, _LONGEST_TEXT) for text in values])


def _output(step: Step, answer: TraceAnswer) -> Entry:
    """Line ends show, and so do spaces where there is nothing else."""
    *whole, rest = step.printed.split("\n")
    lines = []
    for text, end in [*((text, "↵") for text in whole), (rest, "")]:
        shown = in_a_cell(text if text.strip() else text.replace(" ", "␣"), answer.code_language)
        lines += [cut(shown, _LONGEST_TEXT) + end] if shown or end else []
    return Entry(_few(lines, "lines"))


def _notes(answer: TraceAnswer, style: Style, kept: int) -> list[Note]:
    """Whatever `hide` says, a table that is cut short says so."""
    notes = [Note("a new value", sample=CellLook(tint="accent_tint"))]
    if answer.throws:
        notes.append(Note(f"Step {answer.length:,} throws {answer.throws}.", "bad"))
    if answer.stopped:
        notes.append(Note("The code was stopped before its end.", "bad"))
    left_out = (answer.length if answer.problem.show is None else len(answer.shown)) - kept
    text = f"{counted(left_out, 'more row')} {'is' if left_out == 1 else 'are'} left out."
    return [*([Note(text)] if left_out else []), *visible(notes, style)]
