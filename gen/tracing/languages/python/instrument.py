"""Add calls to the recorder to a syntax tree. Each node keeps its line."""

import ast
from collections.abc import Iterator

from gen.tracing.languages.python.calls import hook, hook_statement
from gen.tracing.languages.python.sites import Sites
from gen.tracing.languages.python.subscripts import watch_subscripts

_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef


def instrument(tree: ast.Module, sites: Sites) -> None:
    tree.body = _Statements(sites).scope(tree.body)
    watch_subscripts(tree)
    ast.fix_missing_locations(tree)


class _Statements:
    def __init__(self, sites: Sites) -> None:
        self.sites = sites

    def scope(self, body: list[ast.stmt]) -> list[ast.stmt]:
        preamble = _preamble(body)
        return preamble + self.block(body[len(preamble) :])

    def block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return [new for statement in body for new in self._statement(statement)]

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.If() | ast.While():
                self._test(node)
                return [node]
            case ast.Try() | ast.TryStar():
                self._try(node)
                return [node]
            case ast.Global() | ast.Nonlocal():
                return [node]
            case ast.For():
                site = self.sites.head(node, node.body[0], "loop")
                node.iter = hook(node.iter, "each", node.iter, site)
                node.body, node.orelse = self.block(node.body), self.block(node.orelse)
            case ast.With():
                site = self.sites.head(node, node.body[0], "statement")
                node.body = self.block(node.body)
            case ast.Match():
                site = self.sites.head(node, node.cases[0].pattern, "test")
                for case in node.cases:
                    case.body = self.block(case.body)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                site = self.sites.head(node, node.body[0], "statement")
                self._definitions(node)
            case ast.Return(value=ast.expr() as value):
                site = self.sites.whole(node)
                node.value = hook(value, "returning", value)
            case ast.Return():
                site = self.sites.whole(node)
                node.value = hook(node, "returning")
            case ast.ImportFrom():
                site = self.sites.whole(node)
                return [hook_statement(node, "at", site), node, hook_statement(node, "imported")]
            case _:
                site = self.sites.whole(node)
        return [hook_statement(node, "at", site), node]

    def _test(self, node: ast.If | ast.While) -> None:
        site, test = self.sites.head(node, node.body[0], "test"), node.test
        # bool(a and b) would ask a false `a` for its truth twice.
        outcome = ast.copy_location(ast.IfExp(test, ast.Constant(True), ast.Constant(False)), test)
        in_turn = ast.BoolOp(ast.Or(), [hook(test, "at", site), hook(test, "test", outcome)])
        node.test = ast.copy_location(in_turn, test)
        node.body, node.orelse = self.block(node.body), self.block(node.orelse)

    def _try(self, node: ast.Try | ast.TryStar) -> None:
        node.body = self.block(node.body)
        for handler in node.handlers:
            site = self.sites.head(handler, handler.body[0], "statement")
            caught = hook_statement(handler, "caught", site, handler.name)
            handler.body = [caught, *self.block(handler.body)]
        node.orelse, node.finalbody = self.block(node.orelse), self.block(node.finalbody)

    def _definitions(self, node: ast.AST) -> None:
        """The body of a class or a generator has no steps, but the functions in it do."""
        if isinstance(node, ast.FunctionDef) and not _is_generator(node):
            self._function(node)
        else:
            for child in ast.iter_child_nodes(node):
                self._definitions(child)

    def _function(self, node: ast.FunctionDef) -> None:
        site = self.sites.head(node, node.body[0], "call")
        outer, passing = _borrowed_names(node)
        entering = ast.withitem(hook(node, "call", node.name, site, outer, passing))
        preamble = _preamble(node.body)
        body = [*self.block(node.body[len(preamble) :]), hook_statement(node, "returning")]
        node.body = [
            *preamble,
            ast.copy_location(ast.With([entering], body), entering.context_expr),
        ]


def _preamble(body: list[ast.stmt]) -> list[ast.stmt]:
    """A docstring and `from __future__` work only if nothing comes before them."""
    for count, statement in enumerate(body):
        match statement:
            case ast.Expr(ast.Constant(str())) if count == 0:
                pass
            case ast.ImportFrom(module="__future__"):
                pass
            case _:
                return body[:count]
    return body[:]


def _in_scope(function: ast.FunctionDef) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = list(function.body)
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _SCOPES):
            waiting += ast.iter_child_nodes(node)


def _is_generator(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in _in_scope(function))


def _borrowed_names(function: ast.FunctionDef) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that it declares `nonlocal`, and those of its comprehensions."""
    outer: list[str] = []
    passing: list[str] = []
    for node in _in_scope(function):
        if isinstance(node, ast.Nonlocal):
            outer += node.names
        elif isinstance(node, ast.comprehension):
            passing += [part.id for part in ast.walk(node.target) if isinstance(part, ast.Name)]
    return tuple(outer), tuple(passing)
