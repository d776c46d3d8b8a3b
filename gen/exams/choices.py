"""Multiple choice: what the catalogue's mistakes give, filled up with near misses."""

from dataclasses import replace
from typing import Any

from gen.contract.kind import AnyKind
from gen.core.faults import Fault
from gen.core.question import Choice, Question
from gen.core.randomness import Dice

_USUAL_COUNT = 4
_TRIES = 300


def question_of(
    kind: AnyKind, problem: Any, answer: Any, count: int | None, is_typed: bool
) -> Question:
    """`count` is the key `choices`. `is_typed` is for an LMS, in which nothing can be drawn."""
    if count is None:
        question = kind.question(answer)
        if question.is_typed or question.is_an_essay or not is_typed:
            return question
    if kind.choosing is None:
        raise Fault.on_key("choices", "This kind has no choices. Remove the key.")
    question, dice = kind.choosing.question(answer), Dice("choices", repr(problem))
    found = [question.answers]
    for _ in range(_TRIES):
        near = kind.choosing.near_miss(answer, found[-1], dice)
        if near not in found and len(found) < (count or _USUAL_COUNT):
            found.append(near)
    choices = [Choice(each, kind.choosing.text(answer, each), each is found[0]) for each in found]
    return replace(question, choices=choices)
