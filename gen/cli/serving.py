"""The command `gen serve`."""

import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from gen.cli import options, terminal
from gen.pipeline.options import Look, Request

EXAMPLES = options.examples("gen serve", "gen serve scenarios/week9.yaml --theme dark --run")


def serve(
    sources: options.Sources = None,
    output: options.Output = Path("output"),
    title: options.Title = Look.title,
    theme: options.Theme = options.ThemeName.light,
    formats: options.Formats = "png",
    pptx: options.Pptx = False,
    template: options.Template = None,
    single_file: options.SingleFile = False,
    run: options.Run = False,
    kind: options.KindOfFiles = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
    overwrite: options.Overwrite = False,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, metavar="N", help="If it is busy, the next is taken.")
    ] = 8436,
    no_open: Annotated[bool, typer.Option("--no-open", help="Start no browser.")] = False,
) -> None:
    """Build, open the report, and show each save in it."""
    with terminal.stops_reported():
        look = options.look_of(title, theme, formats, pptx, single_file, template)
        given = options.sources_of(sources)
        request = Request(
            given, output, look, kind, jobs, force, overwrite, say=terminal.tell, run=run
        )
        _serve(request, port, not no_open)


def _serve(request: Request, port: int, open_report: bool) -> None:
    from gen.cli.building import build_and_tell, on_every_save, open_in_browser
    from gen.serving.server import listen
    from gen.serving.site import Site
    from gen.serving.warming import warm_up

    site, is_answering = Site(request.output), False

    def rebuild(watched: Request) -> None:
        with site.building():
            build_and_tell(watched)

    def after_each() -> None:
        nonlocal is_answering
        if not is_answering:  # not sooner, or a tab from an earlier run would be sent an empty page
            is_answering = True
            stack.enter_context(server.answering())
            if open_report:  # some browsers do not return until they are closed
                threading.Thread(target=open_in_browser, args=[server.address], daemon=True).start()
            warm_up()
        terminal.tell(f"The report is at {server.address}")

    with listen(port, site) as server, ExitStack() as stack:
        on_every_save(request, rebuild, after_each)
