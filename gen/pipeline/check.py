"""`gen check`: the pipeline as far as solving."""

from collections.abc import Sequence
from pathlib import Path

from gen.core.result import Result
from gen.pipeline.jobs import run_job
from gen.pipeline.options import Summary
from gen.pipeline.plan import load_course, plan
from gen.pipeline.results import result_of, summarise
from gen.scenario.discover import discover


def check(sources: Sequence[Path], kind: str | None = None) -> tuple[list[Result], Summary]:
    course = load_course(discover(sources), kind)
    tasks = plan(course)
    jobs = (task.job("check") for task in tasks)
    results = [
        result_of(task, run_job(job).outcome if job else None) for task, job in zip(tasks, jobs)
    ]
    return results, summarise(course, tasks, results)
