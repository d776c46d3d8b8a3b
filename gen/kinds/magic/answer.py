from collections import Counter
from dataclasses import dataclass

from gen.contract.problem import Problem
from gen.kinds.magic.rules import Rules, Square


@dataclass(frozen=True)
class SquareProblem(Problem):
    square: Square
    index_base: int = 0
    generated: bool = False


@dataclass(frozen=True)
class Facts:
    magic: bool
    verdict: str
    square: Square
    constant: int
    row_sums: list[int]
    column_sums: list[int]
    diagonal_sums: list[int]
    missing: list[int]
    repeated: list[int]
    out_of_range: list[int]


@dataclass(frozen=True)
class SquareAnswer(Facts):
    problem: SquareProblem

    @property
    def order(self) -> int:
        return len(self.square)

    @property
    def usual_sum(self) -> int:
        """The sum to hold each line against: the constant, unless other numbers aim elsewhere."""
        if not self.missing:
            return self.constant
        if self.verdict != "not magic":
            return self.row_sums[0]
        counts = Counter([*self.row_sums, *self.column_sums, *self.diagonal_sums])
        total, lines = counts.most_common(1)[0]
        return total if lines > max(counts[self.constant], self.order) else self.constant


def solve(problem: SquareProblem, rules: Rules) -> SquareAnswer:
    square, wanted = problem.square, rules.numbers(len(problem.square))
    counts = Counter(value for row in square for value in row)
    sums = rules.row_sums(square), rules.column_sums(square), rules.diagonal_sums(square)
    missing = [value for value in wanted if value not in counts]
    verdict = rules.verdict(*sums, missing)
    return SquareAnswer(
        verdict == "magic",
        verdict,
        square,
        rules.constant(len(square)),
        *sums,
        missing,
        repeated=sorted(value for value, count in counts.items() if count > 1),
        out_of_range=sorted(value for value in counts if value not in wanted),
        problem=problem,
    )
