"""`a[i]` becomes `watched(a)[i]`, so that Python still decides what is evaluated, and when."""

import ast
from typing import Any

from gen.tracing.languages.python.calls import hook

_ANNOTATIONS = ("annotation", "returns")
_ARITHMETIC = (
    *(ast.Name, ast.Load, ast.Constant, ast.UnaryOp, ast.BinOp),
    *(ast.USub, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod),
)


def watch_subscripts(tree: ast.Module) -> None:
    following: dict[ast.AST, tuple[str, ...]] = {}
    waiting: list[Any] = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, ast.AST):
            # An annotation may be kept as text, which must stay the user's.
            waiting += [part for name, part in ast.iter_fields(node) if name not in _ANNOTATIONS]
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            further = following.get(node, ())
            if all(isinstance(part, _ARITHMETIC) for part in ast.walk(node.slice)):
                following[node.value] = (ast.unparse(node.slice), *further)
            node.value = hook(node.value, "watched", node.value, further)
