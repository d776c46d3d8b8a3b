"""Which variables an expression may change."""

from collections.abc import Iterator
from typing import Literal

from gen.tracing.languages.pascal.syntax import Expression, Routine, Variable, levels

Use = Literal["Reads", "Writes", "Updates", "Lends"]
"""As the recorder names them. To lend is to pass as a `var` parameter."""

_LIBRARY: dict[str, tuple[Use, slice]] = {
    **dict.fromkeys(("inc", "dec", "delete"), ("Updates", slice(0, 1))),
    **dict.fromkeys(("setlength", "writestr"), ("Writes", slice(0, 1))),
    **dict.fromkeys(("fillchar", "fillbyte", "fillword", "filldword"), ("Writes", slice(0, 1))),
    **dict.fromkeys(("str", "move", "trystrtoint", "trystrtofloat"), ("Writes", slice(1, 2))),
    **dict.fromkeys(("read", "readln"), ("Writes", slice(0, None))),
    **dict.fromkeys(("val", "readstr"), ("Writes", slice(1, None))),
    "insert": ("Updates", slice(1, 2)),
    "divmod": ("Writes", slice(2, None)),
}


_CONSOLE = Variable("the input and the output", None, "filled", Routine())


def library_name(expression: Expression, scope: Routine) -> str:
    """Of the standard routine that this calls, with or without brackets; else empty."""
    name = expression.parts[0] if expression.kind == "call" else expression
    is_standard = name.kind == "name" and not name.may_be_field and not scope.meaning(name)
    return name.text if is_standard else ""


def callees(expression: Expression, scope: Routine) -> list[Routine]:
    """The code's own routines that this may call. There are several if they are overloaded."""
    name, *arguments = expression.parts if expression.kind == "call" else [expression]
    found = scope.meaning(name)
    if not isinstance(found, Routine) or not found.outer:
        return []
    namesakes = [routine for routine in found.outer.routines if routine.is_named(found.name)]
    exact = [routine for routine in namesakes if len(routine.parameters) == len(arguments)]
    if expression.kind == "name":
        return [] if scope.variable(name) else exact
    return exact or namesakes  # some parameters have defaults


def uses(expression: Expression, scope: Routine) -> list[Use]:
    """What it does with each of its parts."""
    found: list[Use] = ["Reads"] * len(expression.parts)
    if expression.is_assignment:
        found[0] = "Writes" if expression.text == ":=" else "Updates"
    elif expression.kind == "call":
        positions = range(1, len(found))
        use, changed = _LIBRARY.get(library_name(expression, scope), ("Reads", slice(0)))
        for at in range(*changed.indices(len(positions))):
            found[at + 1] = use
        for routine in callees(expression, scope):
            for at, parameter in zip(positions, routine.parameters):
                if parameter.origin == "shared":
                    found[at] = "Lends"
    return found


def mentioned(expression: Expression, scope: Routine) -> set[Variable]:
    """But for results: a function's name may as well be a call."""
    found = (scope.meaning(part) for part in expression.walk())
    return {meaning for meaning in found if isinstance(meaning, Variable)}


class Effects:
    def __init__(self, main: Routine) -> None:
        self._changes: dict[Routine, set[Variable]] = {routine: set() for routine in main.walk()}
        is_growing = True
        while is_growing:  # routines may call each other
            is_growing = False
            for routine, known in self._changes.items():
                for statement in routine.statements():
                    for expression in statement.expressions:
                        found = self.changed_by(expression, routine)
                        is_growing |= not found <= known
                        known |= found

    def changed_in(self, routine: Routine) -> set[Variable]:
        return self._changes[routine]

    def changed_by(self, expression: Expression, scope: Routine) -> set[Variable]:
        return {variable for part in expression.walk() for variable in self._direct(part, scope)}

    def _direct(self, expression: Expression, scope: Routine) -> Iterator[Variable]:
        if library_name(expression, scope) in ("write", "writeln", "read", "readln", "halt"):
            yield _CONSOLE
        targets = [
            part
            for part, use in zip(expression.parts, uses(expression, scope))
            if use in ("Writes", "Updates")
        ]
        for routine in callees(expression, scope):
            changes = self._changes[routine]
            yield from (variable for variable in changes if variable.owner is not routine)
            for argument, parameter in zip(expression.parts[1:], routine.parameters):
                is_dynamic = any(level.is_dynamic for level in levels(parameter.type))
                if parameter in changes and (parameter.origin == "shared" or is_dynamic):
                    targets.append(argument)
        for target in targets:
            while target.kind in ("subscript", "part"):
                target = target.parts[0]
            if variable := scope.variable(target):
                yield variable
