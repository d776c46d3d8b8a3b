"""How a wrong `checkBoard` is run, drawn and explained."""

from dataclasses import replace

from gen.contract.catalogue import Attempt, Catalogue, Gives
from gen.core.language import Language
from gen.core.words import capitalised, counted
from gen.draw.cells import CellLook
from gen.draw.grid.painter import grid_scene
from gen.draw.grid.picture import Form, Panel
from gen.draw.page import Style
from gen.draw.scene import Scene
from gen.kinds.tictactoe.answer import BoardProblem, solve
from gen.kinds.tictactoe.figures import board_panel
from gen.kinds.tictactoe.homework import HOMEWORK
from gen.kinds.tictactoe.mistakes import MISTAKES
from gen.kinds.tictactoe.rules import EMPTY, RULES, Line, Rules
from gen.kinds.tictactoe.wording import named, reason


def _gives(problem: BoardProblem, rules: Rules) -> Gives:
    return {"winning": rules.is_winning(rules.complete_lines(problem.board))}


def _counted(problem: BoardProblem, attempt: Attempt[Rules]) -> dict[Line, str]:
    return attempt.rules.complete_lines(problem.board) if attempt.rules and attempt.gives else {}


def _first_odd_line(
    problem: BoardProblem, one: Attempt[Rules], other: Attempt[Rules]
) -> Line | None:
    """One that only one of them counts."""
    if not (one.rules and one.gives and other.rules and other.gives):
        return None
    own, others = _counted(problem, one), _counted(problem, other)
    odd = [line for line in (*own, *others) if (line in own) != (line in others)]
    return min(odd, key=lambda line: (-len(line.marks), line.cells()), default=None)


def _picture(
    problem: BoardProblem, attempt: Attempt[Rules], other: Attempt[Rules], style: Style
) -> Scene:
    """A stroke for each line that the program counts, and a frame round the first odd one."""
    lines, odd = list(_counted(problem, attempt)), _first_odd_line(problem, attempt, other)
    framed = set(odd.cells()) if odd else set()
    plain = board_panel(problem.board, lines, {cell for line in lines for cell in line.cells()})

    def cell(row: int, col: int) -> CellLook | None:
        look = plain.cell(row, col)
        return replace(look, outline="ink") if look and (row, col) in framed else look

    n, base = len(problem.board), problem.index_base
    form = Form(n, n, (base, base), smallest_cell=18)
    return grid_scene(style, form, Panel(cell, strokes=plain.strokes))


def _brief(problem: BoardProblem, gives: Gives) -> str:
    truth = str(gives["winning"])
    return f"Returns {truth if problem.language is Language.PYTHON else truth.lower()}"


def _difference(problem: BoardProblem, wrong: Attempt[Rules], right: Attempt[Rules]) -> str:
    answer, odd = solve(problem, RULES), _first_odd_line(problem, wrong, right)
    if wrong.rules and not wrong.gives:
        return f"It looks for a third row, but the board has {counted(len(problem.board), 'row')}."
    if odd is None:
        return f"{reason(answer)}."
    name = named(odd, answer)
    if odd in answer.complete:
        return f"{answer.complete[odd]} fills {name}, but the program does not count it."
    if odd.marks[0] == EMPTY:
        return f"{capitalised(name)} is empty, but the program counts it as complete."
    return (
        f"The program counts {len(odd.marks)} cells as a line, but a line has {len(answer.board)}."
    )


CATALOGUE = Catalogue(
    mistakes=MISTAKES,
    gives=_gives,
    data_keys=("board", "file", "random"),
    examples=[
        {"board": ["XOX", "OX.", "..."]},
        {"board": ["XXO", "XO.", "O.."]},
        {"board": ["XOX", "XO.", ".O."]},
        {"board": ["XXX", "O..", ".O."]},
        {"board": [".O.", "O..", "XXX"]},
        {"board": ["XOO.", "OX..", "..XO", "X..."]},
        {"board": ["XXX", "OXO", "OOX"]},
    ],
    picture=_picture,
    brief=_brief,
    difference=_difference,
    homework=HOMEWORK,
)
