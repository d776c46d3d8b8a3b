"""The homework's `checkBoard`. A board is a tuple of rows, each a string of X, O and dots."""

from dataclasses import dataclass

from gen.core.words import counted

Board = tuple[str, ...]
Cell = tuple[int, int]

EMPTY = "."


@dataclass(frozen=True)
class Line:
    direction: str
    """`row`, `column`, `diagonal` or `antidiagonal`."""
    index: int | None
    marks: str

    def cells(self) -> list[Cell]:
        n = len(self.marks)
        if self.index is None:
            return [(i, i if self.direction == "diagonal" else n - 1 - i) for i in range(n)]
        return [(self.index, i) if self.direction == "row" else (i, self.index) for i in range(n)]

    def name(self, index_base: int) -> str:
        number = "" if self.index is None else f" {self.index + index_base}"
        return self.direction + number


class Rules:
    def lines(self, board: Board) -> list[Line]:
        n = len(board)
        return [
            *(Line("row", r, row) for r, row in enumerate(board)),
            *(Line("column", c, "".join(column)) for c, column in enumerate(zip(*board))),
            Line("diagonal", None, "".join(board[i][i] for i in range(n))),
            Line("antidiagonal", None, "".join(board[i][n - 1 - i] for i in range(n))),
        ]

    def is_complete(self, marks: str) -> bool:
        return marks[0] != EMPTY and marks == marks[0] * len(marks)

    def complete_lines(self, board: Board) -> dict[Line, str]:
        """Each with the player who fills it."""
        return {line: line.marks[0] for line in self.lines(board) if self.is_complete(line.marks)}

    def is_winning(self, complete: dict[Line, str]) -> bool:
        """Two lines are false, even for one player."""
        return len(complete) == 1


RULES = Rules()


def winner(lines: dict[Line, str]) -> str | None:
    owners = set(lines.values())
    return "both" if len(owners) > 1 else next(iter(owners), None)


def why_impossible(board: Board, lines: dict[Line, str]) -> str | None:
    """Why no game reaches this board, where X starts and the first complete line ends play."""
    xs, os = (sum(row.count(mark) for row in board) for mark in "XO")
    if xs - os not in (0, 1):
        return f"X has {counted(xs, 'mark')} and O has {os}, but X starts and they take turns"
    if not lines:
        return None
    if winner(lines) == "both":
        return "both players have a line, but play stops at the first"
    last = "X" if xs > os else "O"
    if winner(lines) != last:
        return f"{last} moved after {winner(lines)} had completed a line"
    if not set.intersection(*(set(line.cells()) for line in lines)):
        return "no single move completes all of these lines, and play stops at the first"
    return None
