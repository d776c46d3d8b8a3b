"""Is a square magic? 1..n² each stand once, and every row, column and diagonal has one sum."""

from collections import Counter
from dataclasses import dataclass

Square = tuple[tuple[int, ...], ...]

VERDICTS = ("magic", "equal sums", "semi-magic", "not magic")


@dataclass(frozen=True)
class Check:
    constant: int
    row_sums: list[int]
    column_sums: list[int]
    diagonal_sums: list[int]
    missing: list[int]
    repeated: list[int]
    out_of_range: list[int]

    @property
    def verdict(self) -> str:
        straight = {*self.row_sums, *self.column_sums}
        if len(straight) > 1:
            return "not magic"
        if set(self.diagonal_sums) != straight:
            return "semi-magic"
        return "equal sums" if self.missing else "magic"

    @property
    def usual_sum(self) -> int:
        """The sum to hold each line against: the constant, unless other numbers aim elsewhere."""
        if not self.missing:
            return self.constant
        if self.verdict != "not magic":
            return self.row_sums[0]
        counts = Counter([*self.row_sums, *self.column_sums, *self.diagonal_sums])
        total, lines = counts.most_common(1)[0]
        return total if lines > max(counts[self.constant], len(self.row_sums)) else self.constant


def check(square: Square) -> Check:
    n = len(square)
    counts = Counter(value for row in square for value in row)
    return Check(
        constant=n * (n * n + 1) // 2,
        row_sums=[sum(row) for row in square],
        column_sums=[sum(column) for column in zip(*square)],
        diagonal_sums=[
            sum(square[i][i] for i in range(n)),
            sum(square[i][n - 1 - i] for i in range(n)),
        ],
        missing=[value for value in range(1, n * n + 1) if value not in counts],
        repeated=sorted(value for value, count in counts.items() if count > 1),
        out_of_range=sorted(value for value in counts if not 1 <= value <= n * n),
    )


def symmetries(square: Square) -> list[Square]:
    """The square's four turns, each followed by its mirror image."""
    images = []
    for _ in range(4):
        images += [square, tuple(row[::-1] for row in square)]
        square = tuple(zip(*square[::-1]))
    return images
