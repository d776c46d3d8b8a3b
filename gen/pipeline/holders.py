"""Find the ids that a build wants, but whose figures belong to a file outside its sources."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from gen.core.paths import absolute
from gen.kinds.registry import PATTERN_KIND
from gen.pipeline.output import OutputFolder
from gen.pipeline.plan import Task, plan
from gen.scenario.discover import PATTERN_SUFFIXES, SCENARIO_SUFFIXES, SourceFile
from gen.scenario.ids import clash_key
from gen.scenario.load import Course, load


def other_holders(
    folder: OutputFolder, sources: Sequence[Path], course: Course, tasks: Sequence[Task]
) -> dict[str, Path]:
    """Each such id's file, by `clash_key`. A scenario that has merely moved is not among them."""
    wanted = {clash_key(task.id): task.scenario.draft.file.path for task in tasks}
    ids_in = cache(_ids_in)
    holders = {}
    for identifier, entry in folder.old.scenarios.items():
        key, origin = clash_key(identifier), absolute(folder.path / entry.origin)
        if key not in wanted or not entry.files or any(map(origin.is_relative_to, sources)):
            continue
        if not _is_another_file(origin, wanted[key]):
            continue
        file = SourceFile(origin, origin.parent)
        if file.is_a(SCENARIO_SUFFIXES):
            # The build that drew it may have had any folder above it for the course root.
            found = (ids_in(SourceFile(origin, root)) for root in origin.parents)
            names = {key, re.sub(r"/\d+$", "/*", key)}
            is_held = any(ids is None or ids & names for ids in found)
        else:  # its id comes from its name, until a scenario takes a pattern for its `file`
            is_held = not (file.is_a(PATTERN_SUFFIXES) and origin in course.referenced)
        if is_held:
            holders[key] = origin
    return holders


def _is_another_file(origin: Path, path: Path) -> bool:
    with suppress(OSError):  # deleted, or renamed
        return not origin.samefile(path)
    return False


def _ids_in(file: SourceFile) -> set[str] | None:
    """None if a fault hides them all. `x/*` stands for `x/1`, `x/2` and so on."""
    course = load([file], PATTERN_KIND, None)
    if any(draft.faults and not draft.settings for draft in course.drafts):
        return None
    ids = set()
    for task in plan(course):
        ids.add(clash_key(task.id))
        if task.errors:  # it may have had any number of cases
            ids.add(f"{clash_key(task.id)}/*")
    return ids
