"""How a run turned out: in a sentence, in a few words, and as a label on its plot."""

from gen.core.words import capitalised, counted, listed
from gen.kinds.life.answer import LifeAnswer
from gen.kinds.life.steady import Steady


def summary(answer: LifeAnswer) -> str:
    population, at, last = answer.population, answer.settled_at, answer.problem.generations
    if at is None and not last:
        return f"It starts with {counted(population[0], 'live cell')}."
    if at is None and answer.steady:
        return _trend(answer, answer.steady)
    if at is None:
        change = f"has gone from {population[0]:,} to {population[-1]:,}"
        if population[0] == population[-1]:
            change = f"is {population[0]:,}, as it was at the start"
        return f"It has not settled by generation {last:,}. Its population {change}."
    if answer.fate == "extinct":
        return f"It dies out at generation {at:,}." if at else "It has no live cells to start with."
    what = f"a still life of {counted(population[at], 'cell')}"
    if answer.fate == "oscillator":
        what = f"an oscillator with period {answer.period:,}"
    elif answer.shift:
        down, right = answer.shift
        moves = [f"{counted(abs(down), 'row')} {'down' if down > 0 else 'up'}"] if down else []
        if right:
            moves.append(f"{counted(abs(right), 'column')} {'right' if right > 0 else 'left'}")
        what = f"a spaceship, moving {listed(moves)} {_every(answer.period or 1)}"
    return f"From generation {at:,} on, it is {what}." if at else f"It is {what}."


def _trend(answer: LifeAnswer, steady: Steady) -> str:
    """Only the population is known to be steady, and only as far as it was run."""
    period, growth, since = steady
    if answer.is_gun:
        gun = f"a gun: what it fires adds {counted(growth, 'live cell')} {_every(period)}"
        return f"From generation {since:,} on, it is {gun}." if since else f"It is {gun}."
    end = f"the run ends at generation {answer.problem.generations:,}"
    if growth:
        verb = "gains" if growth > 0 else "loses"
        change = f"{verb} {counted(abs(growth), 'live cell')} {_every(period)}"
        if since:
            return f"From generation {since:,}, it {change} until {end}."
        return f"It {change} until {end}."
    holds = f"stays at {answer.population[-1]:,}" if period == 1 else f"repeats {_every(period)}"
    settles = f"settles at generation {since:,}, and " if since else ""
    return f"Its population {settles}{holds} until {end}."


def brief(answer: LifeAnswer) -> str:
    at, steady, last = answer.settled_at, answer.steady, answer.problem.generations
    if answer.fate == "extinct":
        return f"Dies out at {at:,}" if at else "No live cells"
    if at is not None:
        if at:
            return f"{capitalised(answer.fate)} from generation {at:,}"
        return capitalised(answer.fate) + _period(answer.period)
    if not steady:
        cells = counted(answer.population[0], "live cell")
        return f"Not settled by generation {last:,}" if last else cells
    if answer.is_gun:
        return f"Gun{_period(steady.period)}"
    if steady.growth:
        return "Grows steadily" if steady.growth > 0 else "Shrinks steadily"
    return f"Settles at {steady.since:,}" if steady.since else "Steady population"


def milestone(answer: LifeAnswer) -> tuple[int, str]:
    """The generation that the plot marks, and what it says there."""
    at, steady, last = answer.settled_at, answer.steady, answer.problem.generations
    if at is not None:
        if answer.fate == "extinct":
            return at, f"dies out at generation {at:,}"
        return at, f"{answer.fate} from generation {at:,}{_period(answer.period)}"
    if not steady:
        return last, f"{answer.population[last]:,} at generation {last:,}, not settled"
    period, growth, since = steady
    if growth:
        cells = counted(abs(growth), "more cell" if growth > 0 else "fewer cell")
        change = f"{cells} {_every(period)}"
        start = f" from generation {since:,}" if since else ""
        return since, f"{'a gun' if answer.is_gun else 'steady'}{start}: {change}"
    level = counted(answer.population[last], "live cell") if period == 1 else f"period {period}"
    return since, f"settles at generation {since:,}: {level}" if since else f"steady: {level}"


def _every(period: int) -> str:
    return "every generation" if period == 1 else f"every {period:,} generations"


def _period(period: int | None) -> str:
    return f", period {period:,}" if period and period > 1 else ""
