"""Choices for a board. Each names all of its complete lines, so no part of the truth is true."""

from gen.contract.choosing import Choosing
from gen.core.question import Answers
from gen.core.randomness import Dice
from gen.core.words import listed
from gen.kinds.tictactoe.answer import BoardAnswer, BoardProblem, solve
from gen.kinds.tictactoe.question import LINES, WINNING, answers_of, question
from gen.kinds.tictactoe.rules import Line, Rules

_FEWEST_TEMPTING = 5


def _mistaken(answer: BoardAnswer, rules: Rules) -> Answers | None:
    try:
        wrong = solve(BoardProblem(answer.board, answer.index_base), rules)
    except IndexError:
        return None
    return answers_of(wrong.winning, wrong.lines)


def _tempting(answer: BoardAnswer) -> list[str]:
    """The lines that one player comes nearest to filling."""

    def fullness(line: Line) -> int:
        return max(map(line.marks.count, "XO"))

    least = sorted(map(fullness, answer.examined), reverse=True)[:_FEWEST_TEMPTING][-1]
    return [line.name(answer.index_base) for line in answer.examined if fullness(line) >= least]


def _near_miss(answer: BoardAnswer, answers: Answers, dice: Dice) -> Answers:
    """A line more, fewer or in another's place; or the other verdict on several lines."""
    lines = dice.shuffled(answers[LINES])
    step = dice.choice(("more", "fewer", "other", "other"))
    # Else two choices with the same lines would always be the right one and a mistake's.
    if lines[1:] and dice.next_int(2):
        return answers_of(not answers[WINNING], answers[LINES])
    spare = dice.shuffled(name for name in _tempting(answer) if name not in lines)
    if step == "more" and len(lines) <= max(len(answer.lines), 1):
        lines += spare[:1]
    elif step == "fewer":
        lines = lines[1:]
    else:
        lines[:1] = spare[:1]
    names = (line.name(answer.index_base) for line in answer.examined)
    return answers_of(len(lines) == 1, [name for name in names if name in lines])


def _text(answer: BoardAnswer, answers: Answers) -> str:
    verdict = f"Winning: {'yes' if answers[WINNING] else 'no'}"
    names = [f"the {name}" if name.endswith("diagonal") else name for name in answers[LINES]]
    if not names:
        return f"{verdict}. None of the board's lines is complete."
    if len(names) == 1:
        return f"{verdict}. The only complete line is {names[0]}."
    return f"{verdict}. The only complete lines are {listed(names)}."


CHOOSING = Choosing(question=question, mistaken=_mistaken, near_miss=_near_miss, text=_text)
