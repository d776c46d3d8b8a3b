"""Objects that take the place of the user's for a moment, pass all on, and tell what they saw."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FrameType
from typing import Any

from .arrays import Items, is_array

Touch = Callable[..., object]
"""Takes how, the array, the index, and then the value or a miss's further indices."""

_OVER_AN_ARRAY = frozenset(map(type, (iter([]), iter(()), reversed([]), reversed(()))))


class Watched:
    """An array, during one subscript. `further` is the text of the subscripts that follow."""

    def __init__(self, array: Any, further: Sequence[str], touch: Touch) -> None:
        self._array, self._further, self._touch = array, further, touch

    def __getitem__(self, index: Any) -> Any:
        try:
            value = self._array[index]
        except IndexError:
            self._touch("miss", self._array, index, *_worked_out(self._further, sys._getframe(1)))
            raise
        self._touch("read", self._array, index, value)
        return value

    def __setitem__(self, index: Any, value: object) -> None:
        try:
            self._array[index] = value
        except IndexError:
            self._touch("miss", self._array, index)
            raise
        self._touch("write", self._array, index, value)

    def __delitem__(self, index: Any) -> None:
        try:
            del self._array[index]
        except IndexError:
            self._touch("miss", self._array, index)
            raise


def _worked_out(subscripts: Sequence[str], frame: FrameType) -> Iterator[int]:
    """Python never came to these. They are mere arithmetic, and get only whole numbers to use."""
    variables = {**frame.f_globals, **frame.f_locals}
    numbers = {name: value for name, value in variables.items() if type(value) is int}
    for text in subscripts:
        try:
            index = eval(text, {"__builtins__": {}}, numbers)
        except Exception:
            return
        # A negative one would count from the end of a row that is not there.
        if type(index) is not int or not 0 <= index <= sys.maxsize:
            return
        yield index


class Loop:
    """What a `for` loops over."""

    def __init__(self, iterable: Iterable[Any], move_on: Callable[[], None], touch: Touch) -> None:
        self._iterable, self._move_on, self._touch = iterable, move_on, touch
        self._has_begun = False

    def __iter__(self) -> Iterator[Any]:
        self._iterator = iter(self._iterable)
        del self._iterable
        return self

    def __next__(self) -> Any:
        if self._has_begun:
            self._move_on()
        self._has_begun = True
        cells = _cells_ahead(self._iterator)
        item = next(self._iterator)
        for cell in cells:
            self._touch("visit", *cell)
        return item


def _cells_ahead(iterator: Any) -> list[tuple[Items, int, object]]:
    """Python's own iterators tell where they are, as they would for `pickle`."""
    cells = {}
    waiting = [iterator]
    while waiting:
        each = waiting.pop()
        if type(each) is enumerate:
            waiting.append(each.__reduce__()[1][0])
        elif type(each) is zip:
            waiting += reversed(each.__reduce__()[1])
        elif type(each) in _OVER_AN_ARRAY:
            _, (array,), *place = each.__reduce__()
            if place and is_array(array) and 0 <= place[0] < len(array):
                cells[id(each)] = array, place[0], array[place[0]]
    return list(cells.values())


class Body:
    """Stands round a function's body, in a `with`."""

    def __init__(self, leave: Callable[[BaseException | None], object] | None) -> None:
        self._leave = leave

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._leave:
            self._leave(error)
