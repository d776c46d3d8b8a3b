"""What a kind provides for multiple choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from gen.core.question import Answers, Question
from gen.core.randomness import Dice
from gen.draw.page import Style
from gen.draw.scene import Scene

R = TypeVar("R")
A = TypeVar("A")


def _yes(answer: object) -> bool:
    return True


@dataclass(frozen=True, kw_only=True)
class Choosing(Generic[R, A]):
    question: Callable[[A], Question]
    """Worded for choosing. It may ask for less than the open question does."""
    always: Callable[[A], Sequence[Answers]] | None = None
    """Offered right or wrong, as "No aim hits it" must be, or its presence would tell."""
    mistaken: Callable[[A, R], Answers | None] | None = None
    """What a program with a mistake's rules answers to that question. None if that makes no choice:
    it throws, or the mistake is not for this problem, or its answer is right as well."""
    near_miss: Callable[[A, Answers, Dice], Answers]
    """A small step from these answers, which need not be the right ones, to others as plausible.
    The step back should be as likely, or the right choice would stand out among its misses."""
    text: Callable[[A, Answers], str]
    """The same words for any two answers that a student could not tell apart."""
    picture: Callable[[A, Answers, Style], Scene] | None = None
    """For a choice whose text is no more than its alt text, as a grid's is."""
    is_pictured: Callable[[A], bool] = _yes
    """For a kind that has `picture`, but asks some questions whose choices are words."""
