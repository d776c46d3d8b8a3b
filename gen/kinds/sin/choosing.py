"""A choice among lists of rows."""

import math
from dataclasses import replace

from gen.contract.choosing import Choosing
from gen.core.faults import Unavailable
from gen.core.question import Answers, Question
from gen.core.randomness import Dice
from gen.core.words import listed
from gen.kinds.sin import java
from gen.kinds.sin.answer import SineAnswer
from gen.kinds.sin.catalogue import CATALOGUE
from gen.kinds.sin.question import labelled, question
from gen.kinds.sin.rules import Rules

_LEAST_SWING = 2


def _question(answer: SineAnswer) -> Question:
    return replace(question(answer), on_paper="", height_mm=0, blanks=())


def _mistaken(answer: SineAnswer, rules: Rules) -> Answers | None:
    try:
        gives = CATALOGUE.gives(answer.problem, rules)
    except (IndexError, Unavailable):
        return None
    rows = [gives["rows"][col] for col in answer.problem.asked_columns()]
    if None in rows or _may_be_right(answer, rows) or _is_the_other_flat_line(answer, rows):
        return None
    return labelled(answer, rows)


def _is_the_other_flat_line(answer: SineAnswer, rows: list[int]) -> bool:
    """Mistakes give a flat line and a nearly flat one. Both are struck off at once: offer one."""
    wave = answer.problem.wave
    return max(abs(row - wave.offset) for row in rows) == Dice("flat", wave).next_int(2)


def _near_miss(answer: SineAnswer, answers: Answers, dice: Dice) -> Answers:
    """One row moves a little, but not to where the curve never goes."""
    wave, rows = answer.problem.wave, list(answers.values())
    swing, at = max(math.ceil(abs(wave.amplitude)), _LEAST_SWING), dice.next_int(len(rows))
    rows[at] += dice.choice((-1, 1)) * dice.between(1, max(swing // 8, _LEAST_SWING))
    if abs(rows[at] - wave.offset) > swing or _may_be_right(answer, rows):
        return answers
    return labelled(answer, rows)


def _may_be_right(answer: SineAnswer, rows: list[int]) -> bool:
    """Where the last bit of a float decides, either row is accepted."""
    columns = answer.problem.asked_columns()
    others = java.differences(answer, columns)
    return all(row in (answer.rows[col], *others.get(col, ())) for col, row in zip(columns, rows))


def _text(answer: SineAnswer, answers: Answers) -> str:
    return f"Rows {listed(answers.values())}"


CHOOSING: Choosing[Rules, SineAnswer] = Choosing(
    question=_question, mistaken=_mistaken, near_miss=_near_miss, text=_text
)
