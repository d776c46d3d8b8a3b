"""Tell the recorder what an expression reads and writes.

`a[i]` becomes `a[Subscript(..., i)]`, which is still a variable and still has its range checked.
"""

from dataclasses import dataclass

from gen.tracing.languages.pascal.edits import RECORDER, Edits, call
from gen.tracing.languages.pascal.effects import (
    Effects,
    Use,
    callees,
    library_name,
    mentioned,
    uses,
)
from gen.tracing.languages.pascal.syntax import (
    ArrayOf,
    Expression,
    Routine,
    Simple,
    Variable,
    levels,
)
from gen.tracing.languages.pascal.tokens import Tokens

_ORDERED = ("and", "or", "write", "writeln")
_MEASURES = ("low", "high", "length")
_HARMLESS = (*_MEASURES, "ord", "abs", "sqr", "odd", "upcase", "true", "false")


@dataclass
class Subscripts:
    tokens: Tokens
    edits: Edits
    effects: Effects
    numbers: dict[Variable, int]
    """Of the variables that are drawn."""
    scope: Routine

    def record(self, expression: Expression, use: Use = "Reads") -> list[str]:
        """Returns the calls that must come before its statement."""
        if self._is_not_evaluated(expression):
            return []
        if expression.kind == "name":
            number = self.number_of(expression)
            is_set = number is not None and use in ("Writes", "Updates")
            return [call("Assigns", number)] if is_set else []
        if expression.kind == "subscript":
            return self._subscript(expression, use)
        is_assignment, before = expression.text.endswith("=") and expression.text[0] in ":+-*/", []
        for part, its_use in zip(expression.parts, uses(expression, self.scope)):
            if self._is_order_at_stake(part, its_use, expression):
                before += self.record(part, its_use) if part.kind == "name" else []
            elif is_assignment and its_use != "Reads" and self._can_foretell(part):
                before += self._foretold(part, its_use)
            else:
                before += self.record(part, its_use)
        return before

    def number_of(self, name: Expression) -> int | None:
        variable = self.scope.variable(name)
        return self.numbers.get(variable) if variable else None

    def _subscript(self, expression: Expression, use: Use) -> list[str]:
        base, *indices = expression.parts
        if any(self._is_order_at_stake(index, "Reads", expression) for index in indices):
            return []
        arrays, before = self._arrays(expression), self.record(base)
        for level, index in enumerate(indices):
            opening, closing = "", ""
            if level < len(arrays):
                opening, closing = self._wrapping(expression, level, use).split("\0")
                counted = arrays[level].index
                if isinstance(counted, Simple) and counted.members:
                    opening, closing = f"{counted.name}({opening}System.Ord(", f"){closing})"
            self.edits.insert(index.start, opening)
            before += self.record(index)
            self.edits.insert(index.end, closing)
        return before

    def _foretold(self, target: Expression, use: Use) -> list[str]:
        """The target is left alone, so that fpc still works out the value before checking it."""
        indices = target.parts[1 : len(self._arrays(target)) + 1]
        return [
            self._wrapping(target, level, use).replace("\0", self._ordinal(index))
            for level, index in enumerate(indices)
        ]

    def _wrapping(self, expression: Expression, level: int, use: Use) -> str:
        """With a NUL in place of the index. A subscript is known by where it ends."""
        base, *indices = expression.parts
        depth, further = len(self._arrays(expression)), []
        for index in indices[level + 1 : depth]:
            if not self._is_harmless(index):
                break
            further.append(self._ordinal(index))
        line = self.edits.line(indices[level].start)
        facts = self.number_of(base), expression.end, line, level, depth, f"{RECORDER}.{use}"
        return call("Subscript", *facts, "\0", f"[{', '.join(further)}]")

    def _ordinal(self, index: Expression) -> str:
        return f"System.Ord({self.tokens.between(index.start, index.end)})"

    def _arrays(self, expression: Expression) -> list[ArrayOf]:
        """Those that its indices go into. An index into a string has none."""
        base, *indices = expression.parts
        if self.number_of(base) is None or any(index.text == ".." for index in indices):
            return []
        arrays = levels(self.scope.type_of(base))[: len(indices)]
        for index in (array.index for array in arrays):
            if isinstance(index, Simple) and index.members and not self._can_name(index, base):
                return []
        return arrays

    def _can_name(self, enumeration: Simple, where: Expression) -> bool:
        meaning = self.scope.find(enumeration.name, where.start)
        return meaning is not None and not isinstance(meaning, Variable | Routine)

    def _can_foretell(self, target: Expression) -> bool:
        return target.kind == "subscript" and all(map(self._is_harmless, target.parts))

    def _is_harmless(self, expression: Expression) -> bool:
        """Whether working it out once more can neither change anything nor fail."""
        if expression.kind == "name":
            meaning = self.scope.meaning(expression)
            if meaning is None:
                return expression.text in _HARMLESS
            return not isinstance(meaning, Routine) and not callees(expression, self.scope)
        if expression.kind == "call" and not library_name(expression, self.scope):
            return False
        if expression.text in ("div", "mod", "/"):
            divisor = expression.parts[1].text
            if not (divisor.isdecimal() and int(divisor)):
                return False
        is_plain = expression.kind not in ("subscript", "part")
        return is_plain and all(map(self._is_harmless, expression.parts))

    def _is_not_evaluated(self, expression: Expression) -> bool:
        """Its cell is not read: only its address is wanted, or what its type tells."""
        name = library_name(expression, self.scope) if expression.kind == "call" else ""
        if name in _MEASURES:
            measured = self.scope.type_of(expression.parts[-1])
            if isinstance(measured, ArrayOf):
                return not measured.is_dynamic
            return measured is not None and name != "length"
        return name in ("sizeof", "addr") or expression.text == "@"

    def _is_order_at_stake(self, part: Expression, use: Use, whole: Expression) -> bool:
        """Whether another part of the whole may change something that this one depends on."""
        if (library_name(whole, self.scope) or whole.text) in _ORDERED:
            return False
        needed = mentioned(part, self.scope)
        if use in ("Writes", "Lends") and part.kind == "subscript":  # its value is not needed
            needed = {v for index in part.parts[1:] for v in mentioned(index, self.scope)}
        others = (other for other in whole.parts if other is not part)
        return any(needed & self.effects.changed_by(other, self.scope) for other in others)
