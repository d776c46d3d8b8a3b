"""Where the statements and their heads lie in the code."""

import ast
import io
import re
import tokenize
from bisect import bisect_left

from gen.tracing.recording import Role, Site

_Position = tuple[int, int]


class Sites:
    def __init__(self, source: str) -> None:
        self.found: list[Site] = []
        self._lines = source.split("\n")
        # In some versions, tokenize miscounts columns after a letter that is not ASCII.
        tokens = tokenize.generate_tokens(io.StringIO(re.sub(r"[^\0-~]", "x", source)).readline)
        self._colons = [token.end for token in tokens if token.exact_type == tokenize.COLON]

    def whole(self, statement: ast.stmt) -> int:
        assert statement.end_lineno is not None
        assert statement.end_col_offset is not None
        end = self._position(statement.end_lineno, statement.end_col_offset)
        return self._add(self._start(statement), end, "statement")

    def head(
        self, node: ast.stmt | ast.ExceptHandler, first: ast.stmt | ast.pattern, role: Role
    ) -> int:
        """From the keyword to the last colon before `first`, which begins the body."""
        decorators = getattr(first, "decorator_list", None)
        line, column = self._start(decorators[0] if decorators else first)
        end = self._colons[bisect_left(self._colons, (line, column + 1)) - 1]
        return self._add(self._start(node), end, role)

    def _add(self, start: _Position, end: _Position, role: Role) -> int:
        self.found.append(Site(*start, *end, role))
        return len(self.found) - 1

    def _start(self, node: ast.stmt | ast.expr | ast.pattern | ast.ExceptHandler) -> _Position:
        return self._position(node.lineno, node.col_offset)

    def _position(self, line: int, offset: int) -> _Position:
        """`ast` counts the bytes of UTF-8."""
        return line, len(self._lines[line - 1].encode()[:offset].decode())
