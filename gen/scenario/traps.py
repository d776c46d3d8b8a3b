"""Where YAML has read a key's value otherwise than its author meant, say so."""

import os
import re
from collections.abc import Iterator, Set

from gen.core.faults import KeyPath, Message
from gen.core.words import quoted
from gen.scenario import hints
from gen.scenario.documents import Escaped
from gen.scenario.named_file import named_path
from gen.scenario.node import PROSE, Node
from gen.scenario.scenario import Scenario

_COMMENT_LIKE_CELLS = re.compile(r"#[#.\-_, ]*")
_USE_A_BLOCK = 'Put "|" after the key and the rows below it, or put quotes around each row.'


def garbled(scenario: Scenario, key: str, grid_keys: Set[str]) -> Message | None:
    node = scenario.nodes.get(key)
    if node is None or key in PROSE:
        return None
    if node.is_null and key != "random":
        return Message(hints.missing_value(key, node), key=(key,))
    if key == "file" and isinstance(node, Escaped):
        path = named_path(scenario)
        return None if path and os.path.lexists(path) else hints.lost_backslash(key, node.typed)
    if key in ("code", "input") and (node.folded or node.style == ">"):
        text = 'YAML has folded these lines into one. Put "|" after the key to keep them apart.'
        return Message(text, key=(key,))
    return next(_in_a_grid(node, (key,)), None) if key in grid_keys else None


def _in_a_grid(node: Node, path: KeyPath) -> Iterator[Message]:
    if isinstance(node.value, list):
        for index, item in enumerate(node.value):
            if item.comment or item.folded or not isinstance(item.value, str):
                yield from _in_a_grid(item, (*path, index))
    elif isinstance(node.value, dict):
        text = 'YAML reads "{", "?" and ":" here as its own marks.'
        yield Message(f"{text} {_USE_A_BLOCK}", key=path)
    elif node.comment and (not node.value or _COMMENT_LIKE_CELLS.fullmatch(node.comment)):
        remedy = "Indent every row as far as the first." if node.style == "|" else _USE_A_BLOCK
        text = f"YAML takes {quoted(node.comment)} for a comment. {remedy}"
        yield Message(text, node.value.count("\n") + 1, path)
    elif node.folded and not re.search(r"[\[{]", node.value):
        text = 'YAML has folded these rows into one line. Put "|" after the key to keep them apart.'
        yield Message(text, key=path)
