"""Tell the recorder what an expression reads and writes.

`a[i]` becomes `a[Subscript(..., i)]`, which is still a variable and still has its range checked.
"""

from dataclasses import dataclass

from gen.tracing.languages.pascal.edits import RECORDER, Edits, call
from gen.tracing.languages.pascal.effects import (
    Effects,
    Use,
    uses,
)
from gen.tracing.languages.pascal.hazards import Hazards
from gen.tracing.languages.pascal.syntax import (
    ArrayOf,
    Expression,
    Routine,
    Simple,
    Variable,
    levels,
)
from gen.tracing.languages.pascal.tokens import Tokens


@dataclass
class Subscripts:
    tokens: Tokens
    edits: Edits
    effects: Effects
    numbers: dict[Variable, int]
    """Of the variables that are drawn."""
    scope: Routine
    unseen: set[int]
    """Gets the line of each subscript that cannot be recorded safely."""

    def __post_init__(self) -> None:
        self.hazards = Hazards(self.effects, self.scope)

    def record(
        self, expression: Expression, use: Use = "Reads", may_edit: bool = True
    ) -> list[str]:
        """Returns the calls that must come before its statement."""
        if self.hazards.is_not_evaluated(expression):
            return []
        if expression.kind == "name":
            number = self.number_of(expression)
            is_set = number is not None and use in ("Writes", "Updates")
            return [call("Assigns", number)] if is_set else []
        if expression.kind == "subscript":
            return self._subscript(expression, use) if may_edit else self._foretold(expression, use)
        before = []
        for part, its_use in zip(expression.parts, uses(expression, self.scope)):
            if part.kind == "name" or not self.hazards.is_unsettled(part, its_use, expression):
                is_free = may_edit and not self.hazards.is_best_untouched(part, its_use, expression)
                calls = self.record(part, its_use, is_free)
                if not self.hazards.must_wait(part, expression):
                    before += calls
                elif any("Subscript(" in each for each in calls):
                    self._leave_out(part)
            else:
                self._leave_out(part)
        return before

    def number_of(self, name: Expression) -> int | None:
        variable = self.scope.variable(name)
        return self.numbers.get(variable) if variable else None

    def _leave_out(self, expression: Expression) -> None:
        for each in expression.walk():
            if each.kind == "subscript" and self._arrays(each):
                self.unseen.add(self.edits.line(each.start))

    def _subscript(self, expression: Expression, use: Use) -> list[str]:
        base, *indices = expression.parts
        if any(self.hazards.is_unsettled(index, "Reads", expression) for index in indices):
            self._leave_out(expression)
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
        """Works out the indices once more beforehand, and leaves the subscript alone."""
        if not all(map(self.hazards.is_harmless, target.parts[1:])):
            self._leave_out(target)
            return []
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
            if not self.hazards.is_harmless(index):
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
