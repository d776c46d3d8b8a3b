"""`gen build`: do nothing if nothing has changed, and else rebuild."""

from gen.core.faults import Stop
from gen.core.paths import absolute
from gen.pipeline.exposure import refuse_if_keys_within
from gen.pipeline.freshness import Freshness
from gen.pipeline.options import Request, Summary
from gen.scenario.discover import SourceFile, discover


def build(request: Request) -> Summary:
    files = source_files(request)
    refuse_if_keys_within(request.output)
    freshness = Freshness(request, files)
    if summary := freshness.summary_if_unchanged():
        return summary
    from gen.pipeline.rebuild import rebuild  # its imports take longer than all of the above

    return rebuild(request, files, freshness)


def source_files(request: Request) -> list[SourceFile]:
    if absolute(request.output) in map(absolute, request.sources):
        raise Stop(f'"{request.output}" is a source. Choose another folder for the output with -o.')
    return discover(request.sources, request.output)
