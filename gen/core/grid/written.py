"""Find the rows in whatever was written: text, code, or YAML lists."""

import re
from typing import Any

from gen.core.faults import Fault, Remark
from gen.core.grid import code, lines
from gen.core.grid.amount import check_amount
from gen.core.grid.cells import Alphabet, Layout, Row
from gen.core.node import Node
from gen.core.text import plain_spaces
from gen.core.words import quoted

_CURLY_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
_COMMENT_LIKE_CELLS = re.compile(r"#[#.\-_, ]*")
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_WHOLE_FLOAT = re.compile(r"(?<![\w.])([01])\.0*(?![\w.])")
_USE_A_BLOCK = 'Put "|" after the key and the rows below it, or put quotes around each row.'


def written_tables(
    source: Node, alphabet: Alphabet[Any], warnings: list[Remark]
) -> list[list[Row]]:
    """The rows of each literal in code; in any other form, one table with all the rows."""
    if isinstance(source.value, list):
        return [_list_rows(source.value, alphabet, warnings)]
    text = _FENCE.sub("", _text(source)) if "```" in source.value else _text(source)
    check_amount(text, source.line, alphabet)
    if alphabet.layout is Layout.UNIVERSE:
        text = _without_decimal_points(text)
    is_code = code.looks_like_code(text)
    if not text.isascii() and (is_code or not alphabet.takes_any_text):
        text = text.translate(_CURLY_QUOTES)
    step = 1 if source.style == "|" else 0
    if is_code:
        return code.tables(text, lambda index: source.line + index * step, alphabet, warnings)
    if source.folded:
        raise Fault.on_line(
            source.key_line or source.line,
            'YAML has folded these rows into one line. Put "|" after the key to keep them apart.',
        )
    numbered = [(source.line + index * step, line) for index, line in enumerate(text.split("\n"))]
    return [lines.rows(numbered, alphabet, warnings)]


def _without_decimal_points(text: str) -> str:
    """`0.0 1.0` is two cells, though each of its characters could be one."""
    if "0." not in text and "1.0" not in text:
        return text
    whole = _WHOLE_FLOAT.sub(r"\1", text)
    return text if re.search(r"[01]\.|\.[01]", whole) else whole


def _list_rows(items: list[Node], alphabet: Alphabet[Any], warnings: list[Remark]) -> list[Row]:
    if not any(isinstance(item.value, list) for item in items):
        strings = [(item.line, _text(item)) for item in items]
        return lines.listed_rows(strings, alphabet, warnings)
    rows = []
    for item in items:
        if isinstance(item.value, list):
            rows.append(Row([_text(cell).strip() for cell in item.value], item.line, True))
        else:
            rows += lines.cut([(item.line, _text(item))], alphabet, warnings)
    return rows


def _text(node: Node) -> str:
    if isinstance(node.value, list):
        raise Fault.on_line(node.line, "A cell cannot be a list. For a 3-D array, use layers.")
    if isinstance(node.value, dict):
        text = f'YAML reads "{{", "?" and ":" here as its own marks. {_USE_A_BLOCK}'
        raise Fault.on_line(node.line, text)
    if node.comment and (not node.value or _COMMENT_LIKE_CELLS.fullmatch(node.comment)):
        remedy = "Indent every row as far as the first." if node.style == "|" else _USE_A_BLOCK
        text = f"YAML takes {quoted(node.comment)} for a comment. {remedy}"
        raise Fault.on_line(node.line + node.value.count("\n"), text)
    return plain_spaces(node.value)
