"""A build that has something to do. It draws only the scenarios whose jobs have changed."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gen.core.paths import DECK, REPORT, RESULTS, absolute, source_name
from gen.core.result import Outcome, Result
from gen.core.words import quoted
from gen.kinds.registry import KINDS
from gen.pipeline import freshness
from gen.pipeline.cache import Cache
from gen.pipeline.digests import code_digest, digest_of
from gen.pipeline.holders import other_holders
from gen.pipeline.manifest import Entry
from gen.pipeline.options import Look, Request, Summary
from gen.pipeline.output import OutputFolder, open_output
from gen.pipeline.plan import Task, load_course, plan
from gen.pipeline.pool import run_all
from gen.pipeline.results import result_of, summarise
from gen.report.document import results_json
from gen.report.page import report_page
from gen.scenario.discover import SourceFile
from gen.scenario.ids import clash_key


def rebuild(request: Request, files: list[SourceFile], inputs: str) -> Summary:
    course = load_course(files, request.kind)
    request.will_read(course.referenced)
    referenced = freshness.referenced_digests(course.referenced, request.output)
    tasks = plan(course)
    with open_output(request.output, "build", request.overwrite, request.say) as folder:
        if folder.old.damaged:
            request.say("The output's manifest is damaged: redrawing everything, deleting nothing.")
        folder.claim([REPORT, RESULTS, *([DECK] if request.look.pptx else [])])
        sources = [absolute(source) for source in request.sources]
        roots = {file.root for file in files}
        is_whole = any(root.is_relative_to(source) for root in roots for source in sources)
        holders = other_holders(folder, sources, course, tasks)
        if is_whole:  # another course, or a draft, had the folder before
            _announce_takeovers(request, tasks, holders)
            holders = {}
        request.will_read(holders.values())
        tasks = [_yielding(task, holders) for task in tasks]
        present = {task.id for task in tasks if clash_key(task.id) not in holders}
        gone = _settle_old_scenarios(folder, sources, is_whole, present)
        outcomes, drawn, all_cached = _outcomes(folder, request, tasks)
        results = [result_of(task, outcomes.get(index)) for index, task in enumerate(tasks)]
        _write_reports(folder, request.look, results)
        summary = summarise(course, tasks, results)
        # A source saved during the build leaves it unclear which version was read.
        # A receipt does not cover the holders, which may give their ids up.
        if all_cached and not holders and inputs == freshness.inputs_digest(request, files):
            folder.new.receipt = freshness.receipt(inputs, referenced, summary, request.output)
        folder.commit()
    summary.drawn, summary.gone = drawn, gone
    return summary


def _announce_takeovers(request: Request, tasks: Sequence[Task], holders: dict[str, Path]) -> None:
    for task in tasks:
        if holder := holders.get(clash_key(task.id)):
            request.say(
                f"The id {task.id} is also that of {source_name(holder, Path.cwd())}, whose "
                "figures this build replaces. To keep both, give each its own folder with -o."
            )


def _yielding(task: Task, holders: dict[str, Path]) -> Task:
    """The task, in error if its id is another file's."""
    if holder := holders.get(clash_key(task.id)):
        return task.refused_its_id(
            f"The id {quoted(task.id)} is also that of "
            f"{source_name(holder, task.scenario.draft.file.root)}, whose figures are in the "
            "output folder. Give one of them an id of its own, or choose another folder with -o."
        )
    return task


def _settle_old_scenarios(
    folder: OutputFolder, sources: Sequence[Path], is_whole: bool, present: set[str]
) -> list[str]:
    """Keep those outside this build's sources; remove the others that are gone, and name them."""
    gone = []
    for identifier, entry in folder.old.scenarios.items():
        origin = absolute(folder.path / entry.origin)
        if identifier in present:
            continue
        if any(map(origin.is_relative_to, sources)) or (is_whole and not origin.exists()):
            # Now, not at the end: where case is ignored, a new id may be the same folder.
            folder.remove(entry.files)
            gone += [identifier] if entry.files else []
        else:
            folder.new.scenarios[identifier] = entry
            folder.keep(entry.files)
    return gone


def _outcomes(
    folder: OutputFolder, request: Request, tasks: Sequence[Task]
) -> tuple[dict[int, Outcome], int, bool]:
    """Each sound task's outcome by its index, how many were drawn, and whether all are cached."""
    cache, code, look = Cache(folder), code_digest(), request.look
    outcomes: dict[int, Outcome] = {}
    stale = []
    for index, task in enumerate(tasks):
        if job := task.job("build", look.theme, look.vector_forms):
            key, old = digest_of(job, code), folder.old.scenarios.get(task.id)
            is_fresh = not request.force and old and old.key == key
            if (
                is_fresh
                and old
                and all(map(folder.is_intact, old.files))
                and (hit := cache.get(key))
            ):
                outcomes[index] = hit
                folder.keep(old.files)
                folder.new.scenarios[task.id] = Entry(_origin(task, folder.path), key, old.files)
            else:
                stale.append((index, job, key))
    all_cached = True
    request.progress(0, len(stale))
    with closing(run_all([job for _, job, _ in stale], request.jobs)) as finished:
        for count, (position, done) in enumerate(finished, 1):
            index, _, key = stale[position]
            task, outcomes[index] = tasks[index], done.outcome
            names = [f"{task.id}/{name}" for name in done.files]
            for name, data in zip(names, done.files.values()):
                folder.write(name, data)
            if done.crashed:
                all_cached = False
            else:
                cache.put(key, done.outcome)
                folder.new.scenarios[task.id] = Entry(_origin(task, folder.path), key, names)
            request.progress(count, len(stale))
    cache.save()
    return outcomes, len(stale), all_cached


def _origin(task: Task, output: Path) -> str:
    return source_name(task.scenario.draft.file.path, absolute(output))


def _write_reports(folder: OutputFolder, look: Look, results: Sequence[Result]) -> None:
    folder.write(RESULTS, results_json(results).encode())
    if look.pptx:
        from gen.report.deck import deck  # python-pptx is slow to import

        folder.write(DECK, deck(results, look.title, look.theme, folder.read))
    embed = folder.read if look.single_file else None
    folder.write(REPORT, report_page(results, KINDS, look.title, look.pptx, embed).encode())
