from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from gen.core.faults import Unavailable
from gen.core.numbers import Number, in_full
from gen.core.words import minus, shortened
from gen.draw import fonts
from gen.draw.cells import CellLook
from gen.draw.drawing import Drawing, Frame, single
from gen.draw.grid.colour_map import colour_map
from gen.draw.grid.painter import ensure_readable, grid_scene
from gen.draw.grid.picture import Form, Panel, Sum, Sums, TooDense
from gen.draw.notes import Note
from gen.draw.page import Style
from gen.draw.scene import Scene
from gen.kinds.array import rules
from gen.kinds.array.answer import ArrayAnswer, ArrayProblem
from gen.kinds.array.wording import summary

_PLAIN = CellLook()
_CENTRE = CellLook(tone="bad", tint="bad_tint", outline="bad")
_COUNTED = CellLook(tint="accent_tint", dog_ear=True)
_HIGHLIGHT = CellLook(tone="good", tint="good_tint", mark="hoop")
_CURRENT = CellLook(tone="accent", tint="accent_tint", outline="accent")
_MOST_CELLS = 3_000
_LONGEST_TEXT = 24
_BLANK = "________"


def grid(answer: ArrayAnswer, style: Style) -> Drawing:
    try:
        scene = _with_sums(answer, style, reveal=True)
    except TooDense:
        scene = _dense(answer, style)
    return single(scene, summary(answer).replace("×", "by"))


def question(answer: ArrayAnswer, style: Style) -> Drawing:
    alt = "An array with empty boxes for its sums." if answer.problem.sums else "An array."
    return single(_with_sums(answer, style, reveal=False), alt)


def walk(answer: ArrayAnswer, style: Style) -> Drawing:
    problem = answer.problem
    if not problem.walk or not answer.steps:
        raise Unavailable('it needs the key walk, as in "walk: all"')
    form = replace(_form(problem), widest_sum="", widest_corner="", note_lines=2)
    ensure_readable(form, style)
    way, index = problem.walk
    subject = {"all": "every cell", "around": "the neighbours"}.get(way)
    subject = subject or f"{way} {index + problem.index_base}"
    steps = answer.steps

    def frames() -> Iterator[Frame]:
        for number, (cell, is_taken_away, total) in enumerate(steps):
            value = rules.value_at(problem.layers, cell)
            verb = "Visit" if not problem.sums else "Take away" if is_taken_away else "Add"
            texts = [f"{verb} {problem.name(cell)}"]
            if problem.sums:
                before = _text(steps[number - 1].total if number else 0)
                term = f"({_text(value)})" if value < 0 else _text(value)
                sign = "−" if is_taken_away else "+"
                texts.append(f"sum = {before} {sign} {term} = {_text(total)}")
            looks = {step.cell: _COUNTED for step in steps[:number]}
            looks[cell] = _CENTRE if is_taken_away else _CURRENT
            notes = [Note(texts[0], headline=True), *map(Note, texts[1:])]
            notes.append(Note(f"Step {number + 1} of {len(steps)}", "muted"))
            panels = _panels(problem, looks)
            yield Frame(grid_scene(style, form, *panels, notes=notes), ": ".join(texts), number)

    return Drawing(f"A walk over {subject} of the array, one cell at a time.", frames())


def _text(value: Number | str) -> str:
    if isinstance(value, str):
        return shortened(value, _LONGEST_TEXT)
    return minus(in_full(value))


def _form(problem: ArrayProblem) -> Form:
    depth, rows, cols = rules.shape(problem.layers)
    if depth * rows * cols > _MOST_CELLS:
        raise TooDense
    values = [value for grid in problem.layers for row in grid for value in row]
    widest = max(map(_text, values), key=lambda text: fonts.width(text, 28))
    form = Form(rows, cols, (problem.index_base,) * 2, depth, widest)
    row_names, column_names = (tuple(map(_text, names)) for names in problem.names)
    form = replace(form, row_names=row_names, column_names=column_names)
    if problem.in_3d:
        suffix = f": sum {_widest_sum(values, rows * cols)}" if problem.sums else ""
        form = replace(form, widest_heading=f"Layer {depth}{suffix}")
    elif problem.sums:
        sums = _widest_sum(values, rows), _widest_sum(values, rows * cols)
        form = replace(form, widest_sum=sums[0], widest_corner=sums[1])
    sum_lines = 2 if problem.in_3d and problem.sums else 0
    return replace(form, note_lines=sum_lines + (1 if problem.around else 0))


def _widest_sum(values: Sequence[Number], count: int) -> str:
    """A bound rather than the real sum, so that a question's boxes hint at nothing."""
    decimals = max(len(in_full(value).partition(".")[2]) for value in values)
    digits = len(str(int(max(max(values), -min(values)) * count)))
    sign = "−" if min(values) < 0 else ""
    return sign + "0" * digits + (f".{'0' * decimals}" if decimals else "")


def _panels(
    problem: ArrayProblem, looks: dict[rules.Index, CellLook], sums: list[Number] | None = None
) -> list[Panel]:
    def cell(layer: int, row: int, col: int) -> CellLook | None:
        if not rules.has_cell(problem.layers, (layer, row, col)):
            return None
        look = looks.get((layer, row, col), _PLAIN)
        return replace(look, text=_text(rules.value_at(problem.layers, (layer, row, col))))

    panels = []
    for layer in range(len(problem.layers)):
        suffix = f": sum {_text(sums[layer])}" if sums else ""
        heading = f"Layer {layer + problem.index_base}{suffix}" if problem.in_3d else ""
        panels.append(Panel(partial(cell, layer), heading))
    return panels


def _with_sums(answer: ArrayAnswer, style: Style, reveal: bool) -> Scene:
    problem = answer.problem
    form = _form(problem)
    looks = dict.fromkeys(answer.neighbours if reveal else (), _COUNTED)
    looks |= dict.fromkeys(problem.highlight, _HIGHLIGHT)
    notes = []

    def shown(*values: Number) -> str:
        return ", ".join(map(_text, values)) if reveal else _BLANK

    if problem.around:
        looks[problem.around] = _CENTRE
        notes.append(Note(f"cell {problem.name(problem.around)}", sample=_CENTRE))
        total = f", sum {shown(answer.around or 0)}" if problem.sums else ""
        notes.append(Note(f"neighbours{total}", sample=_COUNTED if reveal else None))
    if problem.sums and problem.in_3d:
        notes.append(Note(f"Row sums: {shown(*answer.row_sums or ())}"))
        notes.append(Note(f"Column sums: {shown(*answer.column_sums or ())}"))
        notes.append(Note(f"Total: {shown(answer.total or 0)}", "accent"))
    panels = _panels(problem, looks, answer.layer_sums if reveal else None)
    if form.widest_sum:
        rows, columns, corner = (
            [Sum(_text(total) if reveal else "") for total in totals]
            for totals in (answer.row_sums or [], answer.column_sums or [], [answer.total or 0])
        )
        panels = [replace(panels[0], sums=Sums(rows, columns, corner[0]))]
    return grid_scene(style, form, *panels, notes=notes)


def _dense(answer: ArrayAnswer, style: Style) -> Scene:
    problem, notes = answer.problem, [Note(summary(answer))]
    if problem.sums:
        return colour_map(problem.layers, style, notes)
    filled = [[[int(bool(text)) for text in row] for row in grid] for grid in problem.layers]
    notes.append(Note("a cell with text", sample=CellLook(mark="block", tone="accent")))
    return colour_map(filled, style, notes, (style.theme.surface, style.theme.accent))
