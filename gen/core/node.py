"""A scenario's values with the lines they stand on. Every scalar is still text."""

from dataclasses import dataclass
from typing import Any

from gen.core.faults import KeyPath

NULLS = ("", "~", "null", "Null", "NULL")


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
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def line_of(self, path: KeyPath) -> int:
        """The line of what `path` leads to, or of the last thing on the way that exists."""
        step, value = path[0] if path else None, self.value
        if isinstance(value, dict) and isinstance(step, str) and step in value:
            return value[step].line_of(path[1:])
        if isinstance(value, list) and isinstance(step, int) and step < len(value):
            return value[step].line_of(path[1:])
        return self.key_line or self.line
