"""A quiz as any LMS could hold it. The writers get nothing else."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from gen.core.numbers import Number


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    alt: str
    width: int
    """On the screen."""

    @property
    def name(self) -> str:
        """It follows from the pixels alone, so it tells a student nothing that they do not."""
        return f"{hashlib.sha256(self.png).hexdigest()[:16]}.png"


@dataclass(frozen=True)
class Spoken:
    """For screen readers only."""

    html: Markup


Content = tuple[Markup | Picture | Spoken, ...]


def pictures_in(content: Content) -> list[Picture]:
    return [part for part in content if isinstance(part, Picture)]


@dataclass(frozen=True)
class Dialect:
    """How an LMS wants its HTML."""

    folder: str
    """The address of a picture, up to its name."""
    spoken_class: str
    guard: Callable[[str], str]
    """Keeps the LMS from taking anything in a piece of HTML for its own syntax."""
    guard_attribute: Callable[[str], str] = str

    def html(self, content: Content) -> str:
        return "\n".join(map(self._part, content))

    def _part(self, part: Markup | Picture | Spoken) -> str:
        if isinstance(part, Picture):
            alt = self.guard_attribute(str(Markup.escape(part.alt)))
            size = f'width="{part.width}" style="max-width: 100%; height: auto;"'
            return f'<p><img src="{self.folder}/{part.name}" alt="{alt}" {size}></p>'
        if isinstance(part, Spoken):
            return f'<div class="{self.spoken_class}">{self.guard(str(part.html))}</div>'
        return self.guard(str(part))


@dataclass(frozen=True)
class Blank:
    right: str
    is_a_number: bool = False
    options: tuple[str, ...] = ()
    """All that it could be, if it is one of a few words."""


@dataclass(frozen=True)
class Line:
    label: str
    blanks: tuple[Blank, ...]

    def html(self, guard: Callable[[str], str], boxes: Iterator[str]) -> str:
        """Takes as many of the boxes as it has blanks."""
        label = guard(str(Markup.escape(self.label)))
        return f"<p>{' '.join([f'{label}:', *(next(boxes) for _ in self.blanks)])}</p>"


@dataclass(frozen=True)
class Typed:
    lines: tuple[Line, ...]

    @property
    def blanks(self) -> list[Blank]:
        return [blank for line in self.lines for blank in line.blanks]

    def html(self, dialect: Dialect, boxes: Sequence[str]) -> str:
        """`boxes` is the LMS's syntax for each blank. A lone blank has none: its box follows."""
        remaining = iter(boxes or [""])
        return "\n".join(line.html(dialect.guard, remaining) for line in self.lines)


@dataclass(frozen=True)
class Option:
    content: Content
    is_right: bool
    feedback: Content = ()


@dataclass(frozen=True)
class Chosen:
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Essay:
    for_the_grader: Content


@dataclass(frozen=True)
class Version:
    name: str
    text: Content
    response: Typed | Chosen | Essay
    feedback: Content
    """Shown after marking, whatever the answer was."""

    @property
    def pictures(self) -> list[Picture]:
        """All that a student may get to see."""
        options = self.response.options if isinstance(self.response, Chosen) else ()
        contents = [self.text, *(option.content for option in options), self.feedback]
        return [picture for content in contents for picture in pictures_in(content)]


@dataclass(frozen=True)
class Group:
    """Each student draws one of its versions."""

    name: str
    points: Number
    versions: tuple[Version, ...]


@dataclass(frozen=True)
class Quiz:
    title: str
    code: str
    """Tells it from other quizzes of its title, which an import would otherwise mix with it."""
    groups: tuple[Group, ...]
