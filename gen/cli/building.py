"""Run a build at the terminal: once, or after every save."""

import time
from collections.abc import Callable
from dataclasses import replace

from gen.cli import terminal
from gen.core.faults import Stop
from gen.core.paths import DECK, REPORT, absolute
from gen.pipeline.build import build, source_files
from gen.pipeline.options import Request, Summary


def build_and_tell(request: Request) -> Summary:
    started = time.perf_counter()
    with terminal.progress_bar() as progress:
        summary = build(replace(request, progress=progress))
    terminal.tell_messages(summary.messages)
    for identifier in summary.gone:
        terminal.tell(f"The id {identifier} has gone, and its figures with it.")
    work = f"Drew {summary.drawn:,}" if summary.drawn else "Nothing to draw"
    terminal.tell(f"{terminal.tally(summary)}. {work} in {time.perf_counter() - started:.1f} s.")
    if request.look.pptx:
        terminal.tell(f"The deck is {request.output / DECK}")
    return summary


def build_once(request: Request, open_report: bool) -> Summary:
    summary = build_and_tell(request)
    terminal.tell(f"The report is {request.output / REPORT}")
    if open_report:
        open_in_browser(absolute(request.output / REPORT).as_uri())
    return summary


def open_in_browser(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        terminal.tell("No browser could be started. Open the report yourself.")


def build_on_save(request: Request, open_report: bool) -> None:
    def rebuild(watched: Request) -> None:
        nonlocal open_report
        build_once(watched, open_report)
        open_report = False

    on_every_save(request, rebuild)


def on_every_save(
    request: Request,
    rebuild: Callable[[Request], None],
    after_each: Callable[[], None] = lambda: None,
) -> None:
    """Until Ctrl-C. A `Stop` ends only its own build, and `force` holds until one has finished."""
    from gen.pipeline.watch import watch

    source_files(request)  # a missing file is a wrong call, not something to wait for
    force = request.force

    def attempt(watched: Request) -> None:
        nonlocal force
        try:
            rebuild(replace(watched, force=force))
            force = False
        except Stop as stop:
            terminal.tell(f"gen: {stop}")
        after_each()
        terminal.tell("Watching for changes. Ctrl-C stops.")

    try:
        watch(request, attempt)
    except KeyboardInterrupt:
        terminal.tell("Stopped watching.")
    except OSError as error:
        raise Stop(f"Cannot watch the sources: {error}. Use gen build, without --watch.") from error
