from typing import Annotated

from pydantic import Field

from gen.contract.context import Case, Reading
from gen.contract.fields import BARE_MEANS_DEFAULTS, Flag, Text, TypedGrid, some_of, whole
from gen.contract.keys import Labels, Random, Spec
from gen.core import limits
from gen.core.faults import Fault, Message
from gen.core.numbers import parse_number
from gen.core.randomness import Dealer
from gen.core.words import listed
from gen.grids import Alphabet, GridReader, GridShape
from gen.kinds.magic import methods, random_cases, rules
from gen.kinds.magic.answer import Candidate


def _whole_number(text: str) -> int | None:
    number = parse_number(text)
    return number if isinstance(number, int) else None


WHOLE_NUMBERS = Alphabet(GridShape.SQUARE, "Use a whole number in each cell.", parse=_whole_number)
Order = Annotated[int, whole(1, limits.GRID_SIDE)]


class RandomSquare(Random):
    size: Annotated[int, whole(1, limits.RANDOM_SIDE)] | None = None
    want: Annotated[tuple[str, ...], some_of(*rules.VERDICTS)] | None = None


class Keys(Spec):
    FACTS = (
        *("magic", "verdict", "square", "constant", "row_sums", "column_sums", "diagonal_sums"),
        *("missing", "repeated", "out_of_range"),
    )
    FIGURES = ("square", "construction")
    EXCLUSIVE = (("square", "file", "generate", "random"),)

    square: TypedGrid | None = Field(None, description="The square, a row a line")
    file: Text | None = Field(None, description="A text file, spreadsheet or program with squares")
    size: Order | None = Field(
        None, description="Read this many cells squared at a time, whatever the line breaks"
    )
    labels: Labels = False
    generate: Order | None = Field(None, description="Build a magic square of this order")
    all: Flag = Field(False, description="With generate: 3, all eight squares")
    random: Annotated[RandomSquare, BARE_MEANS_DEFAULTS] | None = None

    def cases(self, reading: Reading) -> list[Case]:
        if self.all and self.generate != 3 and reading.is_own("all"):
            raise Fault.on_key("all", "all goes with generate: 3, whose eight squares it gives.")
        if self.random:
            return self._random_cases(self.random, reading)
        if self.generate:
            return self._generated(self.generate)
        if not (self.square or self.file):
            text = "This scenario has no square. Add square, file, generate or random."
            raise Fault.on_key("kind", text)
        return reading.grid_cases(
            reading.sources("square"),
            GridReader(WHOLE_NUMBERS, self.labels, self.size),
            lambda grid: Case(Candidate(tuple(map(tuple, grid.cells)), self.index_base)),
        )

    def _generated(self, n: int) -> list[Case]:
        if n == 2:
            text = "No magic square of order 2 exists. Generate order 1, or 3 and up."
            raise Fault.on_key("generate", text)
        built = methods.generate(n)
        squares = rules.symmetries(built) if self.all and n == 3 else [built]
        return [Case(Candidate(square, self.index_base, square == built)) for square in squares]

    def _random_cases(self, random: RandomSquare, reading: Reading) -> list[Case]:
        n = random.size or min(self.size or 3, limits.RANDOM_SIDE)
        possible = random_cases.possible_verdicts(n)
        for want in random.want or ():
            if want not in possible:
                text = (
                    f'No {n} x {n} square is "{want}". Want '
                    f"{listed(possible, 'or')}, or change size."
                )
                raise Fault(Message(text, key=("random", "want")))
        dealer = Dealer(
            lambda seed, want: Candidate(
                random_cases.random_square(n, seed, want), self.index_base
            ),
            random.want or possible,
        )
        return reading.random_cases(dealer, random.seed, self.count)
