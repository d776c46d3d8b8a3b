"""Add the recorder to classes, methods and static fields."""

from tree_sitter import Node

from gen.tracing.languages.java.expressions import Expressions, Names
from gen.tracing.languages.java.outline import Outline
from gen.tracing.languages.java.source import (
    TYPES,
    declarations,
    field,
    has_modifier,
    name_of,
    one_line,
    parts,
    text,
)
from gen.tracing.languages.java.statements import Statements, rethrowing

_FRAME = "gen$frame"
_OUTERMOST = "gen$.Frame.OUTERMOST"
_FIELDS = ("field_declaration", "local_variable_declaration")
_BODIES = ("class_body", "enum_body", "enum_body_declarations", "interface_body")


class Members:
    def __init__(self, outline: Outline, names: Names) -> None:
        self._outline, self._source, self._names = outline, outline.source, names
        self._of_main = set(outline.main_members)
        outermost = [outline.main] if outline.main else outline.statements
        self._main_locals = {name for name, _ in declarations(*outermost)}

    def file(self, imports: str) -> str:
        """The whole source file."""
        changes = {node: self._member(node) for node in self._outline.members}
        expressions = self._expressions(_FRAME)
        changes |= Statements(expressions).each(self._outline.statements)
        around = _around(f'main(this, "{" ".join(sorted(self._main_locals))}")', expressions)
        return self._outline.file(imports, changes, around)

    def _member(self, node: Node) -> str:
        if node.type in (*TYPES, *_BODIES):
            return self._inside(node)
        if node.type in ("method_declaration", "constructor_declaration"):
            return self._method(node) if node.child_by_field_name("body") else text(node)
        if node.type in _FIELDS and has_modifier(node, "static"):
            return self._static_field(node)
        if node.type == "static_initializer" and node in self._of_main:
            statements = Statements(self._expressions(_OUTERMOST))
            block = node.children[-1]
            return self._source.copy(node, {block: statements.watched(block)})
        return text(node)

    def _inside(self, node: Node) -> str:
        return self._source.copy(node, {part: self._member(part) for part in parts(node)})

    def _expressions(self, frame: str) -> Expressions:
        return Expressions(self._source, self._names, frame, self._inside)

    def _method(self, node: Node) -> str:
        body, parameters = field(node, "body"), field(node, "parameters")
        expressions = self._expressions(_FRAME)
        result_type = one_line(*map(node.child_by_field_name, ("type", "dimensions")))
        statements = Statements(expressions, result_type)
        this = "null" if has_modifier(node, "static") else "this"
        owner = f'{this}, "{" ".join(name for name, _ in declarations(node))}"'
        if node == self._outline.main:
            entry, received = f"main({owner})", ""
        else:
            site = self._source.site(_head_start(node), parameters, "call")
            entry = f'call("{name_of(node)}", {site}, {owner})'
            received = "".join(statements.declare(name) for name, _ in declarations(parameters))
        inner, opening = parts(body), body.children[0]
        if inner and inner[0].type == "explicit_constructor_invocation":  # nothing may precede it
            opening = inner.pop(0)
        changes = statements.each(inner)
        before, after = _around(entry, expressions)
        changes |= {opening: text(opening) + before + received, body.children[-1]: after + "}"}
        return self._source.copy(node, {body: self._source.copy(body, changes)})

    def _static_field(self, node: Node) -> str:
        """Is watched once it has been declared. To look earlier would initialise its class."""
        body = node.parent
        if body and body.type == "enum_body_declarations":
            body = body.parent
        owner = body.parent if body else None
        if owner and not _may_have_static_blocks(owner):
            return text(node)
        class_name = name_of(owner) if owner else self._outline.wrapper
        watches = ""
        for name in map(name_of, node.children_by_field_name("declarator")):
            is_plain = node in self._of_main and name not in self._main_locals
            label = name if is_plain else f"{class_name}.{name}"
            watches += f'gen$.Recorder.watch({class_name}.class, "{name}", "{label}");'
        if node not in self._of_main:  # it is set up in the middle of some other step
            return f"{text(node)} static {{{watches}}}"
        expressions = self._expressions(_OUTERMOST)
        start = Statements(expressions).at(node, node)
        return f"static {{{start}}} {expressions.recorded(node)} static {{{watches}}}"


def _around(entry: str, expressions: Expressions) -> tuple[str, str]:
    """What goes before and after a method's statements."""
    leave = f"{_FRAME}.leave({len(expressions.scope)});"
    before = f"final gen$.Frame {_FRAME} = gen$.Frame.{entry}; try {{"
    return before, f"}} {rethrowing(f'{_FRAME}.failed')} finally {{{leave}}}"


def _head_start(method: Node) -> Node:
    """After annotations, which have lines of their own."""
    first, second = method.children[:2]
    if first.type != "modifiers":
        return first
    return next((word for word in first.children if not word.is_named), second)


def _may_have_static_blocks(owner: Node) -> bool:
    if owner.type == "class_declaration":
        is_outermost = owner.parent is not None and owner.parent.type == "program"
        return is_outermost or has_modifier(owner, "static")
    return owner.type in ("enum_declaration", "record_declaration")
