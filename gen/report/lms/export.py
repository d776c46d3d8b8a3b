"""The files of `--lms`."""

from collections.abc import Iterable, Sequence

from gen.core.paths import LMS, LMS_FILES
from gen.report.exam import Paper
from gen.report.lms.canvas import canvas_zip
from gen.report.lms.moodle import moodle_xml
from gen.report.lms.quiz import quiz_of

_WRITERS = {"canvas": canvas_zip, "moodle": moodle_xml}


def lms_files(papers: Sequence[Paper], title: str, systems: Iterable[str]) -> dict[str, bytes]:
    """By their names in the output folder."""
    quiz = quiz_of(papers, title)
    return {f"{LMS}/{LMS_FILES[system]}": _WRITERS[system](quiz) for system in systems}
