"""`gen check`: the pipeline as far as solving."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gen.core.result import Result
from gen.pipeline.jobs import Purpose, job_for, run_job
from gen.pipeline.options import Summary
from gen.pipeline.plan import load_course, plan
from gen.pipeline.recordings import Recordings
from gen.pipeline.results import result_of, summarise
from gen.scenario.discover import discover


def check(
    sources: Sequence[Path], kind: str | None = None, run: bool = False
) -> tuple[list[Result], Summary]:
    course = load_course(discover(sources), kind)
    with closing(Recordings(run)) as recordings:
        scenarios, results = plan(course.scenarios, recordings), []
    for scenario in scenarios:
        job = job_for(scenario, Purpose.CHECK)
        results.append(result_of(scenario, run_job(job) if job else None))
    return results, summarise(course, scenarios, results)
