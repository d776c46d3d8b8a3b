"""What the instrumented code calls."""

import json
import os
import sys
from _thread import get_ident
from collections.abc import Callable, Collection, Iterable
from functools import partial
from types import FrameType
from typing import Any

from .arrays import Arrays, Items
from .log import Log
from .scopes import Call, Scopes
from .stand_ins import Body, Loop, Watched
from .values import without_numpy

_LARGEST_C_INT = 2**31 - 1
_HEADROOM = 60
"""The recorder's own calls must not be the ones that reach the recursion limit."""


def _descend(levels: int) -> None:
    """Raises Python's own RecursionError if there is no room for so many calls."""
    if levels > 1:
        _descend(levels - 1)


class Hooks:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._log = Log()
        self._arrays = Arrays(self._log)
        self._scopes = Scopes(namespace, self._log, self._arrays)
        self._steps_left = int(os.environ["GEN_STEPS"])
        self._most_calls = int(os.environ["GEN_CALLS"])
        self._starved: EOFError | None = None
        self._thread, self._is_deaf = get_ident(), False
        self._touch = partial(self._record, self._note_touch)
        self._scopes.record_changes()

    def at(self, site: int) -> None:
        self._record(self._start, site)

    def caught(self, site: int, name: str | None) -> None:
        self._record(self._note_starving, sys.exception())
        self._record(self._start, site, [name] if name else [])

    def test(self, outcome: bool) -> bool:
        self._record(self._log.write, "test", "true" if outcome else "false")
        return outcome

    def imported(self) -> None:
        self._record(lambda: self._scopes.stack[-1].note_import())

    def watched(self, value: Any, further: tuple[str, ...]) -> Any:
        return Watched(value, further, self._touch) if self._arrays.is_reached(value) else value

    def each(self, iterable: Iterable[Any], site: int) -> Iterable[Any]:
        return Loop(iterable, partial(self.at, site), self._touch)

    def call(self, name: str, site: int, *names: Collection[str]) -> Body:
        _descend(8)  # so that recursion fails here, and not in some hook within the body
        is_recorded = self._record(self._enter, sys._getframe(1), name, site, *names)
        return Body(partial(self._record, self._leave) if is_recorded else None)

    def returning(self, *value: object) -> object:
        """Also with no value, since a `finally` can overrule a `return`."""
        self._record(self._keep_result, *value)
        return value[0] if value else None

    def finish(self, error: BaseException | None = None) -> Log:
        self._record(self._note_starving, error)
        self._record(self._close_step)
        self._is_deaf = True
        # The program's objects must be free to go at exit, as they may have a `__del__`.
        del self._scopes
        self._arrays.forget_all()
        return self._log

    def _record(self, action: Callable[..., None], *arguments: Any) -> bool:
        """Code runs unrecorded in other threads, and in a `__del__` that interrupts this."""
        if self._is_deaf or get_ident() != self._thread:
            return False
        limit = sys.getrecursionlimit()
        _descend(2)  # or the limit could not be put back
        sys.setrecursionlimit(min(limit + _HEADROOM, _LARGEST_C_INT))
        self._is_deaf = True
        try:
            action(*arguments)
        finally:
            self._is_deaf = False
            sys.setrecursionlimit(limit)
        return True

    def _note_touch(self, how: str, array: Items, index: Any, *value: object) -> None:
        index = without_numpy(index)
        if type(index) not in (int, bool) or not self._arrays.is_reached(array):
            return
        own = index + len(array) if index < 0 and how != "miss" else int(index)
        if abs(own) <= sys.maxsize:
            self._log.write(how, self._arrays.number(array), own, *map(self._arrays.value, value))

    def _leave(self, error: BaseException | None) -> None:
        self._note_starving(error)
        self._close_step()
        result = self._scopes.stack.pop().result
        if error is None:
            self._log.write("return", *filter(None, [result]))
        else:
            self._log.write("unwind")
        self._scopes.record_changes(self._scopes.stack[-1].passing)
        self._log.flush()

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

    def _keep_result(self, *value: object) -> None:
        self._scopes.stack[-1].result = self._arrays.value(*value) if value else None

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
