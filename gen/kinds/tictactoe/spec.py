from typing import Annotated

from pydantic import Field

from gen.core import limits
from gen.core.chance import Dealer
from gen.core.faults import Fault
from gen.core.fields import BARE_MEANS_DEFAULTS, Text, TypedGrid, some_of, whole
from gen.core.grid import Alphabet, GridReader, Layout
from gen.core.reading import Case, Reading
from gen.core.spec import Random, Spec
from gen.kinds.tictactoe import chance, rules
from gen.kinds.tictactoe.answer import Position

MARKS = Alphabet(
    Layout.SQUARES,
    'Use X, O, or "." for an empty cell.',
    symbols={
        **dict.fromkeys("Xx×", "X"),
        **dict.fromkeys("Oo0", "O"),
        **dict.fromkeys([*"._-?bB", ""], rules.EMPTY),
    },
)


class RandomBoard(Random):
    size: Annotated[int, whole(2, limits.RANDOM_SIDE)] | None = None
    want: Annotated[tuple[str, ...], some_of(*chance.WANTS)] = chance.WANTS


class Keys(Spec):
    FACTS = ("board", "winning", "lines", "winner", "possible")
    FIGURES = ("board",)
    ON_REQUEST = ("walk", "question")
    EXCLUSIVE = (("board", "file", "random"),)

    board: TypedGrid | None = Field(None, description="The board, a row a line")
    file: Text | None = Field(None, description="A text, CSV or source file with boards")
    size: Annotated[int, whole(2, limits.GRID_SIDE)] | None = Field(
        None, description="Read this many cells squared at a time, whatever the line breaks"
    )
    random: Annotated[RandomBoard, BARE_MEANS_DEFAULTS] | None = None

    def cases(self, reading: Reading) -> list[Case]:
        if self.random:
            size = self.random.size or min(self.size or 3, limits.RANDOM_SIDE)
            dealer = Dealer(
                lambda seed, want: Position(chance.random_board(size, seed, want), self.index_base),
                self.random.want,
            )
            return reading.random_cases(dealer, self.random.seed, self.count)
        if not (self.board or self.file):
            raise Fault.on_key("kind", "This scenario has no board. Add board, file or random.")
        reader = GridReader(MARKS, self.size, lambda grid: rules.is_winning(_board(grid)))
        boards = [_board(grid) for grid in reading.grids("board", reader)]
        if any(len(board) < 2 for board in boards):
            text = "A board of one cell is too small. Give at least 2 x 2 cells."
            raise Fault.on_key("board" if self.board else "file", text)
        return [Case(Position(board, self.index_base)) for board in boards]


def _board(grid: list[list[str]]) -> rules.Board:
    return tuple("".join(row) for row in grid)
