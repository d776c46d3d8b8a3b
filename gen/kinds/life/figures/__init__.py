from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from gen.core import limits
from gen.core.faults import Unavailable
from gen.core.words import counted, listed
from gen.draw.drawing import GIF_SCALE, Animation, Drawing, Frame, single
from gen.draw.page import Style
from gen.draw.scene import Scene
from gen.kinds.life.answer import LifeAnswer
from gen.kinds.life.figures.curve import population_plot
from gen.kinds.life.problem import Area
from gen.kinds.life.wording import summary

if TYPE_CHECKING:
    from gen.kinds.life.engines.snapshot import Snapshot

Still = tuple[int, "Snapshot", "Snapshot | None"]
"""A generation's number, its cells, and those of the generation before."""

_STRIP_LENGTH = 8


def generation(answer: LifeAnswer, style: Style) -> Drawing:
    shown, population = answer.problem.shown, answer.population

    def series() -> Iterator[Frame]:
        for number, scene in zip(shown, _scenes(answer, style, shown)):
            cells = counted(population[number], "live cell")
            yield Frame(scene, f"Life, generation {number}: {cells}.", number)

    alt = f"Life from generation {shown[0]} to {shown[-1]}. {summary(answer)}"
    return Drawing(alt, series(), answer.problem.frame_ms)


def animation(answer: LifeAnswer, style: Style) -> Drawing:
    shown, loops = _looped(answer)
    if len(shown) < 2:
        raise Unavailable("only one generation is shown")
    scenes = _scenes(answer, replace(style, scale=GIF_SCALE), shown, loops)
    alt = f"Animation of Life, generations {shown[0]} to {shown[-1]}. {summary(answer)}"
    return single(Animation(scenes, answer.problem.frame_ms), alt, replaces="generation")


def strip(answer: LifeAnswer, style: Style) -> Drawing:
    chosen = _highlights(answer)
    if len(chosen) < 2:
        raise Unavailable("there is only generation 0")
    from gen.kinds.life.figures import frames  # it needs NumPy and Pillow

    stills = list(_stills(answer, chosen))
    scene = frames.strip(style, _view(answer, chosen), answer.edges == "infinite", stills)
    return single(scene, f"Generations {listed(chosen)} of Life. {summary(answer)}")


def population(answer: LifeAnswer, style: Style) -> Drawing:
    if not answer.problem.generations:
        raise Unavailable("there is only generation 0")
    counts = answer.population
    alt = f"Population by generation, between {min(counts):,} and {max(counts):,}."
    return single(population_plot(answer, style), f"{alt} {summary(answer)}")


def _view(answer: LifeAnswer, generations: Sequence[int]) -> Area:
    if answer.edges != "infinite":
        return answer.history.start.area()
    areas = [shot.area() for shot in answer.history.snapshots(generations)]
    view = reduce(Area.joined, [area for area in areas if area.rows] or [Area(0, 0, 3, 3)])
    return view.grown(max(1, max(view.rows, view.cols) // 40))


def _stills(answer: LifeAnswer, generations: Sequence[int]) -> Iterator[Still]:
    wanted = set(generations)
    needed = sorted(wanted | {number - 1 for number in wanted if number})
    before = None
    for number, now in zip(needed, answer.history.snapshots(needed)):
        if number in wanted:
            yield number, now, before
        before = now


def _scenes(
    answer: LifeAnswer, style: Style, shown: Sequence[int], loops: bool = False
) -> Iterator[Scene]:
    from gen.kinds.life.figures import frames

    counts = answer.population
    widest = f"Generation {shown[-1]:,}  Population {max(counts[number] for number in shown):,}"
    view, is_sparse = _view(answer, shown), answer.edges == "infinite"
    film = frames.Film(style, view, is_sparse, answer.problem.index_base, widest)
    for number, now, before in _stills(answer, shown):
        if loops and before is None:  # in a loop, the first frame follows the last
            before = next(answer.history.snapshots(shown[-1:]))
        yield film.frame(number, counts[number], now, before)


def _looped(answer: LifeAnswer) -> tuple[Sequence[int], bool]:
    """The GIF's generations, and whether the last leads into the first: whole periods do."""
    shown = answer.problem.shown
    period, first = answer.period or 0, shown[0]
    in_cycle = answer.fate == "oscillator" and first >= (answer.settled_at or 0)
    if in_cycle and len(shown) > 1 and shown[-1] - first + 1 == len(shown):
        length = max(period, len(shown) // period * period)
        if length <= limits.LIFE_FRAMES and first + length - 1 <= answer.problem.generations:
            return range(first, first + length), True
    return shown, False


def _highlights(answer: LifeAnswer) -> list[int]:
    """A short cycle whole, after a few generations on the way to it; else an even spread."""
    last = answer.problem.generations
    settled, period = answer.settled_at, answer.period
    if settled is None or not period or period + bool(settled) > _STRIP_LENGTH:
        return _spread(last if settled is None else settled + (period or 0), _STRIP_LENGTH)
    lead = _spread(settled, _STRIP_LENGTH - period + 1)[:-1]
    return [*lead, *range(settled, settled + period + 1)][:_STRIP_LENGTH]


def _spread(last: int, count: int) -> list[int]:
    return sorted({round(last * k / max(count - 1, 1)) for k in range(count)})
