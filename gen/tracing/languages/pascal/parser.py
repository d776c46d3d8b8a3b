"""Parse a program or a fragment: its declarations, and through `statements` its bodies.

tree-sitter's grammar is not used, as it fails on `program p(input, output)`, labels and more.
"""

import re
from dataclasses import replace
from itertools import pairwise

from gen.tracing.languages.pascal.counters import declare_counter
from gen.tracing.languages.pascal.statements import StatementParser
from gen.tracing.languages.pascal.syntax import ArrayOf, Named, Routine, Statement, Variable
from gen.tracing.languages.pascal.tokens import Tokens, Unreadable
from gen.tracing.languages.pascal.type_parser import TypeParser, standard_type

_ROUTINES = ("procedure", "function", "constructor", "destructor", "operator")
_HAS_RESULT = re.compile(r"\{\$mode(\s+(objfpc|delphi)|switch\s+result)", re.IGNORECASE)
_BODILESS = ("forward", "external")
_DIRECTIVES = ("overload", "inline", "cdecl", "stdcall", "register", "far", "near", "static")


class Parser:
    """What it has found so far stays, even if `parse` raises `Unreadable`."""

    def __init__(self, code: str) -> None:
        self.tokens = tokens = Tokens(code)
        self.types, self.main = TypeParser(tokens), Routine()
        texts = [token.text for token in tokens.all]
        self.is_whole = tokens.sees("program") or ("end", ".") in pairwise(texts)
        self.uses: int | None = None
        """Just after that word."""
        self.declarations = 0
        """Where they start, or would."""
        self.beginnings: dict[Routine, int] = {}
        """Where each body starts."""

    def parse(self) -> None:
        tokens = self.tokens
        if tokens.accept("program"):
            self._finish_clause()
        if tokens.accept("uses"):
            self.uses = tokens.end
            self._finish_clause()
        self.declarations = tokens.peek().start
        self._block(self.main)
        if not tokens.sees("." if self.is_whole else ""):
            raise Unreadable(tokens.peek().start)

    def _finish_clause(self) -> None:
        self.tokens.skip_to(";")
        self.tokens.take()

    def _block(self, routine: Routine) -> None:
        tokens = self.tokens
        self._sections(routine)
        self.beginnings[routine] = start = tokens.peek().start
        is_in_method = any(outer.is_method for outer in routine.outwards())
        parser = StatementParser(tokens, self.types.fields, is_in_method)
        try:
            if routine.outer or self.is_whole:
                tokens.take("begin")
                inner = parser.sequence()
                routine.body = Statement("begin", start, tokens.take("end").end, inner=inner)
            else:
                routine.body = Statement("begin", start, inner=parser.sequence())
        finally:
            for loop in [] if self.is_whole else parser.loops:
                declare_counter(loop, routine, tokens.code, start)

    def _sections(self, routine: Routine) -> None:
        tokens = self.tokens
        while True:
            if tokens.accept("var", "threadvar"):
                while tokens.peek().is_name and tokens.peek(1).text in (",", ":"):
                    self._variables(routine)
            elif section := tokens.accept("const", "type", "resourcestring"):
                while tokens.peek().is_name and tokens.peek(1).text in ("=", ":"):
                    self._definition(routine, section.text)
            elif tokens.accept("label"):
                self._finish_clause()
            elif tokens.sees(*_ROUTINES) or (
                tokens.sees("class") and tokens.peek(1).text in _ROUTINES
            ):
                self._routine(routine)
            else:
                return

    def _definition(self, routine: Routine, section: str) -> None:
        tokens = self.tokens
        if tokens.peek(1).text == ":":  # a typed constant
            self._variables(routine)
            return
        name, _ = tokens.take(), tokens.take("=")
        if section == "type":
            meaning = self.types.type(routine, name.text)
        elif tokens.peek().kind == "quoted":
            meaning = standard_type("char")  # all that matters is that it may start a for loop
        else:
            meaning = self.types.named_by(tokens.skip_to(";"), routine)
        routine.declare(name.text, name.start, Named(meaning))
        self._finish_clause()

    def _variables(self, routine: Routine) -> None:
        tokens = self.tokens
        names, _ = tokens.names(), tokens.take(":")
        declared, has_value = self.types.type(routine), tokens.sees("=", "absolute")
        self._finish_clause()
        for name in names:
            variable = Variable(tokens.spelling(name), declared, "blank", routine)
            variable.declaration = names[0].start, tokens.end
            if has_value:
                variable.origin = "filled"
            routine.declare(name.text, name.start, variable)

    def _routine(self, outer: Routine) -> None:
        tokens = self.tokens
        start = tokens.peek().start
        tokens.accept("class")
        word, names = tokens.take(), tokens.skip_to("(", ":", ";") or [tokens.take(";")]
        routine = Routine(tokens.spelling(names[-1]), outer, is_method=len(names) > 1)
        if not routine.is_method:
            outer.declare(routine.name, start, routine)
        if tokens.accept("("):
            while not tokens.accept(")"):
                self._parameters(routine)
        tokens.skip_to(":", ";")
        if colon := tokens.accept(":"):
            returned = self.types.type(outer)
            if word.text == "function":
                routine.result = Variable(routine.name, returned, "result", routine)
                routine.result_type = tokens.between(colon.end, tokens.end)
        self._finish_clause()
        routine.head, has_body = (start, tokens.end), True
        while directive := tokens.accept(*_BODILESS, *_DIRECTIVES):
            has_body &= directive.text not in _BODILESS
            self._finish_clause()
        outer.routines.append(routine)
        if has_body:
            if routine.result and _HAS_RESULT.search(tokens.code):
                routine.declare("result", start, routine.result)
            self._block(routine)
            tokens.take(";")

    def _parameters(self, routine: Routine) -> None:
        tokens = self.tokens
        manner = tokens.take().text if tokens.peek(1).is_name else ""
        names = tokens.names()
        is_open = tokens.peek(1).text == "array"
        declared = self.types.type(routine) if tokens.accept(":") else None
        if is_open and isinstance(declared, ArrayOf):
            declared = replace(declared, is_dynamic=False)
        tokens.skip_to(";", ")")
        tokens.accept(";")
        for name in names:
            parameter = Variable(tokens.spelling(name), declared, "copied", routine)
            if manner in ("var", "out"):
                parameter.origin = "shared"
            routine.parameters.append(parameter)
            routine.declare(name.text, name.start, parameter)
