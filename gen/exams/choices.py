"""Multiple choice: what the catalogue's mistakes give, filled up with near misses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gen.contract.choosing import Choosing
from gen.contract.kind import AnyKind
from gen.core.faults import Fault, Unavailable
from gen.core.question import Answers, Choice, Question
from gen.core.randomness import Dice

_USUAL_COUNT = 4
_DEALS, _TRIES = 8, 200


def question_of(kind: AnyKind, answer: Any, count: int | None, must_be_typed: bool) -> Question:
    """`count` is the key `choices`. In an LMS, what cannot be typed has choices unasked."""
    if count is None:
        question = kind.question(answer)
        if question.is_typed or question.is_an_essay or not must_be_typed:
            return question
    if kind.choosing is None:
        if count is None:
            raise Unavailable("its answer can be neither typed nor chosen")
        raise Fault.on_key("choices", f"{kind.name} cannot have choices. Remove the key.")
    question = kind.choosing.question(answer)
    dice = Dice("choices", question.givens, question.data, question.answers)
    choices = _choices(kind, kind.choosing, answer, question.answers, count or _USUAL_COUNT, dice)
    if len(choices) < (count or 2):
        remedy = f"Set choices to {len(choices)}" if choices[1:] else "Ask something else"
        raise Fault.on_key(
            "choices",
            f"choices is {count or _USUAL_COUNT}, but this question has only {len(choices)} "
            f"different answer{'s' if choices[1:] else ''} worth offering. {remedy}.",
        )
    choices = dice.shuffled(choices)  # so that a picture's number says nothing
    if kind.choosing.picture and kind.choosing.is_pictured(answer):
        choices = [replace(each, figure=f"choice-{n}") for n, each in enumerate(choices, 1)]
    return replace(question, choices=choices)


def _choices(
    kind: AnyKind, choosing: Choosing[Any, Any], answer: Any, right: Answers, count: int, dice: Dice
) -> list[Choice]:
    """Dealt until the right one has a chance place by length: it must not often be the longest."""
    mistaken = []
    for mistake in kind.catalogue.mistakes if kind.catalogue else ():
        wrong = choosing.mistaken(answer, mistake.rules) if choosing.mistaken else None
        if wrong is not None:
            text = choosing.text(answer, wrong)
            mistaken.append(Choice(wrong, text, mistake=mistake.name, reveals=mistake.does))
    if not mistaken:  # near misses are as often longer as shorter
        return _deal(choosing, answer, right, [], count, dice)
    place = dice.next_int(count)
    for deal in range(2 * _DEALS):
        offered = dice.shuffled(mistaken)
        if deal > _DEALS:  # the mistakes may all be longer, or all shorter
            del offered[dice.between(1, len(offered)) :]
        choices = _deal(choosing, answer, right, offered, count, dice)
        own, *others = (len(choice.text) for choice in choices)
        shorter, longer = sum(each < own for each in others), sum(each > own for each in others)
        if len(choices) < count or shorter <= place < count - longer:
            break
        if deal >= _DEALS and shorter and longer:
            break
    return choices


def _deal(
    choosing: Choosing[Any, Any],
    answer: Any,
    right: Answers,
    mistaken: list[Choice],
    count: int,
    dice: Dice,
) -> list[Choice]:
    """The right one comes first."""
    by_text: dict[str, Choice] = {}

    def add(answers: Answers) -> bool:
        text = choosing.text(answer, answers)
        if text in by_text:
            return False
        by_text[text] = Choice(answers, text, is_right=not by_text)
        return True

    def path() -> Iterator[Answers]:
        """Away from the right answer. Where all nearby are taken, it goes on from any of them."""
        last, tries = right, 0
        while tries < _TRIES:
            start = last if tries < _TRIES // 4 else dice.choice(list(by_text.values())).answers
            near = choosing.near_miss(answer, start, dice)
            tries += 1
            if add(near):
                last, tries = near, 0
                yield near

    add(right)
    for standing in choosing.always(answer) if choosing.always else ():
        add(standing)
    for choice in mistaken:
        if len(by_text) < count:
            by_text.setdefault(choice.text, choice)
    # Two paths of chance lengths: misses all around the right answer would point to it.
    for length in (dice.between(0, count - len(by_text)), count):
        list(islice(path(), min(length, count - len(by_text))))
    return list(by_text.values())
