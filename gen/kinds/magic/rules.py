"""Is a square magic? It holds each of 1..n² once, and all its lines add up to the same total."""

Square = tuple[tuple[int, ...], ...]

VERDICTS = ("magic", "equal sums", "semi-magic", "not magic")


class Rules:
    def numbers(self, n: int) -> range:
        return range(1, n * n + 1)

    def constant(self, n: int) -> int:
        return n * (n * n + 1) // 2

    def row_sums(self, square: Square) -> list[int]:
        return [sum(row) for row in square]

    def column_sums(self, square: Square) -> list[int]:
        return [sum(column) for column in zip(*square)]

    def diagonal_sums(self, square: Square) -> list[int]:
        n = len(square)
        return [sum(square[i][i] for i in range(n)), sum(square[i][n - 1 - i] for i in range(n))]

    def verdict(
        self, rows: list[int], columns: list[int], diagonals: list[int], missing: list[int]
    ) -> str:
        if len({*rows, *columns}) > 1:
            return "not magic"
        if len({*rows, *diagonals}) > 1:
            return "semi-magic"
        return "equal sums" if missing else "magic"


RULES = Rules()


def symmetries(square: Square) -> list[Square]:
    """The square's four turns, each followed by its mirror image."""
    images = []
    for _ in range(4):
        images += [square, tuple(row[::-1] for row in square)]
        square = tuple(zip(*square[::-1]))
    return images
