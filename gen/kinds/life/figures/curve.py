"""The population over the generations."""

from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot
from gen.draw.scene import Align, Disc, Scene, Stroke, Text
from gen.kinds.life.answer import LifeAnswer


def population_plot(answer: LifeAnswer, style: Style) -> Scene:
    plot, theme, counts = Plot(style), style.theme, answer.population
    last, top = len(counts) - 1, max(*counts, 1)
    spans = (-last * 0.01, last * 1.01), (-top * 0.02, top * 1.18)
    chart = plot.chart(plot.area, spans, ("Generation", "Live cells"), whole=True)
    chart.curves.append(Stroke(list(enumerate(counts)), theme.accent, 5 if last < 500 else 3))
    at = answer.settled_at
    if at is None:
        at, text = last, f"{counts[last]:,} at generation {last:,}, not settled"
    else:
        text = f"{answer.fate} from generation {at:,}"
        if (answer.period or 0) > 1:
            text += f", period {answer.period:,}"
    x, y = chart.pixel(at, counts[at])
    plot.line([(x, chart.box.y), (x, chart.box.bottom)], theme.bad, 3, DASHED)
    plot.scene.add(Disc((x, y), 15, theme.bad, 5))
    # Above the highest count, where the curve never goes.
    align: Align = "left" if x < chart.box.centre[0] else "right"
    beside = x + (18 if align == "left" else -18), chart.box.y + 40
    plot.labels.put(Text(beside, text, 32, theme.bad, align))
    return plot.scene
