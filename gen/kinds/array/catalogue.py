"""How a wrong program of array sums is run, drawn and explained."""

from dataclasses import replace

from gen.contract.catalogue import Attempt, Catalogue, Gives
from gen.core.numbers import Number
from gen.kinds.array.answer import ArrayProblem, solve
from gen.kinds.array.figures.attempt import picture
from gen.kinds.array.figures.looks import text_of
from gen.kinds.array.homework import FACTS, HOMEWORK, ensure_plain
from gen.kinds.array.mistakes import MISTAKES, as_run
from gen.kinds.array.parting import parting
from gen.kinds.array.rules import Rules

_MOST_SUMS = 5


def _gives(problem: ArrayProblem, rules: Rules) -> Gives:
    ensure_plain(problem)
    bare = replace(problem, walk=None, highlight_lines=())
    answer = solve(bare, as_run(rules, problem.language))
    return {fact: value for fact in FACTS if (value := getattr(answer, fact)) is not None}


def _brief(problem: ArrayProblem, gives: Gives) -> str:
    def some(sums: list[Number]) -> str:
        more = ["…"] if len(sums) > _MOST_SUMS else []
        return ",\u00a0".join([*map(text_of, sums[:_MOST_SUMS]), *more])

    parts = [f"Rows\u00a0{some(gives['row_sums'])}", f"columns\u00a0{some(gives['column_sums'])}"]
    parts.append(f"total\u00a0{text_of(gives['total'])}")
    if "around" in gives:
        parts.append(f"neighbours\u00a0{text_of(gives['around'])}")
    return "; ".join(parts)


def _difference(problem: ArrayProblem, wrong: Attempt[Rules], right: Attempt[Rules]) -> str:
    assert right.gives
    return parting(problem, wrong, right.gives).sentence


CATALOGUE = Catalogue(
    mistakes=MISTAKES,
    gives=_gives,
    data_keys=("values", "file", "layers", "random"),
    examples=[
        {"values": [[1, 2, 3], [4, 5, 6]]},
        {"values": [[1, 2, 3], [4, 5, 6], [7, 8, 9]], "around": [1, 1]},
        {"values": [[1, 2, 3], [4, 5, 6], [7, 8, 9]], "around": [0, 2]},
        {"values": [[3, 1, 4, 2], [5, 0, 2, 6], [1, 7, 3, 4]], "around": [0, 3]},
    ],
    picture=picture,
    brief=_brief,
    difference=_difference,
    homework=HOMEWORK,
)
