"""What a step did, in a few words for each thing: "reads a[1][2] = 8", "sum = 14"."""

from collections import deque
from collections.abc import Iterator

from gen.core.language import Language
from gen.core.words import counted
from gen.kinds.trace.answer import TraceAnswer
from gen.kinds.trace.values import cell_name, cut, in_a_cell, index_text, written
from gen.tracing.state import UNSET, Reference, State
from gen.tracing.steps import Step

_BRIEFLY = 30
_MOST_NAMED = 200


def doings(step: Step, answer: TraceAnswer) -> list[str]:
    language, state, done = answer.code_language, step.state, []
    if step.site and step.site.role == "call":
        done.append(f"calls {state.calls[-1].name}")
    for touch in step.touches:
        cell = cell_name(touch, language, state)
        verb = "writes" if touch.how == "write" else "reads"
        value = written(touch.value, language, state, 20)
        done.append(f"there is no {cell}" if touch.how == "miss" else f"{verb} {cell} = {value}")
    done += _assignments(step, answer)
    if not any(touch.how == "write" for touch in step.touches):
        done += _changes(step, language)
    if step.printed:
        text = step.printed.removesuffix("\n")
        exact = cut(written(text, language, state), 60)  # its spaces may be the lesson
        done.append(f"prints {exact}" if text else "starts a new line")
    if step.test is not None:
        done.append(f"the test is {in_a_cell(step.test, language)}")
    if step.returned:
        value = written(step.returned[0], language, state, 20)
        done.append(f"{state.calls[-1].name} returns {value}")
    if step.ending and step.ending.how == "throw":
        done.append(f"throws {step.ending.name}")
    return list(dict.fromkeys(done))


def _assignments(step: Step, answer: TraceAnswer) -> Iterator[str]:
    language, state = answer.code_language, step.state
    in_sight = {**state.calls[0].variables, **state.calls[-1].variables}
    for name in step.assigned:
        if name not in in_sight or name not in answer.names:
            continue
        value = in_sight[name]
        text = f"{name} = {written(value, language, state, _BRIEFLY)}"
        if isinstance(value, Reference):
            others = [own for own in _names(state, language).get(value.array, ()) if own != name]
            if others:
                text = f"{name} is another name for {others[0]}"
            elif "…" in text or _is_blank(value, state):
                items = state.arrays[value.array].items
                part = "row" if items and isinstance(items[0], Reference) else "cell"
                text = f"{name} has {counted(len(items), part)}"
        yield text


def _changes(step: Step, language: Language) -> Iterator[str]:
    """Those that are not a cell's, by subscript."""
    if not (step.changed or step.is_resized):
        return
    names, arrays = _names(step.state, language), step.state.arrays
    if len(step.changed) == 1 and step.changed[0][0] in names:
        ((number, index),) = step.changed
        item = arrays[number].items[index - arrays[number].first]
        place = _item_name(names[number][0], index_text(index, arrays[number]), language)
        aliases = names.get(item.array, ()) if isinstance(item, Reference) else ()
        others = [name for name in aliases if name != place]
        value = written(item, language, step.state, _BRIEFLY)
        yield f"{place} is another name for {others[0]}" if others else f"{place} = {value}"
    else:
        changed = [names[number][0] for number, _ in step.changed if number in names]
        yield from (f"changes {name}" for name in changed or ["an array"])


def _names(state: State, language: Language) -> dict[int, list[str]]:
    """What each array can be called: variables first, then the rows of those."""
    waiting = deque(pair for call in state.calls for pair in call.variables.items())
    found: dict[int, list[str]] = {}
    while waiting and len(found) < _MOST_NAMED:
        name, value = waiting.popleft()
        if isinstance(value, Reference):
            array = state.arrays[value.array]
            for index, item in enumerate(() if value.array in found else array.items, array.first):
                if isinstance(item, Reference):
                    waiting.append((_item_name(name, index_text(index, array), language), item))
            found.setdefault(value.array, []).append(name)
    return found


def _item_name(holder: str, index: str, language: Language) -> str:
    is_joined = language is Language.PASCAL and holder.endswith("]")
    return f"{holder[:-1]}, {index}]" if is_joined else f"{holder}[{index}]"


def _is_blank(array: Reference, state: State) -> bool:
    """Pascal has declared it, and nothing is in it yet."""
    items = state.arrays[array.array].items
    rows = (state.arrays[item.array].items for item in items if isinstance(item, Reference))
    return UNSET in items or any(UNSET in row for row in rows)
