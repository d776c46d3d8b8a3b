"""Load what a rebuild needs while the reader is still looking, so that the first save is quick."""

import gc
from importlib import import_module

from gen.kinds.registry import KINDS
from gen.report.page import report_page

_IMPORTED_WHEN_NEEDED = ("gen.pipeline.rebuild", "gen.draw.encoding", "gen.draw.plotting")


def warm_up() -> None:
    """The first build leaves this undone if it finds nothing to do, or draws in workers."""
    for name in _IMPORTED_WHEN_NEEDED:
        import_module(name)
    labels = {name: kind.label for name, kind in KINDS.items()}
    report_page([], labels, "", has_deck=False, embed=None)
    gc.collect()
    gc.freeze()  # so that no later search for garbage goes through the libraries
