"""The population over the generations."""

from gen.draw.labels import UP
from gen.draw.page import Style
from gen.draw.plot import DASHED, Plot
from gen.draw.scene import Disc
from gen.kinds.life.history import History

_MOST_DOTS = 60


def population_plot(history: History, style: Style) -> Plot:
    plot, theme, counts = Plot(style), style.theme, history.population
    last, top = len(counts) - 1, max(*counts, 1)
    spans = (-last * 0.01, last * 1.01), (-top * 0.02, top * 1.18)
    chart = plot.chart(plot.area, spans, ("Generation", "Live cells"), whole=True)
    marker, width = "o" if last <= _MOST_DOTS else "", 2.5 if last < 500 else 1.5
    chart.axes.plot(counts, color=theme.accent, linewidth=width, marker=marker, markersize=6)
    sampled = range(0, last + 1, last // 1000 + 1)
    plot.labels.avoid([chart.pixel(generation, counts[generation]) for generation in sampled])
    at = history.settled_at
    if at is None:
        at, text = last, f"not settled by generation {last:,}"
    else:
        period = f", period {history.period:,}" if (history.period or 0) > 1 else ""
        text = f"{history.fate} from generation {at:,}{period}"
        x = chart.pixel(at, 0)[0]
        plot.line([(x, chart.box.y), (x, chart.box.bottom)], theme.bad, 3, DASHED)
    point = chart.pixel(at, counts[at])
    plot.scene.add(Disc(point, 15, theme.bad, 5))
    plot.labels.place(text, point, theme.bad, UP + 45, gap=26, size=34)
    return plot
