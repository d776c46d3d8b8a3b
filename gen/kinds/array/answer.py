from dataclasses import dataclass
from typing import Any, NamedTuple

from gen.contract.problem import Problem
from gen.core import limits
from gen.core.numbers import Number, exact_sum
from gen.kinds.array.rules import Index, Layers, Rules, shape, value_at


@dataclass(frozen=True)
class ArrayProblem(Problem):
    layers: Layers[Any]
    """Numbers; or any text, without `sums`."""
    in_3d: bool = False
    sums: bool = True
    index_base: int = 0
    around: Index | None = None
    wrap: bool = False
    highlight: tuple[Index, ...] = ()
    walk: tuple[str, int] | None = None
    """`row` or `column` and its index from 0; or `all` or `around`."""
    names: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """Of the rows and of the columns."""

    def name(self, cell: Index) -> str:
        return "".join(f"[{index + self.index_base}]" for index in cell[0 if self.in_3d else 1 :])

    def size(self) -> str:
        return " × ".join(map(str, shape(self.layers)[0 if self.in_3d else 1 :]))


class Step(NamedTuple):
    cell: Index
    is_taken_away: bool
    total: Number
    """After it; 0 where nothing is added."""


@dataclass(frozen=True)
class Facts:
    values: Any
    shape: tuple[int, ...]
    row_sums: list[Number] | None
    column_sums: list[Number] | None
    layer_sums: list[Number] | None
    total: Number | None
    around: Number | None


@dataclass(frozen=True)
class ArrayAnswer(Facts):
    problem: ArrayProblem
    neighbours: list[Index]
    walk_length: int
    steps: list[Step]
    """None of them, if the walk is past the limit."""


def solve(problem: ArrayProblem, rules: Rules) -> ArrayAnswer:
    layers, centre, adds = problem.layers, problem.around, problem.sums
    block = rules.block(layers, centre, problem.in_3d, problem.wrap) if centre else []
    neighbours = rules.neighbours(block, centre) if centre else []
    row_sums = rules.row_sums(layers) if adds else None
    walked = _walked(problem, rules, block)
    taken_away = [centre] if centre and adds and walked is block and neighbours != block else []
    return ArrayAnswer(
        values=layers if problem.in_3d else layers[0],
        shape=shape(layers)[0 if problem.in_3d else 1 :],
        row_sums=row_sums,
        column_sums=rules.column_sums(layers) if adds else None,
        layer_sums=rules.layer_sums(layers) if adds and problem.in_3d else None,
        total=exact_sum(row_sums) if row_sums else None,
        around=exact_sum(value_at(layers, c) for c in neighbours) if adds and centre else None,
        problem=problem,
        neighbours=neighbours,
        walk_length=len(walked),
        steps=_steps(problem, walked, taken_away) if len(walked) <= limits.WALK_STEPS else [],
    )


def _walked(problem: ArrayProblem, rules: Rules, block: list[Index]) -> list[Index]:
    if problem.walk is None:
        return []
    way, index = problem.walk
    if way == "around":
        return block
    cells = rules.cells(problem.layers)
    return cells if way == "all" else [c for c in cells if c[1 if way == "row" else 2] == index]


def _steps(problem: ArrayProblem, added: list[Index], taken_away: list[Index]) -> list[Step]:
    steps: list[Step] = []
    total: Number = 0
    for number, cell in enumerate(added + taken_away):
        value = value_at(problem.layers, cell) if problem.sums else 0
        if number >= len(added):  # negating a long decimal the usual way would round it
            value = -value if isinstance(value, int) else value.copy_negate()
        total = exact_sum([total, value])
        steps.append(Step(cell, number >= len(added), total))
    return steps
