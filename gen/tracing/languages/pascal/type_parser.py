"""Parse a type. Bounds and sizes are left to the compiler, so only its structure is wanted."""

import re

from gen.tracing.languages.pascal.syntax import ArrayOf, Named, Routine, Simple, Type
from gen.tracing.languages.pascal.tokens import Token, Tokens

_WHOLE = re.compile(r"(short|small|long|size|native|ptr)u?int|u?int\d+|(long|d|q)?word|integer")
_ENDS = (";", ")", "]", ",", "=", "of", "absolute")


def standard_type(name: str) -> Type:
    if _WHOLE.fullmatch(name) or name in ("byte", "cardinal", "boolean", "char", "ansichar"):
        return Simple("ordinal", name=name)
    if name in ("real", "single", "double", "extended", "float"):
        return Simple("real", name=name)
    if name in ("string", "shortstring", "ansistring", "utf8string"):
        return Simple("text", name=name)
    if row := re.fullmatch(r"t(\w+?)(dyn)?array", name):
        is_dynamic = bool(row[2]) or row[1] == "string"
        return ArrayOf(standard_type(row[1]), is_dynamic=True) if is_dynamic else None
    return None


class TypeParser:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.fields: set[str] = set()
        """Every word inside a record or a class."""

    def type(self, scope: Routine, name: str = "") -> Type:
        """`name` is what a type section calls it."""
        tokens = self.tokens
        tokens.accept("type", "packed")
        if tokens.accept("array"):
            return self._array(scope)
        if tokens.accept("bitpacked", "set", "file"):
            tokens.accept("of")
            if not tokens.sees(*_ENDS):
                self.type(scope)
        elif tokens.sees("record", "object", "class", "interface"):
            self._structure()
        elif tokens.sees("procedure", "function"):
            tokens.skip_to(";", "=", ")")
        elif tokens.sees("(") and tokens.peek(2).text in (",", ")", "=", ":="):
            return self._enumeration(scope, name)
        else:
            return self.named_by(tokens.skip_to(*_ENDS), scope)
        return None

    def named_by(self, words: list[Token], scope: Routine) -> Type:
        """The type of a name, a subrange or a constant."""
        texts = [word.text for word in words]
        meanings = [scope.find(word.text, word.start) for word in words]
        types = [meaning.type for meaning in meanings if isinstance(meaning, Named)]
        if ".." in texts:
            first = types[0] if types and "ord" not in texts else None
            if isinstance(first, Simple) and first.members:
                return first
            return Simple("ordinal", name="char" if words[0].kind == "quoted" else "")
        if not words or texts[0] in ("^", "specialize", "ord"):
            return None
        return types[0] if types and texts[0] != "string" else standard_type(texts[0])

    def _array(self, scope: Routine) -> Type:
        tokens, indices = self.tokens, []
        while tokens.accept("[", ","):
            indices.append(self.type(scope))
        tokens.accept("]")
        tokens.take("of")
        item = self.type(scope)
        for index in reversed(indices):
            item = ArrayOf(item, index)
        return item if indices else ArrayOf(item, is_dynamic=True)

    def _enumeration(self, scope: Routine, name: str) -> Type:
        self.tokens.take("(")
        words = self.tokens.skip_to(")")
        self.tokens.take()
        members = [word for word in words if word.text != ","]
        spellings = tuple(map(self.tokens.spelling, members))
        if not all(member.is_name for member in members):  # they are given numbers
            return None
        enumeration = Simple("ordinal", spellings, name)
        for member in members:
            scope.declare(member.text, member.start, Named(enumeration))
        return enumeration

    def _structure(self) -> None:
        tokens = self.tokens
        if tokens.take().text != "record":
            if tokens.accept("("):
                tokens.skip_to(")")
                tokens.take()
            if tokens.sees(";", "of"):  # it has no members, and no end
                tokens.skip_to(";")
                return
        while not tokens.accept("end"):
            if tokens.sees("record"):
                self._structure()
            else:
                self.fields.add(tokens.take().text)
