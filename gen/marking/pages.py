"""The class's page with its figures for the lecture, and a page for each student."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gen.core.language import Language
from gen.core.paths import MARKS, REPORT, STUDENT_PAGES
from gen.marking.judging import Mark
from gen.marking.pictures import AnswerPictures, lecture_picture
from gen.marking.suite import Suite
from gen.marking.values import input_text, reply_text, value_text
from gen.report.templating import renderer

_HARDEST_CASES = 6


def pages(suite: Suite, marks: Sequence[Mark]) -> Iterator[tuple[str, bytes]]:
    """Each file, by its name. A student's is named for their row, as no folder's name is safe."""
    language = _commonest_language(marks)
    names = [f"{STUDENT_PAGES}/{row:03}.html" for row in range(1, len(marks) + 1)]
    common = {"homework": suite.catalogue.homework, "total": len(suite.cases)}

    render, pictures = renderer("marks-student.html.j2"), AnswerPictures()
    for name, mark in zip(names, marks):
        failure = _smallest_failure(suite, mark, mark.run.language or language, pictures)
        yield name, render(mark=mark, failure=failure, **common).encode()

    mistakes = list(_mistakes_made(suite, marks, language))
    for made in mistakes:
        yield made["file"], made["picture"].png
    page = renderer("marks-class.html.j2")(
        marks=marks,
        page_names=names,
        mistakes=mistakes,
        groups=Counter(map(_group, marks)),
        hardest=list(_hardest_cases(suite, marks, language)),
        gradebook=MARKS,
        **common,
    )
    yield REPORT, page.encode()


def _commonest_language(marks: Iterable[Mark]) -> Language:
    counts = Counter(mark.run.language for mark in marks)
    return max((Language.JAVA, Language.PYTHON), key=lambda language: counts[language])


def _group(mark: Mark) -> str:
    if not mark.failed:
        return "passed"
    if mark.mistake:
        return "known"
    return "other" if mark.answered_wrongly else "unanswered"


def _smallest_failure(
    suite: Suite, mark: Mark, language: Language, pictures: AnswerPictures
) -> dict[str, Any] | None:
    """Of the cases that were answered: the others say nothing about the program."""
    if not mark.answered_wrongly:
        return None
    number = min(mark.answered_wrongly, key=lambda each: suite.cases[each - 1].size)
    case, reply = suite.cases[number - 1], mark.run.replies[number]
    return _case_as_text(suite, number, language) | {
        "got": reply_text(reply, language),
        "picture": None if mark.is_misfit else pictures.of(case, reply, mark.mistake, language),
    }


def _mistakes_made(
    suite: Suite, marks: Sequence[Mark], language: Language
) -> Iterator[dict[str, Any]]:
    """The commonest first."""
    counts = Counter(mark.mistake.name for mark in marks if mark.mistake)
    for mistake in sorted(suite.catalogue.mistakes, key=lambda each: -counts[each.name]):
        if counts[mistake.name]:
            yield {
                "mistake": mistake,
                "count": counts[mistake.name],
                "file": f"mistakes/{mistake.name}.png",
                "picture": lecture_picture(suite, mistake, language),
            }


def _hardest_cases(
    suite: Suite, marks: Sequence[Mark], language: Language
) -> Iterator[dict[str, Any]]:
    counts = Counter(number for mark in marks for number in mark.answered_wrongly)
    for number in sorted(counts, key=lambda each: (-counts[each], each))[:_HARDEST_CASES]:
        yield _case_as_text(suite, number, language) | {"count": counts[number]}


def _case_as_text(suite: Suite, number: int, language: Language) -> dict[str, Any]:
    case = suite.cases[number - 1]
    expected = value_text(case.expected, language)
    return {"number": number, "input": input_text(case, language), "expected": expected}
