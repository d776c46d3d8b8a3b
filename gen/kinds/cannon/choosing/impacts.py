"""Where do the shots land? The targets are left out: the impact nearest one would be right."""

import math
from dataclasses import replace

from gen.core.question import Answers, Question
from gen.core.randomness import Dice
from gen.kinds.cannon import java
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.question import impact_label, where_they_land
from gen.kinds.cannon.rules import Point, Rules
from gen.kinds.cannon.wording import pair

_LEAST_STEP = 2


def question(answer: CannonAnswer) -> Question:
    return replace(where_they_land(answer.without_targets()), on_paper="", height_mm=0, blanks=())


def mistaken(answer: CannonAnswer, rules: Rules) -> Answers | None:
    cannon = answer.problem.cannon()
    impacts = [rules.flight(cannon, *shot.aim).impact for shot in answer.asked]
    return None if _may_be_right(answer, impacts) else _labelled(impacts)


def near_miss(answer: CannonAnswer, answers: Answers, dice: Dice) -> Answers:
    """One impact moves a little, but not out of the cannon's reach."""
    cannon, impacts = answer.problem.cannon(), [Point(*each) for each in answers.values()]
    at, step = dice.next_int(len(impacts)), max(round(cannon.reach / 20), _LEAST_STEP)
    x, y = (part + dice.between(-step, step) for part in (impacts[at].x, impacts[at].y))
    impacts[at] = Point(x, y)
    is_too_far = math.hypot(x - cannon.location.x, y - cannon.location.y) > cannon.reach + 2
    return answers if is_too_far or _may_be_right(answer, impacts) else _labelled(impacts)


def text(answers: Answers) -> str:
    places = [pair(Point(*each)) for each in answers.values()]
    if len(places) == 1:
        return places[0]
    return "; ".join(f"Shot {number}: {place}" for number, place in enumerate(places, 1))


def _labelled(impacts: list[Point]) -> Answers:
    return {impact_label(number): [each.x, each.y] for number, each in enumerate(impacts, 1)}


def _may_be_right(answer: CannonAnswer, impacts: list[Point]) -> bool:
    """Where the last bit of a float decides, either impact is accepted."""
    cannon = answer.problem.cannon()
    return all(
        impact == shot.flight.impact or impact in java.other_impacts(cannon, *shot.aim)
        for impact, shot in zip(impacts, answer.asked)
    )
