"""The columns of a trace table that follow its variables."""

from collections.abc import Iterator
from typing import NamedTuple

from gen.core.language import Language
from gen.draw.table import Column, Entry
from gen.kinds.trace.answer import TraceAnswer
from gen.kinds.trace.values import cut, written
from gen.tracing.state import UNSET, Reference, State, Value
from gen.tracing.steps import Step

_LONGEST_VALUE = 40


class _Variable(NamedTuple):
    method: str
    """Empty for the outermost ones."""
    name: str


def variable_columns(answer: TraceAnswer, longest: int) -> Iterator[tuple[Column, list[Entry]]]:
    """An array is written out if it always takes `longest` characters or fewer.

    At 0, room is so short that one which is only declared gets no column.
    """
    found = {
        _Variable(call.name, name): None
        for step in answer.shown.values()
        for call in (step.state.calls[0], step.state.calls[-1])
        for name in call.variables
        if name in answer.names
    }
    methods = list(dict.fromkeys(["", *(variable.method for variable in found)]))
    for variable in sorted(
        found, key=lambda v: (methods.index(v.method), answer.names.index(v.name))
    ):
        entries = _entries(answer, variable, longest)
        if any(entry.lines for entry in entries):
            yield Column(variable.name, group=variable.method and f"in {variable.method}"), entries


def _entries(answer: TraceAnswer, variable: _Variable, longest: int) -> list[Entry]:
    language, steps = answer.code_language, list(answer.shown.values())
    values = [_value(variable, step.state) for step in steps]
    texts = [written(value, language, step.state) for value, step in zip(values, steps)]
    changes = _changes(answer, variable, texts)
    arrays = [text for text, value in zip(texts, values) if isinstance(value, Reference)]
    if arrays and not any(changes) and answer.problem.watch is None:
        return []  # the cells that are read tell all that matters of it
    is_written_out = all(len(text) <= longest and "…" not in text for text in arrays)
    entries = []
    for step, value, text, has_changed in zip(steps, values, texts, changes):
        if isinstance(value, Reference) and not is_written_out:
            is_told = any(touch.how == "write" for touch in step.touches)
            is_new = _is_assigned(variable, step)
            has_changed = (
                is_new
                or (_alters(step, variable) and not is_told)
                or (has_changed and step.is_resized)
            )
            outline = (
                _outline(value, language, step.state) if is_new or step.is_resized else "changed"
            )
            text = outline if has_changed else ""
        lines = [cut(text, max(longest, _LONGEST_VALUE))] if text else []
        entries.append(Entry(lines, "accent", True) if has_changed and text else Entry(lines))
    is_only_declared = not is_written_out and sum(bool(entry.lines) for entry in entries) == 1
    return [] if is_only_declared and not longest and not answer.problem.watch else entries


def _value(variable: _Variable, state: State) -> Value:
    """A method's variables show only while it is the one that runs, and are those of this call."""
    call = state.calls[-1 if variable.method else 0]
    return call.variables.get(variable.name, UNSET) if call.name == variable.method else UNSET


def _is_assigned(variable: _Variable, step: Step) -> bool:
    running = step.state.calls[-1]
    owner = running.name if variable.name in running.variables else ""
    return variable.name in step.assigned and owner == variable.method


def _changes(answer: TraceAnswer, variable: _Variable, texts: list[str]) -> list[bool]:
    """Also since this call's last row: a loop's head has no row of its own."""
    given = written(_value(variable, answer.start), answer.code_language, answer.start)
    before, changes = {1: given}, []
    for (number, step), text in zip(answer.shown.items(), texts):
        depth = len(step.state.calls) if variable.method else 1
        before = {at: each for at, each in before.items() if at <= depth}
        is_after_a_gap = number > 1 and number - 1 not in answer.shown
        if is_after_a_gap:
            before = {}
        differs = not is_after_a_gap and text != before.get(depth, "" if number == 1 else text)
        is_touched = _is_assigned(variable, step) or _alters(step, variable)
        changes.append(bool(text) and (differs or is_touched))
        before[depth] = text
    return changes


def _alters(step: Step, variable: _Variable) -> bool:
    """Whether the step changed an item of its array, at any depth."""
    changed = {array for array, _ in step.changed}
    waiting, seen = [_value(variable, step.state)] if changed else [], set()
    while waiting:
        value = waiting.pop()
        if isinstance(value, Reference) and value.array not in seen:
            seen.add(value.array)
            waiting += step.state.arrays[value.array].items
    return not seen.isdisjoint(changed)


def _outline(value: Reference, language: Language, state: State) -> str:
    """`3 × 4 array`, or `list of 7`."""
    noun, items = (
        "list" if language is Language.PYTHON else "array",
        state.arrays[value.array].items,
    )
    rows = [state.arrays[item.array].items for item in items if isinstance(item, Reference)]
    is_flat_inside = not any(isinstance(item, Reference) for row in rows for item in row)
    if len(rows) == len(items) and len({len(row) for row in rows}) == 1 and is_flat_inside:
        return f"{len(rows)} × {len(rows[0])} {noun}"
    return f"{noun} of {len(items)}"
