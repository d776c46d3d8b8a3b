from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from gen.core import limits
from gen.core.answer import Unavailable
from gen.core.words import counted, listed
from gen.draw.drawing import GIF_SCALE, Animation, Drawing, Frame, single
from gen.draw.page import Style
from gen.draw.scene import Scene
from gen.kinds.life.answer import Lived
from gen.kinds.life.engines.snapshot import Snapshot
from gen.kinds.life.figures import frames, neighbors
from gen.kinds.life.figures.curve import population_plot
from gen.kinds.life.problem import Area

Shot = tuple[int, Snapshot, Snapshot | None]
"""A generation's number, its cells, and those of the generation before."""

_STRIP_LENGTH = 8


def generation(lived: Lived, style: Style) -> Drawing:
    shown, population = lived.run.shown, lived.history.population
    series = (
        Frame(
            scene, f"Life, generation {number}: {counted(population[number], 'live cell')}.", number
        )
        for number, scene in zip(shown, _scenes(lived, style, shown))
    )
    alt = f"Life from generation {shown[0]} to {shown[-1]}. {lived.summary}"
    return Drawing(alt, series, lived.run.frame_ms)


def animation(lived: Lived, style: Style) -> Drawing:
    shown, loops = _looped(lived)
    if len(shown) < 2:
        raise Unavailable("only one generation is shown")
    scenes = _scenes(lived, replace(style, scale=GIF_SCALE), shown, loops)
    alt = f"Animation of Life, generations {shown[0]} to {shown[-1]}. {lived.summary}"
    return single(Animation(scenes, lived.run.frame_ms), alt, replaces="generation")


def strip(lived: Lived, style: Style) -> Drawing:
    chosen = _highlights(lived)
    if len(chosen) < 2:
        raise Unavailable("there is only generation 0")
    scene = frames.strip(
        style, _view(lived, chosen), _is_sparse(lived), list(_shots(lived, chosen))
    )
    return single(scene, f"Generations {listed(chosen)} of Life. {lived.summary}")


def population(lived: Lived, style: Style) -> Drawing:
    if not lived.run.generations:
        raise Unavailable("there is only generation 0")
    counts = lived.history.population
    alt = f"Population by generation, between {min(counts):,} and {max(counts):,}. {lived.summary}"
    return single(population_plot(lived.history, style), alt)


FIGURES = {
    "generation": generation,
    "strip": strip,
    "animation": animation,
    "population": population,
    "neighbors": neighbors.explained,
    "question": neighbors.asked,
    "answer": neighbors.answered,
}


def _is_sparse(lived: Lived) -> bool:
    return lived.run.world.edges == "infinite"


def _view(lived: Lived, generations: Sequence[int]) -> Area:
    if not _is_sparse(lived):
        return lived.history.start.area()
    areas = [shot.area() for shot in lived.history.snapshots(generations)]
    view = reduce(Area.joined, [area for area in areas if area.rows] or [Area(0, 0, 3, 3)])
    return view.grown(max(1, max(view.rows, view.cols) // 40))


def _shots(lived: Lived, generations: Sequence[int]) -> Iterator[Shot]:
    wanted = set(generations)
    needed = sorted(wanted | {number - 1 for number in wanted if number})
    before = None
    for number, now in zip(needed, lived.history.snapshots(needed)):
        if number in wanted:
            yield number, now, before
        before = now


def _scenes(
    lived: Lived, style: Style, shown: Sequence[int], loops: bool = False
) -> Iterator[Scene]:
    counts = lived.history.population
    widest = f"Generation {shown[-1]:,}  Population {max(counts[number] for number in shown):,}"
    film = frames.Film(style, _view(lived, shown), _is_sparse(lived), lived.run.index_base, widest)
    for number, now, before in _shots(lived, shown):
        if loops and before is None:  # in a loop, the first frame follows the last
            before = next(lived.history.snapshots(shown[-1:]))
        yield film.frame(number, counts[number], now, before)


def _looped(lived: Lived) -> tuple[Sequence[int], bool]:
    """The GIF's generations, and whether the last leads into the first: whole periods do."""
    shown, history = lived.run.shown, lived.history
    period, first = history.period or 0, shown[0]
    in_cycle = history.fate == "oscillator" and first >= (history.settled_at or 0)
    if in_cycle and len(shown) > 1 and shown[-1] - first + 1 == len(shown):
        length = max(period, len(shown) // period * period)
        if length <= limits.LIFE_FRAMES and first + length - 1 <= lived.run.generations:
            return range(first, first + length), True
    return shown, False


def _highlights(lived: Lived) -> list[int]:
    """A short cycle whole, after a few generations on the way to it; else an even spread."""
    history, last = lived.history, lived.run.generations
    settled, period = history.settled_at, history.period
    if settled is None or not period or period + bool(settled) > _STRIP_LENGTH:
        return _spread(last if settled is None else settled + (period or 0), _STRIP_LENGTH)
    lead = _spread(settled, _STRIP_LENGTH - period + 1)[:-1]
    return [*lead, *range(settled, settled + period + 1)][:_STRIP_LENGTH]


def _spread(last: int, count: int) -> list[int]:
    return sorted({round(last * k / max(count - 1, 1)) for k in range(count)})
