from dataclasses import dataclass

from gen.contract.problem import Problem
from gen.core.language import Language
from gen.kinds.tictactoe.rules import Board, Line, Rules, why_impossible, winner


@dataclass(frozen=True)
class BoardProblem(Problem):
    board: Board
    index_base: int = 0


@dataclass(frozen=True)
class Facts:
    board: Board
    winning: bool
    lines: list[str]
    winner: str | None
    possible: bool


@dataclass(frozen=True)
class BoardAnswer(Facts):
    index_base: int
    language: Language
    examined: list[Line]
    complete: dict[Line, str]
    """With the player who fills each."""
    why_impossible: str | None


def solve(problem: BoardProblem, rules: Rules) -> BoardAnswer:
    complete = rules.complete_lines(problem.board)
    obstacle = why_impossible(problem.board, complete)
    return BoardAnswer(
        board=problem.board,
        winning=rules.is_winning(complete),
        lines=[line.name(problem.index_base) for line in complete],
        winner=winner(complete),
        possible=obstacle is None,
        index_base=problem.index_base,
        language=problem.language,
        examined=rules.lines(problem.board),
        complete=complete,
        why_impossible=obstacle,
    )
