from gen.core.tables import Question, Table, counting_from
from gen.core.words import counted, listed
from gen.kinds.tictactoe.answer import BoardAnswer
from gen.kinds.tictactoe.rules import EMPTY, Line

_RULE = "A board is winning when exactly one row, column or long diagonal is filled by one player."


def verdict(answer: BoardAnswer) -> str:
    return "Winning" if answer.winning else "Not winning"


def summary(answer: BoardAnswer) -> str:
    def named(line: Line) -> str:
        return f"the {line.direction}" if line.index is None else line.name(answer.index_base)

    complete = answer.complete
    if not complete:
        text = "No row, column or diagonal is filled by one player"
    elif len(complete) == 1:
        ((line, owner),) = complete.items()
        text = f"{owner} wins {'on' if line.index is None else 'in'} {named(line)}"
        text += ", the only complete line"
    else:
        owned = listed((f"{named(line)} by {owner}" for line, owner in complete.items()), most=4)
        too_many = "" if answer.winning else ", not exactly one"
        text = f"{counted(len(complete), 'line')} are complete{too_many}: {owned}"
    return f"{text}." if answer.possible else f"{text} (no real game reaches this board)."


def conventions(answer: BoardAnswer) -> list[str]:
    notes = [_RULE, counting_from(answer.index_base)]
    if answer.why_impossible:
        notes.append(f"No real game reaches this board: {answer.why_impossible}.")
    return notes


def tables(answer: BoardAnswer) -> list[Table]:
    cells = [["empty" if mark == EMPTY else mark for mark in row] for row in answer.board]
    return [Table.of_grid("The board", cells, answer.index_base)]


def question(answer: BoardAnswer) -> Question:
    return Question(
        "Is this board winning? Strike through each complete line, and name it.",
        [
            _RULE,
            "Two or more complete lines make it false, even for one player. "
            "Empty cells fill no line.",
            counting_from(answer.index_base)
            + " The diagonal starts at the top left, the antidiagonal at the top right.",
        ],
        tables(answer),
        {"Winning": answer.winning, "Complete lines": answer.lines},
        f"{verdict(answer)}. {summary(answer)}",
    )
