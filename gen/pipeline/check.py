"""`gen check`: the pipeline as far as solving."""

from collections.abc import Sequence
from pathlib import Path

from gen.core.result import Result
from gen.pipeline.jobs import Purpose, job_for, run_job
from gen.pipeline.options import Summary
from gen.pipeline.plan import load_course, plan
from gen.pipeline.results import result_of, summarise
from gen.scenario.discover import discover


def check(sources: Sequence[Path], kind: str | None = None) -> tuple[list[Result], Summary]:
    course = load_course(discover(sources), kind)
    scenarios, results = plan(course.scenarios), []
    for scenario in scenarios:
        job = job_for(scenario, Purpose.CHECK)
        results.append(result_of(scenario, run_job(job) if job else None))
    return results, summarise(course, scenarios, results)
