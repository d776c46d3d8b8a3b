"""The variables of the module and of each call under way, as they were last recorded."""

import json
from collections.abc import Collection, Iterator
from types import FrameType
from typing import Any

from .arrays import Arrays, Items, is_array
from .log import Json, Log
from .values import SCALARS, attributes, is_shown


class Scope:
    def __init__(self) -> None:
        self.written: dict[str, Json] = {}
        self.arrays: dict[str, Items] = {}
        self.passing: Collection[str] = ()
        """From Python 3.12, a comprehension's variables hide a function's own while it runs."""
        self.is_settled = False
        """Nothing that it calls can change its variables, but for the cells of its arrays."""
        self.result: Json | None = None

    def variables(self) -> dict[str, Any]:
        raise NotImplementedError


class Module(Scope):
    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__()
        self._namespace = namespace
        self._imported: dict[str, Any] = {}

    def leave_out_new_names(self) -> None:
        """Such as the five constants of `from math import *`, until they are assigned."""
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
        self.module = Module(namespace)
        self.stack: list[Scope] = [self.module]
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
        for depth, values in current.items():
            for name, value in self._changes(self.stack[depth], values):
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

    def _changes(self, scope: Scope, values: dict[str, Any]) -> Iterator[tuple[str, Json | None]]:
        """None is for a variable that has gone."""
        for name in [name for name in scope.written if name not in values]:
            del scope.written[name]
            yield name, None
        for name, value in values.items():
            if value is _AS_IT_WAS:
                continue
            if (text := self._arrays.value(value)) != scope.written.get(name):
                scope.written[name] = text
                yield name, text


_AS_IT_WAS = object()
