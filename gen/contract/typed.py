"""A grid typed in YAML, as the plain text or lists that the grid reader takes."""

import re
from typing import Any

from gen.core.faults import Fault
from gen.core.node import Node
from gen.core.words import quoted

_COMMENT_LIKE_CELLS = re.compile(r"#[#.\-_, ]*")
_USE_A_BLOCK = 'Put "|" after the key and the rows below it, or put quotes around each row.'


def plain_grid(node: Node) -> str | list[Any]:
    """Refuses what YAML has plainly garbled. Among quoted cells, a bare 0 stays a number."""
    if node.folded and not re.search(r"[\[{]", str(node.value)):
        text = 'YAML has folded these rows into one line. Put "|" after the key to keep them apart.'
        raise Fault.on_line(node.key_line or node.line, text)
    plain: str | list[Any] = _plain(node, _has_quoted_mark(node))
    return plain


def line_in(node: Node, line: int) -> int:
    """The scenario file's line for one of the reader's, which in a list is an item."""
    if isinstance(node.value, list):
        return node.line_of((line - 1,))
    return node.line + (line - 1 if node.style == "|" else 0)


def _has_quoted_mark(node: Node) -> bool:
    if isinstance(node.value, list):
        return any(map(_has_quoted_mark, node.value))
    return bool(node.style) and str(node.value).isalpha()


def _plain(node: Node, has_quotes: bool) -> Any:
    if isinstance(node.value, list):
        return [_plain(item, has_quotes) for item in node.value]
    if isinstance(node.value, dict):
        text = f'YAML reads "{{", "?" and ":" here as its own marks. {_USE_A_BLOCK}'
        raise Fault.on_line(node.line, text)
    if node.comment and (not node.value or _COMMENT_LIKE_CELLS.fullmatch(node.comment)):
        remedy = "Indent every row as far as the first." if node.style == "|" else _USE_A_BLOCK
        text = f"YAML takes {quoted(node.comment)} for a comment. {remedy}"
        raise Fault.on_line(node.line + node.value.count("\n"), text)
    return 0 if has_quotes and node.value == "0" and not node.style else node.value
