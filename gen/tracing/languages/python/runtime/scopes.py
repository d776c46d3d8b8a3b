"""The variables of the module and of each call under way, as they were last recorded."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from types import FrameType
from typing import Any

from .arrays import Arrays, Items, is_array
from .log import Json, Log
from .values import SCALARS, attributes, is_shown

_AS_IT_WAS = object()


class Scope(ABC):
    def __init__(self) -> None:
        self.written: dict[str, Json] = {}
        self.arrays: dict[str, Items] = {}
        self.passing: Collection[str] = ()
        """From Python 3.12, a comprehension's variables hide a function's own while it runs."""
        self.is_settled = False
        """Nothing that it calls can change its variables, but for the cells of its arrays."""
        self.result: Json | None = None

    @abstractmethod
    def variables(self) -> dict[str, Any]: ...

    def note_import(self) -> None:
        return


class Module(Scope):
    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__()
        self._namespace = namespace
        self._imported: dict[str, Any] = {}

    def note_import(self) -> None:
        """Leave out such as the constants of `from math import *`, until they are assigned."""
        self._imported |= {n: v for n, v in self.variables().items() if n not in self.written}

    def variables(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in list(self._namespace.items())
            if not name[:2] == name[-2:] == "__" and self._imported.get(name, self) is not value
        }


class Call(Scope):
    def __init__(self, frame: FrameType, outer: Collection[str], passing: Collection[str]) -> None:
        super().__init__()
        self._frame, self.passing = frame, passing
        self._not_its_own = set(frame.f_code.co_freevars).difference(outer)
        self._is_shared = bool(outer or frame.f_code.co_cellvars)

    def variables(self) -> dict[str, Any]:
        found = {n: v for n, v in self._frame.f_locals.items() if n not in self._not_its_own}
        if "self" in found:
            found |= {f"self.{n}": value for n, value in attributes(found["self"]).items()}
        self.is_settled = not self._is_shared and all(
            type(value) in SCALARS or is_array(value) for value in found.values()
        )
        return found


class Scopes:
    def __init__(self, namespace: dict[str, Any], log: Log, arrays: Arrays) -> None:
        self.stack: list[Scope] = [Module(namespace)]
        self._log, self._arrays = log, arrays

    def record_changes(self, not_yet: Collection[str] = ()) -> None:
        """The innermost scope's variables in `not_yet` are left as they were."""
        innermost = len(self.stack) - 1
        current = {
            depth: self._read(scope, not_yet if depth == innermost else scope.passing)
            for depth, scope in enumerate(self.stack)
            if depth == innermost or not scope.is_settled
        }
        self._arrays.update(array for scope in self.stack for array in scope.arrays.values())
        # Each just once, though every call of a recursion may hold the same dict.
        distinct = {id(value): value for values in current.values() for value in values.values()}
        distinct.pop(id(_AS_IT_WAS), None)
        texts = {key: self._arrays.value(value) for key, value in distinct.items()}
        for depth, values in current.items():
            now = {name: texts.get(id(value)) for name, value in values.items()}
            for name, value in _changes(self.stack[depth].written, now):
                parts = [json.dumps(name), *filter(None, [value])]
                if depth == innermost:
                    self._log.write("set" if value else "drop", *parts)
                elif depth == 0 and value:
                    self._log.write("global", *parts)
                else:
                    self._log.write("outer", depth, *parts)

    def _read(self, scope: Scope, not_yet: Collection[str]) -> dict[str, Any]:
        values = {n: v for n, v in scope.variables().items() if n not in not_yet and is_shown(v)}
        kept = {name: array for name, array in scope.arrays.items() if name in not_yet}
        scope.arrays = kept | {name: value for name, value in values.items() if is_array(value)}
        return values | {name: _AS_IT_WAS for name in not_yet if name in scope.written}


def _changes(
    written: dict[str, Json], now: dict[str, Json | None]
) -> Iterator[tuple[str, Json | None]]:
    """Brings `written` up to date. A variable that has gone is yielded with None."""
    for name in [name for name in written if name not in now]:
        del written[name]
        yield name, None
    for name, text in now.items():
        if text is not None and text != written.get(name):
            written[name] = text
            yield name, text
