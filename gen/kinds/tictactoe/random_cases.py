"""Random boards with a chosen property: nearly full, and reachable in play where any is."""

from itertools import product

from gen.core.randomness import Dice
from gen.kinds.tictactoe import rules
from gen.kinds.tictactoe.rules import RULES

WANTS = ("row", "column", "diagonal", "antidiagonal", "none", "several")


def random_board(size: int, seed: int, want: str) -> rules.Board:
    dice = Dice("tictactoe", seed)
    if size == 2:
        return dice.choice(_tiny_boards(want))
    while True:
        board = _attempt(size, want, dice)
        if property_of(board) == want and _is_reachable(board):
            return board


def property_of(board: rules.Board) -> str:
    lines = list(RULES.complete_lines(board))
    return "several" if len(lines) > 1 else lines[0].direction if lines else "none"


def _is_reachable(board: rules.Board) -> bool:
    return rules.why_impossible(board, RULES.complete_lines(board)) is None


def _attempt(n: int, want: str, dice: Dice) -> rules.Board:
    """Plant the lines for whoever moved last, and scatter the other marks."""
    moves = n * n - dice.between(0, 2 if want != "several" or n > 3 else 0)
    last, other = ("X", "O") if moves % 2 else ("O", "X")
    lines = RULES.lines((rules.EMPTY * n,) * n)
    choices = [line for line in lines if line.direction == want] or lines
    planted = dice.shuffled(choices)[: 2 if want == "several" else 1]
    marks = {cell: last for line in planted for cell in line.cells()}
    if want == "none":  # a near miss: one cell spoils the line
        marks[dice.choice(planted[0].cells())] = other
    placed = list(marks.values())
    rest = ["X"] * ((moves + 1) // 2 - placed.count("X")) + ["O"] * (moves // 2 - placed.count("O"))
    free = [cell for cell in product(range(n), range(n)) if cell not in marks]
    marks.update(zip(dice.shuffled(free), rest))
    return tuple("".join(marks.get((r, c), rules.EMPTY) for c in range(n)) for r in range(n))


def _tiny_boards(want: str) -> list[rules.Board]:
    """On 2 x 2 any two marks of a player are a line, so it is easier to list the boards."""
    boards: list[rules.Board] = [(a + b, c + d) for a, b, c, d in product("XO.", repeat=4)]
    played = [board for board in boards if "".join(board).count(".") < 3]
    fitting = [board for board in played if property_of(board) == want]
    return [board for board in fitting if _is_reachable(board)] or fitting
