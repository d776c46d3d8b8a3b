"""Generation 0 beside generation 1: explained by neighbour counts, or asked as a question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gen.draw.cells import CellLook
from gen.draw.drawing import Drawing, single
from gen.draw.grid.painter import grid_scene
from gen.draw.grid.picture import Form, Panel
from gen.draw.notes import Note
from gen.draw.page import Style
from gen.draw.scene import Scene
from gen.kinds.life import rules
from gen.kinds.life.answer import LifeAnswer
from gen.kinds.life.first_step import FirstStep
from gen.kinds.life.wording import either, explanation, small_step, tally

Looks = Callable[[rules.Cell], CellLook]

_OUTCOMES = {
    "survives": CellLook(mark="block", tone="accent"),
    "born": CellLook(mark="hoop", tone="good"),
    "lonely": CellLook(mark="disc", tone="bad"),
    "crowded": CellLook(mark="diamond", tone="extra"),
    "dies": CellLook(mark="disc", tone="bad"),
    "stays dead": CellLook(tone="muted"),
}
_ALIVE = CellLook(mark="block", tone="line")
_NEXT = {"survives": _OUTCOMES["survives"], "born": CellLook(mark="seed", tone="good")}


def explained(answer: LifeAnswer, style: Style) -> Drawing:
    if answer.problem.around is None:
        return answered(answer, style)
    step, centre = small_step(answer), answer.problem.around

    def before(cell: rules.Cell) -> CellLook:
        if cell == centre:
            return replace(_counted(step, cell), outline="ink")
        look = _ALIVE if cell in step.before else CellLook()
        marked = replace(look, tone="accent", tint="accent_tint", dog_ear=True)
        return marked if cell in step.near else look

    def after(cell: rules.Cell) -> CellLook:
        look = _ALIVE if cell in step.after else CellLook()
        return replace(look, tone="accent", outline="ink") if cell == centre else look

    legend = Note("its neighbours", sample=CellLook(tint="accent_tint", dog_ear=True))
    scene = _scene(step, style, before, after, [Note(explanation(step, centre)), legend])
    return single(scene, explanation(step, centre))


def answered(answer: LifeAnswer, style: Style) -> Drawing:
    step, rule = small_step(answer), answer.problem.rule
    if rule.survival == rules.CONWAY.survival:
        deaths = {"lonely": "under 2: dies, lonely", "crowded": "over 3: dies, crowded"}
    else:
        deaths = {"dies": "any other count: dies"}
    legend = {
        "survives": f"{either(rule.survival)} neighbours: survives",
        **deaths,
        "born": f"dead with {either(rule.birth)}: born",
    }
    notes = [Note(text, sample=_OUTCOMES[outcome]) for outcome, text in legend.items()]

    def after(cell: rules.Cell) -> CellLook:
        return _NEXT.get(step.what_happens(cell), CellLook())

    scene = _scene(step, style, partial(_counted, step), after, notes)
    return single(scene, f"Neighbour counts of generation 0. {tally(step)}")


def asked(answer: LifeAnswer, style: Style) -> Drawing:
    step = small_step(answer)

    def before(cell: rules.Cell) -> CellLook:
        look = _ALIVE if cell in step.before else CellLook()
        return replace(look, outline="ink") if cell == answer.problem.around else look

    scene = _scene(step, style, before, lambda cell: CellLook(), [Note("alive", sample=_ALIVE)])
    return single(scene, "Generation 0 of Life, beside an empty grid for generation 1.")


def _counted(step: FirstStep, cell: rules.Cell) -> CellLook:
    return replace(_OUTCOMES[step.what_happens(cell)], text=str(step.counts[cell]))


def _scene(step: FirstStep, style: Style, old: Looks, new: Looks, notes: list[Note]) -> Scene:
    view, base = step.view, step.problem.index_base
    first = view.top + base, view.left + base
    form = Form(view.rows, view.cols, first, 2, "8", "Generation 0", note_lines=2, smallest_cell=23)

    def panel(look: Looks, heading: str) -> Panel:
        return Panel(lambda row, col: look((view.top + row, view.left + col)), heading)

    panels = [panel(old, "Generation 0"), panel(new, "Generation 1")]
    return grid_scene(style, form, *panels, notes=notes)
