"""Tell a whole program from loose statements and methods, and make a source file of either."""

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from gen.tracing.languages.java.source import (
    TYPES,
    Source,
    field,
    has_modifier,
    name_of,
    one_line,
    parts,
    text,
    within,
)

_HEADERS = ("package_declaration", "import_declaration")
_METHOD_HEAD = re.compile(r"(?!else\b|new\b|return\b)\w[\w\[\]<>, ]*\s\w+\s*\([^()]*\)[\w\s,]*\{")


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        nodes = [node for node in source.root.children if not node.type.endswith("_comment")]
        self.headers = [node for node in nodes if node.type in _HEADERS]
        self.package = next((n for n in self.headers if n.type == "package_declaration"), None)
        rest = [node for node in nodes if node.type not in _HEADERS]
        self.is_whole = _is_whole(source, rest)
        self.members = rest if self.is_whole else _members(source, rest)
        self.statements = [node for node in rest if node not in self.members]
        self.main = self._main()
        """None where the statements are all that is run."""
        if self.main:  # then loose variables are its fields
            self.members, self.statements = rest, []
        self.wrapper = "Main"
        while re.search(rf"\b{self.wrapper}\b", source.code):
            self.wrapper += "_"
        self.lines = source.code.count("\n") + 2
        """Lines of the file that are this far apart are the same line of the code."""

    @property
    def file_name(self) -> str:
        if not self.is_whole:
            return f"{self.wrapper}.java"
        public = [name_of(node) for node in self.members if has_modifier(node, "public")]
        return f"{next(filter(None, public), 'Main')}.java"

    @property
    def main_class(self) -> str:
        """As the JVM names it."""
        names = [] if self.is_whole else [self.wrapper]
        names += [name_of(node) for node in _types_around(self.main)]
        package = one_line(parts(self.package)[-1]).replace(" ", "") + "." if self.package else ""
        return package + "$".join(names)

    @property
    def main_members(self) -> list[Node]:
        """Those of the class that is run."""
        if self.main and self.main.parent and self.main.parent != self.source.root:
            return parts(self.main.parent)
        return self.members

    def line_in_code(self, line_in_file: int) -> int:
        last = self.source.code.rstrip().count("\n") + 1
        return min((line_in_file - 1) % self.lines + 1, last)

    def file(
        self,
        imports: str,
        changes: Mapping[Node, str],
        around: tuple[str, str] = ("", ""),
        package: str | None = None,
    ) -> str:
        """With some nodes replaced, more text `around` the statements, and perhaps a new package.

        Loose code is laid out three times: its imports, its members, and its statements.
        """
        changes, start = dict(changes), f"package {package};" if package else ""
        imports += "" if self.is_whole else "import java.util.*;"
        if self.package:
            old = text(self.package)
            changes[self.package] = (start + "\n" * old.count("\n") if start else old) + imports
        start = "" if self.package else start + imports
        if self.is_whole:
            return start + self._only([*self.headers, *self.members], changes)
        for node in self.members:
            if node.type in TYPES and not has_modifier(node, "static"):
                changes[node] = "static " + changes.get(node, text(node))
        file = start + self._only(self.headers, changes)
        file += f"class {self.wrapper} {{" + self._only(self.members, changes)
        # A method that lacks a brace would swallow the statements, and the error would be theirs.
        if not self.main and not any(node.has_error for node in self.members):
            file += "void main() throws Exception {" + around[0]
            file += self._only(self.statements, changes)[:-1] + around[1] + "}"
        return file.removesuffix("\n") + "}"

    def _only(self, kept: list[Node], changes: Mapping[Node, str]) -> str:
        """Exactly `lines` lines."""
        root, wanted = self.source.root, set(kept)
        texts = {
            node: changes.get(node, text(node)) if node in wanted else "\n" * text(node).count("\n")
            for node in root.children
        }
        copy = "\n" * (self.source.line(root) - 1) + self.source.copy(root, texts)
        return copy + "\n" * (self.lines - copy.count("\n"))

    def _main(self) -> Node | None:
        if any(node.type not in ("local_variable_declaration", ";") for node in self.statements):
            return None
        mains = [node for member in self.members for node in within(member) if _is_main(node)]
        return min(mains, key=_rank, default=None)


def _is_whole(source: Source, nodes: list[Node]) -> bool:
    if source.root.has_error and nodes:  # a lost brace scatters a class
        starts_a_class = re.match(r"((public|final|abstract)\s+)*class\b", text(nodes[0]))
        if starts_a_class and re.search(r"\bmain\s*\(", source.code):
            return True
    types = [node for node in nodes if node.type != ";"]
    return bool(types) and all(node.type in TYPES for node in types)


def _members(source: Source, nodes: list[Node]) -> list[Node]:
    members = []
    for at, node in enumerate(nodes):
        if _is_member(node):
            members.append(node)
        elif source.root.has_error and _METHOD_HEAD.match(" ".join(map(text, nodes[at:]))):
            return members + nodes[at:]  # a broken method, in pieces
    return members


def _is_member(node: Node) -> bool:
    if node.type == "local_variable_declaration":
        return any(has_modifier(node, word) for word in ("static", "public", "private"))
    return node.type in (*TYPES, "method_declaration")


def _is_main(node: Node) -> bool:
    if node.type != "method_declaration" or name_of(node) != "main":
        return False
    parameters = one_line(field(node, "parameters"))
    takes_words = re.search(r"^[^,]*\bString (\[ \] \S+|\.\.\. \S+|\S+ \[ \]) \)$", parameters)
    return text(field(node, "type")) == "void" and bool(takes_words or parameters == "( )")


def _rank(main: Node) -> tuple[int, bool, bool]:
    types = list(_types_around(main))
    is_public = any(has_modifier(node, "public") for node in types)
    return len(types), not is_public, not parts(field(main, "parameters"))


def _types_around(node: Node | None) -> Iterator[Node]:
    """The outermost first."""
    if node:
        yield from _types_around(node.parent)
        if node.type in TYPES:
            yield node
