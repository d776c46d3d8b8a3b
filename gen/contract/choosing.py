"""What a kind provides for multiple choice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from gen.core.question import Answers, Question
from gen.core.randomness import Dice
from gen.draw.page import Style
from gen.draw.scene import Scene

A = TypeVar("A")


@dataclass(frozen=True, kw_only=True)
class Choosing(Generic[A]):
    question: Callable[[A], Question]
    """Worded for choosing. It may ask for less than the open question does."""
    near_miss: Callable[[A, Answers, Dice], Answers]
    """A small step from these answers, which need not be the right ones, to others as plausible."""
    text: Callable[[A, Answers], str]
    picture: Callable[[A, Answers, Style], Scene] | None = None
