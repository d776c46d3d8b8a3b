"""Find the cells that a loop is about to come to."""

from typing import Any

from .arrays import Items, is_array

_OVER_ONE = frozenset(type(each) for each in (iter([]), iter(()), reversed([]), reversed(())))


def cells_ahead(iterator: Any) -> list[tuple[Items, int, object]]:
    """Python's own iterators tell where they are, as they would for `pickle`."""
    cells = {}
    waiting = [iterator]
    while waiting:
        each = waiting.pop()
        if type(each) is enumerate:
            waiting.append(each.__reduce__()[1][0])
        elif type(each) is zip:
            waiting += reversed(each.__reduce__()[1])
        elif type(each) in _OVER_ONE:
            _, (array,), *place = each.__reduce__()
            if place and is_array(array) and 0 <= place[0] < len(array):
                cells[id(each)] = array, place[0], array[place[0]]
    return list(cells.values())
