"""A worksheet's student page and its key."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from gen.core.result import Image, Result
from gen.core.tables import Table
from gen.report.templating import render

_page = partial(render, "sheet.html.j2")


@dataclass(frozen=True)
class Item:
    """All that the sheet's template gets. A student's items have no answer to give away."""

    lead: str
    prompt: str
    conventions: Sequence[str]
    givens: Sequence[Table]
    image: Image
    url: str
    answer: str = ""
    origin: str = ""


def question_file(number: int) -> str:
    return f"question-{number}.png"


def student_page(results: Sequence[Result], title: str, version: int) -> str:
    items = []
    for number, result in enumerate(results, 1):
        question, image = result.outcome.question, _image(result, "question")
        assert question
        wording = result.question, question.prompt, question.conventions, question.givens
        items.append(Item(*wording, image, question_file(number)))
    return _page(title=title, version=version, items=items, is_key=False)


def key_page(results: Sequence[Result], title: str, version: int, seed: int) -> str:
    items = []
    for result in results:
        question, image = result.outcome.question, _image(result, "answer")
        assert question
        origin = " ".join([f"{result.title} ({result.source}:{result.line}).", *result.provenance])
        url = quote(result.path(image.files[0]))
        wording = result.question, question.prompt, (), ()
        items.append(Item(*wording, image, url, question.reason, origin))
    return _page(title=title, version=version, items=items, is_key=True, seed=seed)


def _image(result: Result, name: str) -> Image:
    return next(figure.images[0] for figure in result.outcome.figures if figure.name == name)
