"""Every generation up to the one that a question asks for."""

from dataclasses import dataclass

from gen.core import limits
from gen.kinds.life.first_step import FirstStep
from gen.kinds.life.problem import Area
from gen.kinds.life.rules import Cell, Rules


@dataclass(frozen=True)
class Course:
    view: Area
    """On the plane, as far as any start of this size could spread, so it tells nothing."""
    generations: list[set[Cell]]


def course(step: FirstStep, rules: Rules) -> Course | None:
    """None if its view is too large for a sheet."""
    problem, view = step.problem, step.view
    if problem.world.edges == "infinite":
        view = view.grown(problem.asked - 1)
    if max(view.rows, view.cols) > limits.LIFE_NEIGHBORS_SIDE:
        return None
    generations = [step.before, step.after]
    while len(generations) <= problem.asked:
        generations.append(rules.next_generation(generations[-1], problem.world, problem.rule))
    return Course(view, generations)
