"""What the instrumented code calls."""

import json
import os
import sys
from _thread import get_ident
from collections.abc import Callable, Collection, Iterable, Iterator
from types import FrameType
from typing import Any, TypeVar

from .arrays import Arrays, Items
from .log import Log
from .loops import cells_ahead
from .scopes import Call, Scopes
from .values import without_numpy

T = TypeVar("T")


class Hooks:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._log = Log()
        self._arrays = Arrays(self._log)
        self._scopes = Scopes(namespace, self._log, self._arrays)
        self._steps_left = int(os.environ["GEN_STEPS"])
        self._most_calls = int(os.environ["GEN_CALLS"])
        self._starved: EOFError | None = None
        self._thread, self._is_deaf = get_ident(), False
        self._scopes.record_changes()

    def at(self, site: int) -> None:
        self.record(self._start, site)

    def caught(self, site: int, name: str | None) -> None:
        self.record(self._note_starving, sys.exception())
        self.record(self._start, site, [name] if name else [])

    def test(self, outcome: bool) -> bool:
        self.record(self._log.write, "test", "true" if outcome else "false")
        return outcome

    def imported(self) -> None:
        if len(self._scopes.stack) == 1:
            self.record(self._scopes.module.leave_out_new_names)

    def watched(self, value: Any) -> Any:
        return _Watched(self, value) if self._arrays.is_reached(value) else value

    def each(self, iterable: Iterable[Any], site: int) -> Iterable[Any]:
        return _Loop(self, iterable, site)

    def call(self, *details: Any) -> "_Calling":
        is_recorded = self.record(self._enter, sys._getframe(1), *details)
        return _Calling(self if is_recorded else None)

    def returning(self, value: T) -> T:
        self.record(self._keep_result, value)
        return value

    def finish(self, error: BaseException | None = None) -> Log:
        self.record(self._note_starving, error)
        self.record(self._close_step)
        self._is_deaf = True
        return self._log

    def record(self, action: Callable[..., None], *arguments: Any) -> bool:
        """Code runs unrecorded in other threads, and in a `__del__` that interrupts the recorder."""
        if self._is_deaf or get_ident() != self._thread:
            return False
        self._is_deaf = True
        try:
            action(*arguments)
        finally:
            self._is_deaf = False
        return True

    def touch(self, how: str, array: Items, index: Any, *value: object) -> None:
        index = without_numpy(index)
        if type(index) not in (int, bool) or not self._arrays.is_reached(array):
            return
        own = int(index) if how == "miss" else index % len(array)
        if abs(own) <= sys.maxsize:
            self._log.write(how, self._arrays.number(array), own, *map(self._arrays.value, value))

    def leave(self, error: BaseException | None) -> None:
        self._note_starving(error)
        self._close_step()
        result = self._scopes.stack.pop().result
        if error is None:
            self._log.write("return", *filter(None, [result]))
        else:
            self._log.write("unwind")
        self._scopes.record_changes(self._scopes.stack[-1].passing)

    def _start(self, site: int, not_yet: Collection[str] = ()) -> None:
        self._close_step(not_yet)
        self._spend_step()
        self._log.write("at", site)
        self._log.flush()

    def _enter(self, frame: FrameType, name: str, site: int, *names: Collection[str]) -> None:
        stack = self._scopes.stack
        self._close_step(stack[-1].passing)
        self._spend_step()
        if len(stack) > self._most_calls:
            self._log.stop("calls")
        stack.append(Call(frame, *names))
        self._log.write("call", json.dumps(name), site)

    def _keep_result(self, value: object) -> None:
        self._scopes.stack[-1].result = self._arrays.value(value)

    def _close_step(self, not_yet: Collection[str] = ()) -> None:
        self._scopes.record_changes(not_yet)
        self._log.note_output()

    def _spend_step(self) -> None:
        self._steps_left -= 1
        if self._steps_left < 0:
            self._log.stop("steps")

    def _note_starving(self, error: BaseException | None) -> None:
        """Told by its exception, so that `input` itself is left alone."""
        if type(error) is EOFError and error.args == ("EOF when reading a line",):
            if error is not self._starved:
                self._log.write("starved")
            self._starved = error


class _Calling:
    """Stands round the body of a function."""

    def __init__(self, hooks: Hooks | None) -> None:
        self._hooks = hooks

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._hooks:
            self._hooks.record(self._hooks.leave, error)


class _Watched:
    """Stands in for an array during one subscript."""

    def __init__(self, hooks: Hooks, array: Any) -> None:
        self._hooks, self._array = hooks, array

    def __getitem__(self, index: Any) -> Any:
        try:
            value = self._array[index]
        except IndexError:
            self._note("miss", index)
            raise
        self._note("read", index, value)
        return value

    def __setitem__(self, index: Any, value: object) -> None:
        try:
            self._array[index] = value
        except IndexError:
            self._note("miss", index)
            raise
        self._note("write", index, value)

    def __delitem__(self, index: Any) -> None:
        try:
            del self._array[index]
        except IndexError:
            self._note("miss", index)
            raise

    def _note(self, how: str, *details: object) -> None:
        self._hooks.record(self._hooks.touch, how, self._array, *details)


class _Loop:
    """Stands in for what a `for` loops over, and starts a step each time that it moves on."""

    def __init__(self, hooks: Hooks, iterable: Iterable[Any], site: int) -> None:
        self._hooks, self._source, self._site = hooks, iterable, site
        self._has_begun = False

    def __iter__(self) -> Iterator[Any]:
        self._iterator = iter(self._source)
        del self._source
        return self

    def __next__(self) -> Any:
        if self._has_begun:
            self._hooks.at(self._site)
        self._has_begun = True
        cells = cells_ahead(self._iterator)
        item = next(self._iterator)
        for cell in cells:
            self._hooks.record(self._hooks.touch, "visit", *cell)
        return item
