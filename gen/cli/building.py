"""Run a build at the terminal: once, or after every save."""

import time
from dataclasses import replace

from gen.cli import terminal
from gen.core.faults import Stop
from gen.core.paths import DECK, REPORT, absolute
from gen.pipeline.build import build, source_files
from gen.pipeline.options import Request, Summary


def build_once(request: Request, open_report: bool) -> Summary:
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
    terminal.tell(f"The report is {request.output / REPORT}")
    if open_report:
        import webbrowser

        if not webbrowser.open(absolute(request.output / REPORT).as_uri()):
            terminal.tell("No browser could be started. Open the report yourself.")
    return summary


def build_on_save(request: Request, open_report: bool) -> None:
    from gen.pipeline.watch import watch

    source_files(request)  # a missing file is a wrong call, not something to wait for
    force = request.force

    def rebuild(watched: Request) -> None:
        nonlocal force, open_report
        try:
            build_once(replace(watched, force=force), open_report)
            force = open_report = False
        except Stop as stop:
            terminal.tell(f"gen: {stop}")
        terminal.tell("Watching for changes. Ctrl-C stops.")

    try:
        watch(request, rebuild)
    except KeyboardInterrupt:
        terminal.tell("Stopped watching.")
    except OSError as error:
        raise Stop(f"Cannot watch the sources: {error}. Build without --watch.") from error
