"""The homework's `checkBoard`. A board is a tuple of rows, each a string of X, O and dots."""

from dataclasses import dataclass

Board = tuple[str, ...]
Cell = tuple[int, int]

EMPTY = "."


@dataclass(frozen=True)
class Line:
    direction: str
    """`row`, `column`, `diagonal` or `antidiagonal`."""
    index: int | None
    marks: str

    @property
    def owner(self) -> str | None:
        """The player who fills the whole line, if one does."""
        first = self.marks[0]
        return first if first != EMPTY and self.marks == first * len(self.marks) else None

    def cells(self) -> list[Cell]:
        n = len(self.marks)
        if self.index is None:
            return [(i, i if self.direction == "diagonal" else n - 1 - i) for i in range(n)]
        return [(self.index, i) if self.direction == "row" else (i, self.index) for i in range(n)]

    def name(self, index_base: int) -> str:
        return (
            self.direction if self.index is None else f"{self.direction} {self.index + index_base}"
        )


def all_lines(board: Board) -> list[Line]:
    n = len(board)
    return [
        *(Line("row", r, row) for r, row in enumerate(board)),
        *(Line("column", c, "".join(column)) for c, column in enumerate(zip(*board))),
        Line("diagonal", None, "".join(board[i][i] for i in range(n))),
        Line("antidiagonal", None, "".join(board[i][n - 1 - i] for i in range(n))),
    ]


def complete_lines(board: Board) -> list[Line]:
    return [line for line in all_lines(board) if line.owner]


def is_winning(board: Board) -> bool:
    """Exactly one complete line. Two are false, even for one player."""
    return len(complete_lines(board)) == 1


def winner(lines: list[Line]) -> str | None:
    owners = {line.owner for line in lines}
    return "both" if len(owners) > 1 else next(iter(owners), None)


def why_impossible(board: Board, lines: list[Line]) -> str | None:
    """Why no game reaches this board, where X starts and the first complete line ends play."""
    xs, os = (sum(row.count(mark) for row in board) for mark in "XO")
    if xs - os not in (0, 1):
        return f"it has {xs} X and {os} O, but X starts and the players alternate"
    if not lines:
        return None
    if winner(lines) == "both":
        return "both players have a line, but play stops at the first"
    last = "X" if xs > os else "O"
    if winner(lines) != last:
        return f"{last} has moved after {winner(lines)} completed a line"
    if not set.intersection(*(set(line.cells()) for line in lines)):
        return "no single move completes all of these lines, and play stops at the first"
    return None
