"""A choice among grids."""

from itertools import product

from gen.contract.choosing import Choosing
from gen.core.question import Answers
from gen.core.randomness import Dice
from gen.draw.page import Style
from gen.draw.scene import Scene
from gen.kinds.life.answer import LifeAnswer
from gen.kinds.life.figures.asked import lone_board
from gen.kinds.life.problem import Area
from gen.kinds.life.question import grid_question, label
from gen.kinds.life.rules import CONWAY, RULES, Cell, Rules, World
from gen.kinds.life.wording import asked_course

_FEWEST_DOUBTFUL = 4


def _mistaken(answer: LifeAnswer, rules: Rules) -> Answers | None:
    """The homework has Conway's rule and dead edges. The plane's grid is wide enough for those."""
    problem, view = answer.problem, asked_course(answer).view
    if problem.rule != CONWAY or problem.world.edges == "wrap":
        return None
    start = asked_course(answer).generations[0]
    live = {(row - view.top, col - view.left) for row, col in start}
    try:
        for _ in range(problem.asked):
            live = rules.next_generation(live, World("dead", view.rows, view.cols), CONWAY)
    except IndexError:
        return None
    return {label(answer): Area(0, 0, view.rows, view.cols).written(live)}


def _near_miss(answer: LifeAnswer, answers: Answers, dice: Dice) -> Answers:
    """One cell more, one fewer, or both: so the count of live cells points to no choice."""
    live, doubtful = _live(answer, answers), _doubtful(answer)
    dead, alive = sorted(doubtful - live), sorted(doubtful & live)
    for cells in dice.choice([[dead], [alive], [dead, alive]]):
        if cells:
            live ^= {dice.choice(cells)}
    return {label(answer): asked_course(answer).view.written(live)}


def _doubtful(answer: LifeAnswer) -> set[Cell]:
    """The cells that a small slip could change: not those far from all life."""
    course, world = asked_course(answer), answer.problem.world
    for live in reversed(course.generations[:-1]):
        counts = RULES.neighbour_counts(live, world)
        found = live | course.generations[-1] | {cell for cell in counts if counts[cell] > 1}
        if len(found) >= _FEWEST_DOUBTFUL:
            return found
    top, left, rows, cols = course.view
    return set(product(range(top, top + rows), range(left, left + cols)))


def _live(answer: LifeAnswer, answers: Answers) -> set[Cell]:
    view = asked_course(answer).view
    return {
        (row, col)
        for row, line in enumerate(answers[label(answer)], view.top)
        for col, cell in enumerate(line, view.left)
        if cell == "O"
    }


def _text(answer: LifeAnswer, answers: Answers) -> str:
    return "\n".join(["With O for alive:", *answers[label(answer)]])


def _picture(answer: LifeAnswer, answers: Answers, style: Style) -> Scene:
    return lone_board(answer, _live(answer, answers), style)


CHOOSING: Choosing[Rules, LifeAnswer] = Choosing(
    question=grid_question, mistaken=_mistaken, near_miss=_near_miss, text=_text, picture=_picture
)
