from gen.core import limits
from gen.core.faults import Message, Unavailable
from gen.core.tables import Question, Table, counting_from, texts
from gen.core.words import counted, listed
from gen.kinds.life.answer import LifeAnswer
from gen.kinds.life.first_step import FirstStep
from gen.kinds.life.problem import LifeProblem, Soup
from gen.kinds.life.rules import Cell

_POPULATION_ROWS = 200
_TOO_LARGE = f"it is more than {limits.LIFE_NEIGHBORS_SIDE} cells a side"
_EDGES = {
    "dead": "Cells beyond the edges are dead, and stay dead.",
    "wrap": "The edges wrap: the top row touches the bottom one, "
    "and the left column the right one.",
    "infinite": "The plane is infinite, and every cell beyond the picture starts dead.",
}
_VERBS = {"born": "is born", "lonely": "dies of loneliness", "crowded": "dies of crowding"}


def summary(answer: LifeAnswer) -> str:
    population, at, last = answer.population, answer.settled_at, answer.problem.generations
    if at is None and not last:
        return f"It starts with {counted(population[0], 'live cell')}, and is not run."
    if at is None:
        return (
            f"It has not settled by generation {last:,}, going from {population[0]:,} to "
            f"{counted(population[-1], 'live cell')}."
        )
    if answer.fate == "extinct":
        return f"It dies out at generation {at:,}." if at else "It has no live cell to start with."
    what = f"a still life of {counted(population[at], 'cell')}"
    if answer.fate == "oscillator":
        what = f"an oscillator with period {answer.period:,}"
    elif answer.shift:
        down, right = answer.shift
        moves = [f"{counted(abs(down), 'row')} {'down' if down > 0 else 'up'}"] if down else []
        if right:
            moves.append(f"{counted(abs(right), 'column')} {'right' if right > 0 else 'left'}")
        every = counted(answer.period or 1, "generation")
        what = f"a spaceship, moving {listed(moves)} every {every}"
    return f"From generation {at:,} on, it is {what}." if at else f"It is {what}."


def warnings(answer: LifeAnswer) -> list[Message]:
    found = []
    if not answer.population[0]:
        found.append(Message("This start has no live cell. Check it, or set symbols."))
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
    notes = [*_rules(answer.problem), counting_from(answer.problem.index_base)]
    if isinstance(start := answer.problem.start, Soup):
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


def question(answer: LifeAnswer) -> Question:
    step = small_step(answer)
    prompt, reason = "Shade the cells that are alive in generation 1.", tally(step)
    asked: dict[str, object] = {"Generation 1": step.rows(step.after)}
    if around := answer.problem.around:
        prompt += f" How many live neighbours has cell {step.name(around)} in generation 0?"
        asked[f"Live neighbours of {step.name(around)}"] = step.counts[around]
        reason += f" {explanation(step, around)}"
    start = Table.of_text("Generation 0, with O for alive", "\n".join(step.rows(step.before)))
    hints = ["Shaded cells are alive.", *_rules(answer.problem)]
    return Question(prompt, hints, [start], asked, reason)


def small_step(answer: LifeAnswer) -> FirstStep:
    if answer.first_step is None:
        raise Unavailable(_TOO_LARGE)
    return answer.first_step


def explanation(step: FirstStep, cell: Cell) -> str:
    outcome = step.what_happens(cell)
    return (
        f"Cell {step.name(cell)} is {'alive' if cell in step.before else 'dead'} with "
        f"{counted(step.counts[cell], 'live neighbour')}, so it {_VERBS.get(outcome, outcome)}."
    )


def tally(step: FirstStep) -> str:
    before, after = step.before, step.after
    return (
        f"Generation 1 has {counted(len(after), 'live cell')}: {len(after & before)} surviving "
        f"and {len(after - before)} newborn, with {counted(len(before - after), 'death')}."
    )


def either(counts: tuple[int, ...]) -> str:
    return listed(counts, "or") or "no number of"


def _rules(problem: LifeProblem) -> list[str]:
    rule = problem.rule
    return [
        f"Rule {rule}: of a cell's eight neighbours, {either(rule.birth)} live ones bring it to "
        f"life, and {either(rule.survival)} live ones keep it alive. "
        "Every other cell is dead next.",
        _EDGES[problem.world.edges],
    ]
