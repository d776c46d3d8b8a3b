"""The pages that get printed: the students' sheets, and their keys."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from gen.core.numbers import Number, in_full
from gen.core.result import Image
from gen.report import prose
from gen.report.exam import Item, Paper
from gen.report.print_sizes import answer_width, choice_widths, question_width
from gen.report.shared_notes import notes_of
from gen.report.templating import renderer


@dataclass(frozen=True)
class Picture:
    path: str
    """Within its version's folder."""
    alt: str
    image: Image
    width_mm: float


@dataclass(frozen=True)
class Heading:
    title: str
    seed: int
    instructions: str


def student_files(item: Item) -> Iterator[tuple[str, bytes]]:
    """In letter order: neither a file's name nor its time may tell which choice is right."""
    for picture in (_question_picture(item), *_choice_pictures(item, is_key=False).values()):
        if picture:
            yield picture.path, item.png(picture.image)


def page(papers: Sequence[Paper], heading: Heading, is_key: bool, is_of_all: bool) -> str:
    """A page of all versions lies above their folders; that of one lies inside its own."""
    return _template("sheet-key.html.j2" if is_key else "sheet-student.html.j2")(
        papers=papers, heading=heading, is_of_all=is_of_all
    )


@cache
def _template(name: str) -> Callable[..., str]:
    filters: dict[str, Callable[..., object]] = {
        "prose": prose.as_html,
        "points": _points,
        "notes": lambda paper: notes_of([item.question.conventions for item in paper.items]),
        "question_picture": _question_picture,
        "answer_picture": _answer_picture,
        "choice_pictures": _choice_pictures,
        "has_fixed_font": _has_fixed_font,
    }
    return renderer(name, filters)


def _points(points: Number) -> str:
    return f"{in_full(points)} point{'' if points == 1 else 's'}"


def _question_picture(item: Item) -> Picture | None:
    image = item.image("question")
    if image is None:
        return None
    width = question_width(image, item.question)
    return Picture(f"question-{item.number}.png", image.alt, image, width)


def _answer_picture(item: Item) -> Picture | None:
    image = item.image("answer")
    if image is None:
        return None
    return Picture(item.result.path(image.files[0]), image.alt, image, answer_width(image))


def _choice_pictures(item: Item, is_key: bool) -> dict[str, Picture]:
    """By letter. Empty if the choices are words."""
    found = {letter: item.image(choice.figure) for letter, choice in item.choices.items()}
    images = {letter: image for letter, image in found.items() if image}
    widths = choice_widths(list(images.values())) if images else []
    pictures = {}
    for (letter, image), width in zip(images.items(), widths):
        name = f"question-{item.number}-{letter.lower()}.png"
        path = item.result.path(image.files[0]) if is_key else name
        pictures[letter] = Picture(path, item.choices[letter].text, image, width)
    return pictures


def _has_fixed_font(item: Item) -> bool:
    return item.question.is_about_code or any("\n" in each.text for each in item.choices.values())
