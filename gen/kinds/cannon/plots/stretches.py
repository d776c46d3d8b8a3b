"""For the view from the side: the ground that the targets cover on each bearing.

With one bearing that is the ground itself. With several, each has a strip below the ground, so
that no shot seems to land on a target that lies another way.
"""

from dataclasses import dataclass

from gen.core.words import capitalised, listed
from gen.draw import fonts
from gen.draw.labels import DOWN, LEFT
from gen.draw.plot import Plot
from gen.draw.scene import Box, Chart, Rect, Span, Text
from gen.kinds.cannon import aiming
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.plots.marks import mark_impact, target_name
from gen.kinds.cannon.wording import degrees, named

STRIP = 78
_BAR = 22


@dataclass(frozen=True)
class Bearing:
    angle: float
    shots: dict[int, Shot]
    """By number."""
    stretches: dict[str, Span]
    """By the name of the target."""


def bearings(answer: CannonAnswer) -> list[Bearing]:
    targets, found = answer.problem.targets, dict[float, Bearing]()
    for number, shot in enumerate(answer.fired, 1):
        angle = round(shot.aim[0] % 360, 9)
        if angle not in found:
            spans = enumerate(aiming.stretch(shot.flight, target) for target in targets)
            covered = {target_name(at, len(targets)): span for at, span in spans if span}
            found[angle] = Bearing(angle, {}, covered)
        found[angle].shots[number] = shot
    return list(found.values())


def paint_on_the_ground(plot: Plot, chart: Chart, bearing: Bearing) -> list[Box | None]:
    level = chart.pixel(0, 0)[1]
    return [_bar(plot, chart, span, level) for span in bearing.stretches.values()]


def label_on_the_ground(plot: Plot, bearing: Bearing, bars: list[Box | None]) -> None:
    for (name, span), bar in list(zip(bearing.stretches.items(), bars))[:4]:
        text = f"{name}: {_from_to(span)}"
        if fonts.width(text, fonts.SMALLEST) > plot.labels.bounds.width * 0.7:
            text = name
        if bar:
            near_end = bar.x, bar.bottom  # a shot's range is labelled under the bar itself
            plot.labels.place(text, near_end, plot.theme.accent, DOWN + 45, 6, fonts.SMALLEST)
        else:  # too far away to be drawn
            edge = plot.labels.bounds.right, plot.labels.bounds.bottom - 24
            plot.labels.place(f"{text} →", edge, plot.theme.accent, LEFT, 2, fonts.SMALLEST)


def paint_strip(plot: Plot, chart: Chart, bearing: Bearing, top: float) -> None:
    left, level = chart.pixel(0, 0)[0], top + 52
    shots = capitalised(named("shot", list(bearing.shots)))
    covered = listed(f"{name} from {_from_to(span)}" for name, span in bearing.stretches.items())
    angle = f"bearing {degrees(bearing.angle)}"
    choices = f"{shots}, {angle}: {covered}", f"{shots}: {covered}", f"{shots}, {angle}", shots
    room = chart.box.right - left
    text = next((own for own in choices if fonts.width(own, fonts.SMALLEST) <= room), shots)
    plot.labels.put(Text((left, top + 18), text, fonts.SMALLEST, plot.theme.accent, "left"))
    plot.line([(left, level), (chart.box.right, level)], plot.theme.line, 2)
    for span in bearing.stretches.values():
        _bar(plot, chart, span, level)
    for shot in bearing.shots.values():
        mark_impact(plot, (chart.pixel(shot.flight.range, 0)[0], level), shot.hit, scale=0.9)
    plot.labels.reserve(Box(chart.box.x, top, chart.box.width, STRIP))


def _bar(plot: Plot, chart: Chart, span: Span, level: float) -> Box | None:
    """None if it is past the end of the axis."""
    near, far = (chart.pixel(distance, 0)[0] for distance in span)
    if near > chart.box.right:
        return None
    middle, width = (near + min(far, chart.box.right)) / 2, min(far, chart.box.right) - near
    bar = Box.around((middle, level), max(width, 6), _BAR)
    plot.scene.add(Rect(bar, plot.theme.accent_tint))
    edges = bar.edges(3)
    plot.scene.add(
        *(Rect(edge, plot.theme.accent) for edge in edges[: 3 + (far <= chart.box.right)])
    )
    plot.labels.reserve(bar)
    return bar


def _from_to(span: Span) -> str:
    return f"{span[0]:,.1f} to {span[1]:,.1f} m"
