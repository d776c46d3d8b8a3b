"""Syntax for a call to a method of the recorder's `Hooks`, on the line of the user's `place`."""

import ast
from typing import Any

from gen.tracing.languages.python.runtime.names import RECORDER

_Place = ast.stmt | ast.expr | ast.ExceptHandler


def hook(place: _Place, method: str, *arguments: Any) -> ast.expr:
    nodes = [part if isinstance(part, ast.expr) else ast.Constant(part) for part in arguments]
    call = ast.Call(ast.Attribute(ast.Constant(RECORDER), method, ast.Load()), nodes, [])
    call.lineno = call.end_lineno = place.lineno
    call.col_offset = call.end_col_offset = place.col_offset
    return call


def hook_statement(place: _Place, method: str, *arguments: Any) -> ast.stmt:
    call = hook(place, method, *arguments)
    return ast.copy_location(ast.Expr(call), call)
