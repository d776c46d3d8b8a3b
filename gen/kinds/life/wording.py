from gen.core import limits
from gen.core.faults import Message, Unavailable
from gen.core.tables import Table, counting_from, texts
from gen.core.words import counted, listed
from gen.kinds.life.answer import LifeAnswer
from gen.kinds.life.course import Course
from gen.kinds.life.first_step import FirstStep
from gen.kinds.life.lessons import CENTRE, Case
from gen.kinds.life.problem import Soup
from gen.kinds.life.rules import OFFSETS, BirthSurvival, Cell

_POPULATION_ROWS = 200
_TOO_LARGE = f"it is more than {limits.LIFE_NEIGHBORS_SIDE} cells a side"
EDGES = {
    "dead": "Cells beyond the edges are dead, and stay dead.",
    "wrap": "The edges wrap: the top row touches the bottom one, "
    "and the left column the right one.",
    "infinite": "The plane is infinite, and every cell beyond the picture starts dead.",
}
_VERBS = {"born": "is born", "lonely": "dies of loneliness", "crowded": "dies of crowding"}


def warnings(answer: LifeAnswer) -> list[Message]:
    found = []
    if not answer.population[0]:
        found.append(Message("This start has no live cells. Check it, or set symbols."))
    if answer.problem.edges_assumed and answer.first_stopped_birth:
        text = (
            f"The dead edge stops a birth in generation {answer.first_stopped_birth}. "
            'Set "edges: infinite" or "edges: wrap" to let it happen, or "edges: dead" to confirm.'
        )
        found.append(Message(text, key=("grid",)))
    if answer.problem.around and not answer.first_step:
        text = f"around has no effect: neighbors is not drawn, since {_TOO_LARGE}."
        found.append(Message(text, key=("around",)))
    return found


def conventions(answer: LifeAnswer) -> list[str]:
    problem = answer.problem
    notes = [rule_in_words(problem.rule), EDGES[answer.edges], counting_from(problem.index_base)]
    if isinstance(start := problem.start, Soup):
        seed = f"{start.seed}L" if abs(start.seed) >= 2**31 else start.seed
        notes.append(
            f"Filled row by row from one new java.util.Random({seed}): a cell is alive where "
            f"nextInt({start.one_in}) == 0."
        )
    return notes


def tables(answer: LifeAnswer) -> list[Table]:
    last = answer.problem.generations
    every = -(-last // _POPULATION_ROWS) or 1
    rows = [texts([g, answer.population[g]]) for g in sorted({*range(0, last, every), last})]
    caption = "The population" + (f", every {every} generations" if every > 1 else "")
    grids = {0: answer.start, last: answer.final}
    found = [Table.of_text(f"Generation {g}", "\n".join(grid)) for g, grid in grids.items() if grid]
    return [*found, Table(caption, ["Generation", "Live cells"], rows)]


def small_step(answer: LifeAnswer) -> FirstStep:
    if answer.first_step is None:
        raise Unavailable(_TOO_LARGE)
    return answer.first_step


def asked_course(answer: LifeAnswer) -> Course:
    asked = small_step(answer).problem.asked
    if answer.course is None:
        raise Unavailable(
            f"the grid for generation {asked} would be more than {limits.LIFE_NEIGHBORS_SIDE} "
            "cells a side. Ask for an earlier one"
        )
    return answer.course


def explanation(step: FirstStep, cell: Cell) -> str:
    outcome = step.what_happens(cell)
    return (
        f"Cell {step.name(cell)} is {'alive' if cell in step.before else 'dead'} with "
        f"{counted(step.counts[cell], 'live neighbour')}, so it {_VERBS.get(outcome, outcome)}."
    )


def asked_tally(answer: LifeAnswer) -> str:
    *_, before, after = asked_course(answer).generations
    return tally(before, after, answer.problem.asked)


def tally(before: set[Cell], after: set[Cell], generation: int) -> str:
    def some(cells: set[Cell], one: str, many: str) -> str:
        return f"{len(cells) or 'none'} {many if len(cells) > 1 else one}"

    changes = [
        some(after & before, "survives", "survive"),
        some(before - after, "dies", "die"),
        some(after - before, "is born", "are born"),
    ]
    return f"Generation {generation} has {counted(len(after), 'live cell')}: {listed(changes)}."


def rule_sentence(case: Case) -> str:
    counts, cell = case.counts, "live cell" if CENTRE in case.example else "dead cell"
    verb = (
        "dies"
        if CENTRE in case.example and not case.lives
        else _VERBS.get(case.outcome, case.outcome)
    )
    others = tuple(count for count in range(len(OFFSETS) + 1) if count not in counts)
    if not others:
        return f"Every {cell} {verb}."
    having = _neighbours(counts)
    if len(counts) > 1 and counts == tuple(range(others[0])):
        having = f"fewer than {others[0]} live neighbours"
    elif len(counts) > 1 and others == tuple(range(counts[0])):
        having = f"more than {_neighbours(others[-1:])}"
    elif len(counts) == 1:
        having = f"exactly {having}"
    elif len(others) < len(counts):
        return f"A {cell} {verb} unless it has {_neighbours(others)}."
    return f"A {cell} with {having} {verb}."


def _neighbours(counts: tuple[int, ...]) -> str:
    return f"{either(counts)} live neighbour{'' if counts == (1,) else 's'}"


def either(counts: tuple[int, ...]) -> str:
    return listed(counts, "or")


def rule_in_words(rule: BirthSurvival) -> str:
    survival, birth = "no live cell survives", "no cell is ever born"
    if rule.survival:
        survival = f"a live cell survives only with {_neighbours(rule.survival)}"
    if rule.birth:
        birth = f"a dead cell is born only with {_neighbours(rule.birth)}"
    return f"Rule {rule}: {survival}, and {birth}. Diagonal neighbours count too."
