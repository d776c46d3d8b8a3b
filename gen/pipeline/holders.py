"""Find the ids that a build wants, but whose figures belong to a file outside its sources."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from gen.core.paths import absolute, source_name
from gen.core.words import quoted
from gen.kinds.registry import PATTERN_KIND
from gen.pipeline.options import Request
from gen.pipeline.output import OutputFolder
from gen.pipeline.plan import plan
from gen.pipeline.recordings import Recordings
from gen.scenario.discover import PATTERN_SUFFIXES, SCENARIO_SUFFIXES, SourceFile
from gen.scenario.ids import clash_key
from gen.scenario.load import Course, load
from gen.scenario.scenario import Scenario


def yield_ids(
    folder: OutputFolder, request: Request, course: Course, planned: list[Scenario], is_whole: bool
) -> dict[str, Path]:
    """Put each scenario with such an id in error, and give the ids' files by `clash_key`."""
    sources = [absolute(source) for source in request.sources]
    holders = _holders(folder, sources, course, planned)
    for scenario in planned:
        holder = holders.get(clash_key(scenario.id))
        if holder and is_whole:  # another course, or a draft, had the folder before
            request.say(
                f"The id {scenario.id} is already used by {source_name(holder, Path.cwd())}, whose "
                "figures this build replaces. To keep both, give each its own folder with -o."
            )
        elif holder:
            scenario.refuse_id(
                f"The id {quoted(scenario.id)} is already used by "
                f"{source_name(holder, scenario.file.root)}, whose figures are in the output "
                "folder. Give one of them an id of its own, or choose another folder with -o."
            )
    return {} if is_whole else holders


def _holders(
    folder: OutputFolder, sources: Sequence[Path], course: Course, scenarios: list[Scenario]
) -> dict[str, Path]:
    """A scenario that has merely moved is not among them."""
    wanted = {clash_key(scenario.id): scenario.file.path for scenario in scenarios}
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
    if not all(scenario.values or scenario.is_sound for scenario in course.scenarios):
        return None
    ids = set()
    for scenario in plan(course.scenarios, Recordings()):
        ids.add(clash_key(scenario.id))
        if not scenario.is_sound:  # it may have had any number of cases
            ids.add(f"{clash_key(scenario.id)}/*")
    return ids
