"""Choices for an array: its sums, or without them what is in a cell."""

from collections.abc import Sequence
from dataclasses import replace

from gen.contract.choosing import Choosing
from gen.core.faults import Unavailable
from gen.core.numbers import Number, exact_sum
from gen.core.question import Answers, Question
from gen.core.randomness import Dice
from gen.core.words import minus
from gen.kinds.array.answer import ArrayAnswer, ArrayProblem, Asked, solve
from gen.kinds.array.ask import label
from gen.kinds.array.figures.asking import asked_cell
from gen.kinds.array.figures.looks import text_of
from gen.kinds.array.homework import ensure_plain
from gen.kinds.array.mistakes import as_run
from gen.kinds.array.question import answers_of, cell_question, sums_question, written
from gen.kinds.array.rules import RULES, Index, Route, Rules, value_at

_AXES = {"layer_sums": 0, "row_sums": 1, "column_sums": 2}
_MOST_SLIPS = 4


def _asked(problem: ArrayProblem) -> Sequence[Asked]:
    """Unless `ask` says, one thing: a mistake spoils one, so the rest would give the vote away."""
    return problem.ask or (["around"] if problem.around else problem.asked[:1])


def _question(answer: ArrayAnswer) -> Question:
    problem = answer.problem
    return sums_question(answer, _asked(problem)) if problem.sums else cell_question(answer)


def _mistaken(answer: ArrayAnswer, rules: Rules) -> Answers | None:
    problem, asked = answer.problem, _asked(answer.problem)
    around = problem.around if "around" in asked else None
    bare = replace(problem, around=around, walk=None, highlight_lines=())
    try:
        ensure_plain(bare)
        return answers_of(solve(bare, as_run(rules, problem.language)), asked)
    except (Unavailable, IndexError):
        return None


def _near_miss(answer: ArrayAnswer, answers: Answers, dice: Dice) -> Answers:
    problem = answer.problem
    if not problem.sums:
        return dict.fromkeys(answers, value_at(problem.layers, _another_cell(problem, dice)))
    count = sum(len(value) if isinstance(value, list) else 1 for value in answers.values())
    for _ in range(dice.between(1, min(count, _MOST_SLIPS))):
        answers = _with_a_slip(answer, answers, dice)
    return answers


def _another_cell(problem: ArrayProblem, dice: Dice) -> Index:
    """Mostly one next to the asked cell, or the one with its row and column exchanged."""
    layer, row, col = asked_cell(problem)
    cells = RULES.cells(problem.layers)
    near = RULES.block(problem.layers, (layer, row, col), problem.in_3d, wrap=False)
    near += [cell for cell in cells if cell == (layer, col, row)] * 3
    return dice.choice(near if dice.next_int(4) else cells)


def _with_a_slip(answer: ArrayAnswer, answers: Answers, dice: Dice) -> Answers:
    """One cell is left out, added twice or misread, in every sum: so the sums still agree."""
    problem = answer.problem
    added = {each: _cells_of(answer, each) for each in _asked(problem)}
    everywhere = RULES.cells(problem.layers)
    cell = dice.choice(dice.choice(list(added.values())) or everywhere)
    own, other = (value_at(problem.layers, at) for at in (cell, dice.choice(everywhere)))
    size = dice.choice((own, own - other)) or own or other or 1

    def moved(by: Number) -> Answers:
        found = dict(answers)
        for each, cells in added.items():
            name, times = label(problem, each), cells.count(cell) if cells else 1
            if isinstance(each, str) and each in _AXES:
                at, found[name] = cell[_AXES[each]], list(found[name])
                found[name][at] = exact_sum([found[name][at], by])
            else:
                found[name] = exact_sum([found[name], by * times])
        return found

    near = moved(dice.choice((size, -size)))
    signs = {value_at(problem.layers, at) < 0 for at in everywhere}
    return near if _has_only(signs, near) else answers


def _has_only(signs: set[bool], answers: Answers) -> bool:
    """Numbers of one sign cannot add up to the other."""
    lists = (value if isinstance(value, list) else [value] for value in answers.values())
    return all((total < 0) in signs for totals in lists for total in totals if total)


def _cells_of(answer: ArrayAnswer, asked: Asked) -> list[Index]:
    if isinstance(asked, Route):
        return RULES.along(answer.problem.layers, asked)
    return answer.neighbours if asked == "around" else RULES.cells(answer.problem.layers)


def _text(answer: ArrayAnswer, answers: Answers) -> str:
    if not answer.problem.sums:
        (value,) = answers.values()
        return f'"{text_of(value)}"' if value else "(blank)"
    texts = {name: minus(written(value)) for name, value in answers.items()}
    if len(texts) == 1:
        return "".join(texts.values())
    return "\n".join(f"{name}: {text}" for name, text in texts.items())


CHOOSING = Choosing(question=_question, mistaken=_mistaken, near_miss=_near_miss, text=_text)
