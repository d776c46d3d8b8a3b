"""Join a task to its outcome: judge `expect`, and give every message its place."""

from collections.abc import Sequence
from dataclasses import replace

from gen.core.faults import Message
from gen.core.paths import absolute
from gen.core.result import Outcome, Result, Status
from gen.pipeline.options import Summary
from gen.pipeline.plan import Task
from gen.scenario import expect
from gen.scenario.load import Course

_UNUSED = (
    "Nothing uses this file. Name it under a scenario's file; or, if it holds a grid, "
    "on the command line with --kind."
)


def result_of(task: Task, outcome: Outcome | None) -> Result:
    scenario, draft = task.scenario, task.scenario.draft
    outcome = outcome or Outcome()
    errors = [*task.errors, *outcome.errors]
    expectations = [] if errors else expect.compare(scenario.expected, outcome.facts)
    unmet = [
        expect.mismatch(each, scenario.expected[each.fact], outcome.facts[each.fact])
        for each in expectations
        if not each.met
    ]
    status: Status = "error" if errors else "failed" if unmet else "ok"
    messages = list(dict.fromkeys(draft.message("error", message) for message in errors + unmet))
    messages.sort(key=lambda message: (message.source != draft.source, message.line or 0))
    messages += [
        draft.message("warning", message) for message in (*task.warnings, *outcome.warnings)
    ]
    return Result(
        task.id,
        scenario.kind.name if scenario.kind else None,
        task.title,
        draft.source,
        draft.line,
        status,
        messages[0].text if errors else outcome.summary,
        outcome,
        messages,
        expectations,
        note=draft.own_text("note"),
        question=draft.own_text("question"),
        provenance=task.case.provenance if task.case else (),
        text=draft.text,
    )


def summarise(course: Course, tasks: Sequence[Task], results: Sequence[Result]) -> Summary:
    said = [
        Message(file.why_unreadable or _UNUSED, source=str(file.path), level="note")
        for file in course.unused
    ]
    for task, result in zip(tasks, results):
        for message in result.messages:
            path = absolute(task.scenario.draft.file.root / str(message.source))
            is_one_of_several = result.status == "failed" and len(task.scenario.cases) > 1
            text = (f"{result.id}: " if is_one_of_several else "") + message.text
            said.append(replace(message, text=text, source=str(path)))
    statuses = [result.status for result in results]
    return Summary(
        len(results),
        statuses.count("failed"),
        statuses.count("error"),
        list(dict.fromkeys(said)),  # a fault in `_defaults.yaml` is told once
    )
