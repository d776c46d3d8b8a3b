"""A copy of each list and tuple as it was last recorded, which shows what has changed since."""

import os
import sys
from collections.abc import Iterable, Sequence
from operator import is_
from typing import Any, TypeGuard

from .log import Json, Log
from .values import SCALARS, described

Items = Sequence[Any]


def is_array(value: object) -> TypeGuard[Items]:
    return type(value) is list or type(value) is tuple


class _Shadow:
    def __init__(self, number: int, array: Items) -> None:
        self.number = number
        self.array = array
        """Held, so that no other array can take its id."""
        self.written: list[Json] | None = None
        self.scalars: Items | None = None
        """The items, if they cannot change within: a quick way to see that nothing is new."""

    def is_unchanged(self) -> bool:
        old, new = self.scalars, self.array
        return old is not None and len(old) == len(new) and all(map(is_, old, new))

    def holders(self) -> int:
        return sys.getrefcount(self.array)


_ONLY_THE_SHADOW = _Shadow(0, []).holders()


class Arrays:
    def __init__(self, log: Log) -> None:
        self._log, self._most_cells = log, int(os.environ["GEN_CELLS"])
        self._shadows: dict[int, _Shadow] = {}
        self._reached: set[int] = set()
        self._count = self._cells = 0

    def update(self, roots: Iterable[Items]) -> None:
        """Record the changes in all that can be reached from these."""
        self._reached, self._cells = set(), 0
        for root in roots:
            self._reach(root)
        # One that an object or a statement still holds may come back, and keeps its number.
        for key in sorted(self._shadows.keys() - self._reached, key=self._number):
            if self._shadows[key].holders() <= _ONLY_THE_SHADOW:
                del self._shadows[key]

    def forget_all(self) -> None:
        self._shadows, self._reached = {}, set()

    def is_reached(self, value: object) -> bool:
        return id(value) in self._reached

    def number(self, array: Items) -> int:
        """For an event about one of its cells, which must be one that the recording has."""
        shadow = self._shadows[id(array)]
        if len(shadow.written or ()) != len(array):
            self._spend(len(array) - len(shadow.written or ()))
            self._compare(shadow)
        return shadow.number

    def value(self, value: object) -> Json:
        if not is_array(value):
            return described(value)
        self._reach(value)
        return f'["array",{self._number(id(value))}]'

    def _number(self, key: int) -> int:
        return self._shadows[key].number

    def _reach(self, root: Items) -> None:
        """Rows come before their holder. No recursion, since lists may nest to any depth."""
        waiting = [(root, False)]
        while waiting:
            array, has_its_rows = waiting.pop()
            if has_its_rows:
                self._compare(self._shadows[id(array)])
            elif id(array) not in self._reached and not self._meet(array).is_unchanged():
                waiting.append((array, True))
                waiting += [(item, False) for item in reversed(array) if is_array(item)]

    def _meet(self, array: Items) -> _Shadow:
        self._spend(len(array))
        self._reached.add(id(array))
        if id(array) not in self._shadows:
            self._shadows[id(array)] = _Shadow(self._count, array)
            self._count += 1
        return self._shadows[id(array)]

    def _spend(self, cells: int) -> None:
        self._cells += cells
        if self._cells > self._most_cells:
            self._log.stop("cells")

    def _compare(self, shadow: _Shadow) -> None:
        items, old = list(shadow.array), shadow.written
        if old is not None and shadow.scalars is not None and len(old) == len(items):
            pairs = zip(old, shadow.scalars, items)
            new = [text if item is was else self.value(item) for text, was, item in pairs]
        else:
            new = [self.value(item) for item in items]
        if old is None or len(old) != len(new):
            self._log.write("array", shadow.number, 0, f"[{','.join(new)}]")
        elif new != old:
            for index, text in enumerate(new):
                if text != old[index]:
                    self._log.write("cell", shadow.number, index, text)
        shadow.written = new
        shadow.scalars = items if SCALARS.issuperset(map(type, items)) else None
