from dataclasses import dataclass

from gen.core.answer import Answer, Question, Table, counting_from
from gen.core.words import counted, listed
from gen.kinds.tictactoe import rules

RULE = "A board is winning when exactly one row, column or long diagonal is filled by one player."


@dataclass(frozen=True)
class Position:
    board: rules.Board
    index_base: int


@dataclass
class Judged(Answer):
    position: Position
    lines: list[rules.Line]
    why_impossible: str | None

    def conventions(self) -> list[str]:
        notes = [RULE, counting_from(self.position.index_base)]
        if self.why_impossible:
            notes.append(f"No real game reaches this board: {self.why_impossible}.")
        return notes

    def tables(self) -> list[Table]:
        cells = [["empty" if c == rules.EMPTY else c for c in row] for row in self.position.board]
        return [Table.of_grid("The board", cells, self.position.index_base)]

    def question(self) -> Question:
        return Question(
            "Is this board winning? Strike through each complete line, and name it.",
            [
                RULE,
                "Two or more complete lines make it false, even for one player. "
                "Empty cells fill no line.",
                counting_from(self.position.index_base)
                + " The diagonal starts at the top left, the antidiagonal at the top right.",
            ],
            self.tables(),
            f"{self.verdict}. {self.summary}",
        )


def solve(position: Position) -> Judged:
    lines = rules.complete_lines(position.board)
    why_impossible = rules.why_impossible(position.board, lines)
    facts = {
        "board": list(position.board),
        "winning": len(lines) == 1,
        "lines": [line.name(position.index_base) for line in lines],
        "winner": rules.winner(lines),
        "possible": why_impossible is None,
    }
    verdict = "Winning" if facts["winning"] else "Not winning"
    summary = _reason(lines, position.index_base)
    if why_impossible:
        summary = summary.removesuffix(".") + " (no real game reaches this board)."
    return Judged(facts, summary, position, lines, why_impossible, verdict=verdict)


def in_words(line: rules.Line, index_base: int) -> str:
    return f"the {line.direction}" if line.index is None else line.name(index_base)


def _reason(lines: list[rules.Line], index_base: int) -> str:
    if not lines:
        return "No row, column or diagonal is filled by one player."
    if len(lines) == 1:
        where = "on" if lines[0].index is None else "in"
        place = f"{where} {in_words(lines[0], index_base)}"
        return f"{lines[0].owner} wins {place}, the only complete line."
    owned = (f"{in_words(line, index_base)} by {line.owner}" for line in lines)
    return f"{counted(len(lines), 'line')} are complete, not exactly one: {listed(owned, most=4)}."
