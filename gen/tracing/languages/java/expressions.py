"""Add the recorder to expressions: to subscripts, and to assignments of local variables.

The user's own operators stay, so Java decides their types, their order and what they throw:
`a[i]` becomes `hold(7, a)[read(7, i)]`, and `k++` becomes `then(k++, set(0, "k", k))`.
"""

from collections.abc import Callable
from functools import cached_property

from tree_sitter import Node

from gen.tracing.languages.java.source import (
    Source,
    declarations,
    field,
    has_modifier,
    name_of,
    one_line,
    parts,
    text,
    within,
)
from gen.tracing.program import Given

_ARITHMETIC = ("binary_expression", "unary_expression", "parenthesized_expression", "(", ")")
_HARMLESS = (*_ARITHMETIC, "+", "-", "*", "decimal_integer_literal")


class Names:
    """What can be told of a name from all its declarations, without knowing which one is meant."""

    def __init__(self, source: Source, givens: tuple[Given, ...]) -> None:
        self._root = source.root
        declared = list(declarations(source.root))
        types = [(name, one_line(node.child_by_field_name("type"))) for name, node in declared]
        types += [(given.name, given.element) for given in givens]
        self._ints = {name for name, _ in types} - {name for name, kind in types if kind != "int"}
        self._finals = {name for name, node in declared if has_modifier(node, "final")}

    def is_harmless(self, index: Node) -> bool:
        """Working it out early changes nothing, and cannot throw."""
        return all(node.type in _HARMLESS or text(node) in self._ints for node in within(index))

    def may_be_constant(self, condition: Node) -> bool:
        return not any(
            node.type in ("method_invocation", "array_access")
            or (node.type == "identifier" and text(node) not in self._finals)
            for node in within(condition)
        )

    @cached_property
    def expects_lines(self) -> bool:
        """The code never asks whether `readLine` gave null, and has no such method of its own."""
        return not any(
            (node.type == "binary_expression" and "null" in map(text, node.children))
            or (node.type == "method_declaration" and name_of(node) == "readLine")
            for node in within(self._root)
        )


class Expressions:
    def __init__(
        self, source: Source, names: Names, frame: str, class_body: Callable[[Node], str]
    ) -> None:
        self.source, self.names, self.class_body = source, names, class_body
        self.frame = frame
        """Java for the `Frame` that records this code."""
        self.scope: list[str] = []
        """The local variables. A variable's place here is its slot in the frame."""

    def recorded(self, node: Node) -> str:
        match node.type:
            case "lambda_expression":  # it may run at any time, in any call
                return text(node)
            case "class_body":
                return self.class_body(node)
            case "array_access":
                return self._subscript(node, "read")
            case "assignment_expression" | "update_expression":
                return self._assignment(node)
            case "method_invocation" if name_of(node) == "readLine" and self.names.expects_lines:
                return f"{self.frame}.line({self._inside(node)})"
        return self._inside(node)

    def report(self, name: str) -> str:
        return f'{self.frame}.set({self.scope.index(name)}, "{name}", {name})'

    def _inside(self, node: Node) -> str:
        return self.source.copy(node, {part: self.recorded(part) for part in parts(node)})

    def _assignment(self, node: Node) -> str:
        left, *right = parts(node)
        target = _bare(left)
        if target.type == "array_access":
            is_plain = any(child.type == "=" for child in node.children)
            changes = {left: self._subscript(left, "aim" if is_plain else "read")}
            changes |= {part: self.recorded(part) for part in right}
            report = f"{self.frame}.wrote({target.end_byte})"
            return f"{self.frame}.then({self.source.copy(node, changes)}, {report})"
        if target.type == "identifier" and text(target) in self.scope:
            return f"{self.frame}.then({self._inside(node)}, {self.report(text(target))})"
        return self._inside(node)  # fields are looked at after each step

    def _subscript(self, node: Node, how: str) -> str:
        if node.type == "parenthesized_expression":
            return self.source.copy(
                node, {part: self._subscript(part, how) for part in parts(node)}
            )
        array, index, key = field(node, "array"), field(node, "index"), node.end_byte
        changes = {
            array: f"{self.frame}.hold({key}, {self.recorded(array)})",
            index: f"{self.frame}.{how}({key}, {self.recorded(index)}{self._further(node)})",
        }
        return self.source.copy(node, changes)

    def _further(self, node: Node) -> str:
        """The subscripts that follow, which Java never reaches if this one is out of range."""
        outer = node.parent
        if not outer or outer.type != "array_access" or field(outer, "array") != node:
            return ""
        index = field(outer, "index")
        if not self.names.is_harmless(index):
            return ""
        return f", {one_line(index)}{self._further(outer)}"


def _bare(node: Node) -> Node:
    return _bare(parts(node)[0]) if node.type == "parenthesized_expression" else node
