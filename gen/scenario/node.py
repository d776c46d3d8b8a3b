"""A scenario's values with the lines they stand on. Every scalar is still text."""

from dataclasses import dataclass
from typing import Any

from gen.contract.fields import Quoted
from gen.core.faults import KeyPath
from gen.grids.cells import BareZero

NULLS = ("", "~", "null", "Null", "NULL")
PROSE = ("title", "note", "question", "answer")
"""In these keys, null may be what somebody wants to say."""


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    line: int
    """Where the value starts; for a `|` block, the line of its first row."""
    key_line: int | None = None
    style: str = ""
    """YAML's mark for a scalar: none, a quote, `|` or `>`."""
    folded: bool = False
    """YAML joined several lines into this text."""
    comment: str = ""
    """A `#` comment that may have been meant as a part of the value."""

    @property
    def is_null(self) -> bool:
        return not self.style and self.value in NULLS

    def plain(self) -> Any:
        """Among quoted marks, a bare 0 is told apart."""
        return self._plain(isinstance(self.value, list) and self._has_quoted_mark())

    def at(self, path: KeyPath) -> "Node":
        """What `path` leads to, or the last thing on the way that exists."""
        step, value = path[0] if path else None, self.value
        if isinstance(value, dict) and isinstance(step, str) and step in value:
            return value[step].at(path[1:])
        if isinstance(value, list) and isinstance(step, int) and step < len(value):
            return value[step].at(path[1:])
        return self

    def line_of(self, path: KeyPath, line: int | None) -> int:
        """`line` counts within the value there. In a list, each item is one."""
        node = self.at(path)
        if line and isinstance(node.value, list):
            return node.at((line - 1,)).line
        if line:
            return node.line + (line - 1 if node.style == "|" else 0)
        return node.key_line or node.line

    def _plain(self, has_quotes: bool) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node._plain(has_quotes) for node in self.value]
        if self.style in ("'", '"'):
            return Quoted(self.value)
        return BareZero("0") if has_quotes and self.value == "0" and not self.style else self.value

    def _has_quoted_mark(self) -> bool:
        if isinstance(self.value, list):
            return any(node._has_quoted_mark() for node in self.value)
        return bool(self.style) and str(self.value).isalpha()
