"""From a course's files to its tasks: each scenario's final id, and the problem that it poses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gen.contract.context import Case, Edition
from gen.core import limits
from gen.core.faults import Message, Stop
from gen.core.words import capitalised, listed, one_line, quoted, with_article
from gen.kinds.registry import KINDS, PATTERN_KIND
from gen.pipeline.jobs import Job, describe_bug
from gen.scenario import ids
from gen.scenario.discover import SourceFile
from gen.scenario.load import Course, Draft, load, too_many
from gen.scenario.validate import Scenario, find_kind, validate


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    scenario: Scenario
    case: Case | None
    errors: Sequence[Message]
    warnings: Sequence[Message]

    def job(
        self, purpose: str, theme: str = "light", vector_forms: tuple[str, ...] = ()
    ) -> Job | None:
        """None for a task in error."""
        kind, spec = self.scenario.kind, self.scenario.spec
        if self.errors or not (kind and spec and self.case):
            return None
        job = Job(kind, self.case.problem, theme=theme, vector_forms=vector_forms, purpose=purpose)
        if purpose == "worksheet":  # never with a caption: a title may tell the answer
            return replace(job, figures=("question", "answer"))
        named = spec.figures is not None and "all" not in spec.figures
        usual = spec.FIGURES if spec.figures is None else spec.FIGURES + spec.ON_REQUEST
        figures = tuple(dict.fromkeys(spec.figures or ())) if named else usual
        caption = one_line(self.title) if spec.caption else ""
        return replace(job, figures=figures, named=named, caption=caption)

    def refused_its_id(self, text: str) -> "Task":
        key = "id" if "id" in self.scenario.draft.settings else "title"
        return replace(self, errors=[*self.errors, Message(text, key=(key,))])


def load_course(files: list[SourceFile], kind: str | None) -> Course:
    course = load(files, PATTERN_KIND, kind and _kind_for_files(kind))
    if not course.drafts:
        remedy = 'Run "gen init" for starters, or give --kind for files of grids.'
        for file in files:
            if reason := file.why_unreadable:
                remedy = f"{file.name}: {reason}"
        raise Stop(f"No scenario found. gen reads YAML, JSON and Life pattern files. {remedy}")
    return course


def plan(course: Course, edition: Edition = Edition()) -> list[Task]:  # noqa: B008 - frozen
    tasks: list[Task] = []
    for draft in course.drafts:
        tasks += _tasks(_validated(draft, edition))
        if len(tasks) > limits.SCENARIOS:
            raise Stop(too_many(len(tasks)))
    return _without_clashes(tasks)


def _kind_for_files(typed: str) -> str:
    try:
        kind = find_kind(typed, KINDS)
    except ValueError as error:
        raise Stop(f"--kind {error}") from error
    if "file" not in kind.spec.model_fields:
        readers = [name for name, other in KINDS.items() if "file" in other.spec.model_fields]
        raise Stop(
            f"{capitalised(with_article(kind.name))} scenario reads no file. "
            f"Use --kind with {listed(readers, 'or')}."
        )
    return kind.name


def _validated(draft: Draft, edition: Edition) -> Scenario:
    try:
        return validate(draft, KINDS, edition)
    except Exception as error:  # a bug must cost only this scenario
        return Scenario(draft, errors=[describe_bug(error)])


def _tasks(scenario: Scenario) -> list[Task]:
    draft, cases = scenario.draft, scenario.cases
    title = draft.own_text("title")
    if scenario.errors:
        return [
            Task(draft.id, title or draft.id, scenario, None, scenario.errors, scenario.warnings)
        ]
    if len(cases) == 1 and not (scenario.spec and scenario.spec.count):
        title = title or cases[0].title or draft.id
        return [Task(draft.id, title, scenario, cases[0], (), scenario.warnings)]
    return [
        Task(
            f"{draft.id}/{number}",
            f"{title or draft.id} ({number} of {len(cases)})",
            scenario,
            case,
            case.errors,
            scenario.warnings if number == 1 else (),
        )
        for number, case in enumerate(cases, 1)
    ]


def _without_clashes(tasks: list[Task]) -> list[Task]:
    """The first scenario with an id keeps it; each later one is in error."""
    holders: dict[str, Task] = {}
    checked = []
    for task in tasks:
        first = holders.setdefault(ids.clash_key(task.id), task)
        if first is not task:
            draft = first.scenario.draft
            case = " but for letter case" if first.id != task.id else ""
            task = task.refused_its_id(
                f"The id {quoted(task.id)} is{case} also that of {draft.source}:{draft.line}. "
                "Give one of them an id of its own."
            )
        checked.append(task)
    return checked
