"""Run jobs on all cores, or right here when starting workers would cost more than it saves."""

import gc
import logging
import os
import signal
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager

from gen.core.faults import Message
from gen.core.result import Outcome
from gen.pipeline.jobs import Job, run_job

_WORTH_A_POOL = 40
"""In the units of `Kind.cost`: about a second of drawing."""
_WINDOWS_MOST_WORKERS = 61


def run_all(
    jobs: Sequence[Job], most_workers: int | None
) -> Generator[tuple[int, Outcome], None, None]:
    """Each job's index and outcome, in whatever order they finish."""
    cost = sum(job.kind.cost for job in jobs)
    worthwhile = min(len(jobs), 2 * cost // _WORTH_A_POOL)
    workers = min(most_workers or _cores(), worthwhile, _WINDOWS_MOST_WORKERS)
    if workers < 2:
        yield from enumerate(map(run_job, jobs))
        return
    waiting = sorted(range(len(jobs)), key=lambda at: jobs[at].kind.cost)  # taken from the end
    while waiting:
        suspects: list[int] = []
        yield from _in_a_pool(jobs, waiting, workers, suspects)
        for index in suspects:  # a worker died: find out, one at a time, whose fault it was
            guilty: list[int] = []
            yield from _in_a_pool(jobs, [index], 1, guilty)
            if guilty:
                text = "The process drawing this scenario died, perhaps because memory ran out."
                yield index, Outcome(errors=[Message(f"{text} Make it smaller.")], crashed=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_a_pool(
    jobs: Sequence[Job], waiting: list[int], workers: int, unfinished: list[int]
) -> Iterator[tuple[int, Outcome]]:
    """Empty `waiting`, unless a worker dies: then the jobs under way go to `unfinished`."""
    import multiprocessing
    from concurrent import futures

    others = set(multiprocessing.active_children())
    # Spawned everywhere, as on Windows and macOS: a fork would inherit the lock and Rich's thread.
    context = multiprocessing.get_context("spawn")
    pool = futures.ProcessPoolExecutor(workers, context, _prepare_worker)
    running: dict[futures.Future[Outcome], int] = {}
    try:
        while waiting or running:
            while waiting and len(running) < 2 * workers:  # so that few results wait in memory
                with _ctrl_c_held_back():
                    running[pool.submit(run_job, jobs[waiting[-1]])] = waiting[-1]
                    waiting.pop()
            for future in futures.wait(running, return_when=futures.FIRST_COMPLETED).done:
                outcome = future.result()
                yield running.pop(future), outcome
    except futures.BrokenExecutor:
        unfinished += running.values()
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()  # they hold nothing that needs saving, and an orderly exit is slow
        # Else the pool waits for ever for the rest of a result that a worker was sending.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker started now inherits this, and so prints no traceback while it is still loading."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(20_000)  # speeds up imports, yet still frees finished plots soon
    logging.disable(logging.WARNING)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
