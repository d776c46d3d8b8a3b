"""Which aim hits the first target? The right one is the best, which the key's map shows."""

import math
from dataclasses import replace

from gen.core.question import Answers, Question
from gen.core.randomness import Dice
from gen.core.words import capitalised
from gen.kinds.cannon import aiming, java
from gen.kinds.cannon import question as open_question
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.rules import Aim, Rules

_LABEL = "Aim that hits target 1"
NO_AIM: Answers = {_LABEL: None}
_FARTHEST = 45
"""The declination. The best aim's is never above it, so nor is a near miss's."""
_STEPS = range(4, 180, 2)


def question(answer: CannonAnswer) -> Question:
    asked, best = open_question.question(answer), answer.best.get(0)
    reason = open_question.an_aim_for(answer, 0)
    return replace(
        asked,
        prompt=f"Which aim hits {'the target' if len(answer.targets) == 1 else 'target 1'}?",
        answers={_LABEL: list(best.aim)} if best else NO_AIM,
        reason=f"{reason} The shot {open_question.flight_in_words(best)}." if best else reason,
        key_tables=(),
        blanks=(),
    )


def mistaken(answer: CannonAnswer, rules: Rules) -> Answers | None:
    """An aim that such a program takes for a hit."""
    cannon, target = answer.problem.cannon(), answer.problem.targets[0]
    aims = sorted(aiming.hitting_aims(cannon, target, rules).keys() - set(answer.hitting[0]))
    # Not its best: that would share an angle with the right aim, and so point to it.
    aims = Dice(target, type(rules).__name__).shuffled(aims)
    # Most mistakes need a steeper shot, so left alone the right aim would never be the steepest.
    if 0 in answer.best and not Dice(target).next_int(3):
        aims = [aim for aim in aims if aim[1] < answer.best[0].aim[1]]
    aims.sort(key=lambda aim: aim[1] > _FARTHEST)
    return next(({_LABEL: list(aim)} for aim in aims if _surely_misses(answer, aim)), None)


def near_miss(answer: CannonAnswer, answers: Answers, dice: Dice) -> Answers:
    """In ever longer steps, until one leaves the target."""
    if answers[_LABEL] and not dice.next_int(8):
        return NO_AIM
    bearing, declination = answers[_LABEL] or _towards_the_target(answer)
    for step in _STEPS:
        aim = (
            (bearing + dice.between(-step, step)) % 360,
            declination + dice.between(-step, step),
        )
        if 0 < aim[1] <= _FARTHEST and _surely_misses(answer, aim):
            return {_LABEL: list(aim)}
    return NO_AIM


def text(answers: Answers) -> str:
    if answers[_LABEL] is None:
        return "No whole-degree aim hits it"
    return capitalised(open_question.aim_in_words(answers[_LABEL]))


def _towards_the_target(answer: CannonAnswer) -> Aim:
    start, end = answer.problem.location, answer.problem.targets[0].centre
    return round(math.degrees(math.atan2(end.x - start.x, end.y - start.y))), _FARTHEST


def _surely_misses(answer: CannonAnswer, aim: Aim) -> bool:
    """Before the cut to whole metres and after it, whatever the last bit of a float."""
    cannon, target = answer.problem.cannon(), answer.problem.targets[0]
    flight = cannon.aim(*aim)
    if target.is_hit(flight.impact) or target.is_hit(flight.landing):
        return False
    return not any(map(target.is_hit, java.other_impacts(cannon, *aim)))
