from dataclasses import dataclass

from gen.core.answer import Answer, Question, Table, Unavailable, counting_from, texts
from gen.core.faults import Message
from gen.core.words import counted, listed
from gen.kinds.life.engines.history import History
from gen.kinds.life.engines.snapshot import Snapshot
from gen.kinds.life.first_step import FirstStep, either, first_step
from gen.kinds.life.problem import Run, Soup

_LONGEST_WRITTEN_SIDE = 256
_POPULATION_ROWS = 200
_EDGES = {
    "dead": "Cells beyond the edges are dead, and stay dead.",
    "wrap": (
        "The edges wrap: the top row touches the bottom one, and the left column the right one."
    ),
    "infinite": "The plane is infinite, and every cell beyond the picture starts dead.",
}


@dataclass
class Lived(Answer):
    run: Run
    history: History

    def first_step(self) -> FirstStep:
        return first_step(self.run, self.history.start)

    def conventions(self) -> list[str]:
        notes = [*self._rules(), counting_from(self.run.index_base)]
        if isinstance(start := self.run.start, Soup):
            seed = f"{start.seed}L" if abs(start.seed) >= 2**31 else start.seed
            notes.append(
                f"Filled row by row from one new java.util.Random({seed}): a cell is alive where "
                f"nextInt({start.one_in}) == 0."
            )
        return notes

    def tables(self) -> list[Table]:
        population, last = self.history.population, self.run.generations
        every = -(-last // _POPULATION_ROWS) or 1
        rows = [texts([g, population[g]]) for g in sorted({*range(0, last, every), last})]
        caption = "The population" + (f", every {every} generations" if every > 1 else "")
        grids = {0: self.facts["start"], last: self.facts["final"]}
        return [
            *(
                Table.of_text(f"Generation {g}", "\n".join(grid))
                for g, grid in grids.items()
                if grid
            ),
            Table(caption, ["Generation", "Live cells"], rows),
        ]

    def question(self) -> Question:
        step = self.first_step()
        prompt = "Shade the cells that are alive in generation 1."
        answer = step.tally()
        if around := self.run.around:
            prompt += f" How many live neighbours has cell {step.name(around)} in generation 0?"
            answer += f" {step.explain(around)}"
        start = Table.of_text("Generation 0, with O for alive", "\n".join(step.rows(step.before)))
        return Question(prompt, ["Shaded cells are alive.", *self._rules()], [start], answer)

    def _rules(self) -> list[str]:
        rule = self.run.rule
        return [
            f"Rule {rule}: of a cell's eight neighbours, "
            f"{either(rule.birth)} live ones bring it to "
            f"life, and {either(rule.survival)} live ones keep it "
            "alive. Every other cell is dead next.",
            _EDGES[self.run.world.edges],
        ]


def solve(run: Run) -> Lived:
    history = History(run)
    facts = {
        "population": history.population,
        "edges": run.world.edges,
        "rule": str(run.rule),
        "start": _written(history.start),
        "final": _written(history.final),
        "fate": history.fate,
        "settled_at": history.settled_at,
        "period": history.period,
        "shift": list(history.shift) if history.fate == "spaceship" else None,
    }
    lived = Lived(facts, _summary(history), run, history)
    lived.warnings = _warnings(lived)
    return lived


def _written(snapshot: Snapshot) -> list[str] | None:
    area = snapshot.area()
    if max(area.rows, area.cols) > _LONGEST_WRITTEN_SIDE:
        return None
    grid = snapshot.raster(area, area.rows, area.cols).tolist()
    return ["".join("O" if alive else "." for alive in row) for row in grid]


def _summary(history: History) -> str:
    population, at, fate = history.population, history.settled_at, history.fate
    if at is None:
        last = len(population) - 1
        if not last:
            return f"It starts with {counted(population[0], 'live cell')}, and is not run."
        return (
            f"It has not settled by generation {last:,}, going from {population[0]:,} to "
            f"{counted(population[-1], 'live cell')}."
        )
    if fate == "extinct":
        return f"It dies out at generation {at:,}." if at else "It has no live cell to start with."
    what = f"a still life of {counted(population[at], 'cell')}"
    if fate == "oscillator":
        what = f"an oscillator with period {history.period:,}"
    elif fate == "spaceship":
        down, right = history.shift
        moves = [
            f"{counted(abs(amount), unit)} {ways[amount > 0]}"
            for amount, unit, ways in (
                (down, "row", ("up", "down")),
                (right, "column", ("left", "right")),
            )
            if amount
        ]
        what = (
            f"a spaceship, moving {listed(moves)} every "
            f"{counted(history.period or 1, 'generation')}"
        )
    return f"From generation {at:,} on, it is {what}." if at else f"It is {what}."


def _warnings(lived: Lived) -> list[Message]:
    run, history = lived.run, lived.history
    warnings = []
    if not history.population[0]:
        warnings.append(Message("This start has no live cell. Check it, or set symbols."))
    if run.edges_assumed and history.first_stopped_birth:
        text = (
            f"The dead edge stops a birth in generation {history.first_stopped_birth}. "
            'Set "edges: infinite" or "edges: wrap" to let it happen, or "edges: dead" to confirm.'
        )
        warnings.append(Message(text, key=("grid",)))
    if run.around:
        try:
            lived.first_step()
        except Unavailable as reason:
            text = f"around has no effect: neighbors is not drawn, since {reason}."
            warnings.append(Message(text, key=("around",)))
    return warnings
