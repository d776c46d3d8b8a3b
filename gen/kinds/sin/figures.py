from PIL import Image

from gen.core.words import listed
from gen.draw.drawing import Drawing, single
from gen.draw.page import Style
from gen.draw.scene import Raster, Scene
from gen.kinds.sin import rules, slide
from gen.kinds.sin.answer import Plotted


def canvas(plotted: Plotted, style: Style) -> Drawing:
    """Exactly what the student's program draws, so no theme and no caption apply."""
    canvas, wave = plotted.canvas, plotted.canvas.wave
    image = Image.new("RGB", (wave.width, wave.height), canvas.background)
    if canvas.axis:
        image.paste(canvas.axis_colour, (0, wave.offset, wave.width, wave.offset + 1))
    for col, top, bottom in rules.curve_pixels(plotted.rows, wave.height, canvas.connect):
        image.paste(canvas.curve_colour, (col, top, col + 1, bottom + 1))
    scene = Scene(*image.size, style.theme.background, [Raster(0, 0, image)], pixels_only=True)
    return single(
        scene, f"Sine curve on a {wave.width} by {wave.height} canvas, {_extent(plotted)}."
    )


def annotated(plotted: Plotted, style: Style) -> Drawing:
    alt = f"The sine canvas enlarged, with its columns and rows numbered, {_extent(plotted)}."
    return single(slide.annotated(plotted, style), alt)


def question(plotted: Plotted, style: Style) -> Drawing:
    alt = f"An empty canvas with columns {listed(plotted.asked_columns())} marked."
    return single(slide.asked(plotted, style, reveal=False), alt)


def answer(plotted: Plotted, style: Style) -> Drawing:
    rows = listed(plotted.rows[col] for col in plotted.asked_columns())
    return single(slide.asked(plotted, style, reveal=True), f"The sine curve, through rows {rows}.")


FIGURES = {"canvas": canvas, "annotated": annotated, "question": question, "answer": answer}


def _extent(plotted: Plotted) -> str:
    if plotted.out_of_bounds:
        return f"leaving it at column {plotted.out_of_bounds[0]}"
    return f"from row {min(plotted.rows)} to row {max(plotted.rows)}"
