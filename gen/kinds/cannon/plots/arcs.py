"""The arcs of the view from the side, and their labels. Shots at one declination share an arc."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from gen.draw import fonts
from gen.draw.labels import DOWN, UP
from gen.draw.plot import DASHED, Plot
from gen.draw.scene import XY, Chart, Dashes, Disc, Text
from gen.draw.theme import Tone
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.plots import marks
from gen.kinds.cannon.plots.marks import metres, numbered
from gen.kinds.cannon.rules import Flight
from gen.kinds.cannon.wording import degrees

LEGEND_ROW = 42
MOST_LABELLED = 8
_SAMPLE = 96
_DASHES = ((), DASHED, (1, 1.5), (6, 2, 1, 2), (9, 2))
_TONES: tuple[Tone, ...] = "accent", "extra", "ink"


@dataclass(frozen=True)
class Arc:
    flight: Flight
    name: str
    declination: str
    hit: bool | None
    """None if there is no target, or if only some of its shots hit."""
    tone: Tone
    dashes: Dashes

    @property
    def label(self) -> str:
        return f"{self.name}: {self.declination}, apex {metres(self.flight.apex)}"

    @property
    def entry(self) -> str:
        return f"{self.label}, range {metres(self.flight.range)}"

    def apex(self, chart: Chart) -> XY:
        return chart.pixel(self.flight.range / 2, self.flight.apex)

    def end(self, chart: Chart) -> XY:
        return chart.pixel(self.flight.range, 0)


def arcs_of(answer: CannonAnswer) -> list[Arc]:
    """Hits and misses have the colours that they have on the map."""
    sharing: dict[float, list[int]] = {}
    for number, shot in enumerate(answer.fired, 1):
        sharing.setdefault(shot.aim[1], []).append(number)
    arcs = []
    for index, (declination, numbers) in enumerate(sharing.items()):
        hits = {answer.hits[number - 1] for number in numbers}
        hit = hits.pop() if answer.targets and len(hits) == 1 else None
        tone: Tone = "ink" if answer.targets else _TONES[index % len(_TONES)]
        if hit is not None:
            tone = "good" if hit else "bad"
        name = f"{'Shots' if len(numbers) > 1 else 'Shot'} {numbered(numbers)}"
        flight, dashes = answer.fired[numbers[0] - 1].flight, _DASHES[index % len(_DASHES)]
        arcs.append(Arc(flight, name, degrees(declination), hit, tone, dashes))
    return arcs


def are_crowded(arcs: Sequence[Arc], scale: float) -> bool:
    """Whether, at so many pixels a metre, one arc's label could be taken for another's."""
    for a, b in combinations((arc.flight for arc in arcs), 2):
        ends_meet = metres(a.range) != metres(b.range) and abs(a.range - b.range) * scale < 140
        if ends_meet or abs(a.apex - b.apex) * scale < 64:
            return True
    return False


def paint(plot: Plot, chart: Chart, arcs: Sequence[Arc]) -> None:
    for arc in arcs:
        points = marks.arc(arc.flight)
        step = arc.flight.range / (len(points) - 1)
        path = [chart.pixel(k * step, point.z) for k, point in enumerate(points)]
        plot.line(path, plot.theme[arc.tone], 5, arc.dashes)
    for arc in arcs[:MOST_LABELLED]:
        plot.scene.add(Disc(arc.apex(chart), 6, plot.theme[arc.tone]))
        plot.labels.mark(arc.apex(chart), 12)
    for arc in arcs:
        end = arc.end(chart)
        # A hit's disc would hide the cross of a miss that flies as far on another bearing.
        verdicts = {other.hit for other in arcs if abs(other.end(chart)[0] - end[0]) < 4}
        if arc.hit is None or len(verdicts) > 1:
            plot.scene.add(Disc(end, 7, plot.theme["ink" if len(verdicts) > 1 else arc.tone]))
        else:
            marks.mark_impact(plot, end, arc.hit, scale=0.9)
        plot.labels.mark(end, 24)


def label(plot: Plot, chart: Chart, arcs: Sequence[Arc], in_full: bool) -> None:
    for text, end in {metres(arc.flight.range): arc.end(chart) for arc in arcs}.items():
        plot.labels.place(text, end, plot.theme.ink, DOWN, gap=14, optional=not in_full)
    for arc in arcs:
        text = arc.label if in_full else arc.declination
        plot.labels.place(text, arc.apex(chart), plot.theme[arc.tone], UP, gap=10)


def legend_width(arcs: Sequence[Arc]) -> float:
    return _SAMPLE + max(fonts.width(arc.entry, fonts.SMALLEST) for arc in arcs)


def legend(plot: Plot, arcs: Sequence[Arc], columns: int) -> None:
    """At the top of the plot, row by row."""
    width = legend_width(arcs) + 40
    left = plot.area.centre[0] - (min(columns, len(arcs)) * width - 40) / 2
    for index, arc in enumerate(arcs):
        row, column = divmod(index, columns)
        x, y, colour = (
            left + column * width,
            plot.area.y + 18 + row * LEGEND_ROW,
            plot.theme[arc.tone],
        )
        plot.line([(x, y), (x + _SAMPLE - 16, y)], colour, 5, arc.dashes)
        plot.scene.add(Text((x + _SAMPLE, y), arc.entry, fonts.SMALLEST, colour, "left"))
