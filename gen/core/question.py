"""A problem as an exam asks it. A kind fills this in, and no other layer knows the kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gen.core.tables import Table

Answers = Mapping[str, Any]
"""Each thing that is asked for, by a label, written as the facts are."""


@dataclass(frozen=True)
class Choice:
    answers: Answers
    text: str
    """In words; or, if it has a picture, as that picture's alt text. Its spaces and lines count."""
    is_right: bool = False
    mistake: str | None = None
    """The name of the one that gives it."""
    reveals: str = ""
    """What a program with that mistake does."""
    figure: str | None = None
    """The name of its picture, among the outcome's figures."""


@dataclass(frozen=True)
class Question:
    """Only `answers`, `reason`, `key_tables` and `choices` may depend on the answer."""

    prompt: str
    conventions: Sequence[str]
    """They hold for any question of its kind, so a sheet need print each only once."""
    givens: Sequence[Table]
    """What the question's figure shows, for a reader who cannot see it."""
    answers: Answers
    reason: str

    data: Sequence[str] = ()
    """Lines that state this very case."""
    key_tables: Sequence[Table] = ()
    """For the marker, where many answers are right."""

    on_paper: str = ""
    """A sentence on what to do with the pen. Neither multiple choice nor a screen has it."""
    height_mm: int = 0
    """The least height at which its figure can be written in, if it must be."""
    blanks: Sequence[str] = ()
    """On paper, a line to write on for each of these. What is answered in the figure has none."""
    working: int = 0
    """Lines of room for it."""

    is_typed: bool = True
    """A student could type each answer, in only one right way: a number, a list of numbers, a truth
    value, a word from `options`, or one line of text. Else an LMS gets multiple choice."""
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For an answer that is one of a few words: all of them, by its label."""
    is_an_essay: bool = False
    """Only a person can mark it."""

    choices: Sequence[Choice] = ()
    """For multiple choice. A sheet shuffles them."""
    is_about_code: bool = False
    """Its choices are a program's output or values, and so are set in a fixed font."""
    shows_a_program: bool = False
    """Its figure is code, which a sheet prints larger, and a lone answer may take several lines."""
