"""`gen worksheet`: the pipeline once for each version, with questions in place of figures."""

from collections.abc import Sequence
from contextlib import closing

from gen.contract.context import Edition
from gen.core.faults import Stop
from gen.core.paths import REPORT, RESULTS
from gen.core.result import Result
from gen.pipeline.build import source_files
from gen.pipeline.digests import digest_of
from gen.pipeline.exposure import KEY, STUDENT, refuse_if_published
from gen.pipeline.jobs import Done, Job
from gen.pipeline.options import Request, Summary
from gen.pipeline.output import OutputFolder, open_output
from gen.pipeline.plan import load_course, plan
from gen.pipeline.pool import run_all
from gen.pipeline.results import result_of, summarise
from gen.report.document import results_json
from gen.report.sheets import key_page, question_file, student_page


def worksheets(request: Request, versions: int, seed: int) -> Summary:
    """Writes nothing unless every version is sound: a sheet is no use without a true key."""
    refuse_if_published(request.output)
    course = load_course(source_files(request), request.kind)
    plans = [plan(course, Edition(seed, version)) for version in range(1, versions + 1)]
    jobs = [[task.job("worksheet", "print") for task in tasks] for tasks in plans]
    finished = _run_each_once([job for own in jobs for job in own if job], request)
    done = [[finished[digest_of(job)] if job else None for job in own] for own in jobs]
    results = [
        [result_of(task, each.outcome if each else None) for task, each in zip(tasks, own)]
        for tasks, own in zip(plans, done)
    ]
    summaries = [summarise(course, tasks, own) for tasks, own in zip(plans, results)]
    summary = next((each for each in summaries if not each.all_is_well), summaries[0])
    summary.messages = list(dict.fromkeys(said for each in summaries for said in each.messages))
    summary.drawn = sum(bool(result.outcome.question) for result in results[0])
    if not summary.all_is_well:
        return summary
    if not summary.drawn:
        raise Stop("None of these scenarios makes a question: each is too large, or asks nothing.")
    with open_output(request.output, "worksheet", request.overwrite, request.say) as folder:
        for version, (own_results, own_done) in enumerate(zip(results, done), 1):
            asked = [
                (r, d.files) for r, d in zip(own_results, own_done) if d and r.outcome.question
            ]
            _write_version(folder, request.look.title, version, seed, asked)
        folder.commit()
    return summary


def _run_each_once(jobs: Sequence[Job], request: Request) -> dict[str, Done]:
    """A fixed scenario is the same job in every version."""
    distinct = {digest_of(job): job for job in jobs}
    keys, finished = list(distinct), {}
    with closing(run_all(list(distinct.values()), request.jobs)) as results:
        for index, done in results:
            finished[keys[index]] = done
            request.progress(len(finished), len(keys))
    return finished


def _write_version(
    folder: OutputFolder,
    title: str,
    version: int,
    seed: int,
    asked: Sequence[tuple[Result, dict[str, bytes]]],
) -> None:
    student, key = f"{STUDENT}/{version}", f"{KEY}/{version}"
    for number, (result, files) in enumerate(asked, 1):
        folder.write(f"{student}/{question_file(number)}", files["question.png"])
        for name, data in files.items():
            folder.write(f"{key}/{result.path(name)}", data)
    results = [result for result, _ in asked]
    folder.write(f"{student}/{REPORT}", student_page(results, title, version).encode())
    folder.write(f"{key}/{REPORT}", key_page(results, title, version, seed).encode())
    folder.write(f"{key}/{RESULTS}", results_json(results).encode())
