"""As much of a program's structure as the recorder needs. Positions are offsets in the code."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

ASSIGNMENTS = (":=", "+=", "-=", "*=", "/=")


@dataclass(frozen=True)
class Simple:
    family: Literal["ordinal", "real", "text"]
    members: tuple[str, ...] = ()
    """Of an enumeration, or of the one that this is a subrange of."""
    name: str = ""
    """By which the code can call it, or the type that it is a subrange of."""


@dataclass(frozen=True)
class ArrayOf:
    item: "Type"
    index: "Type" = None
    is_dynamic: bool = False


Type = Simple | ArrayOf | None
"""None for one that is not drawn, such as a record, a set or a file."""


def levels(of: Type) -> list[ArrayOf]:
    """An array's type, its rows' type, and so on."""
    return [of, *levels(of.item)] if isinstance(of, ArrayOf) else []


def innermost(of: Type) -> Simple | None:
    return innermost(of.item) if isinstance(of, ArrayOf) else of


@dataclass(eq=False)
class Variable:
    name: str
    type: Type
    origin: Literal["given", "blank", "filled", "copied", "shared", "result"]
    """`filled` is declared with a value, `copied` a value parameter and `shared` a `var` one."""
    owner: "Routine"
    declaration: tuple[int, int] | None = None

    @property
    def is_drawn(self) -> bool:
        return innermost(self.type) is not None


@dataclass(frozen=True)
class Named:
    """A type or a constant."""

    type: Type


@dataclass(eq=False)
class Expression:
    kind: Literal["name", "literal", "subscript", "call", "part", "operator", "list"]
    start: int
    end: int
    text: str = ""
    """A name in lower case, or an operator."""
    parts: list["Expression"] = field(default_factory=list)
    """What is subscripted or called comes first. `a[i][j]` has three parts, as `a[i, j]` has."""
    may_be_field: bool = False
    """A name under a `with`, or in a method, that some record or class has."""

    @property
    def is_assignment(self) -> bool:
        return self.text in ASSIGNMENTS

    def walk(self) -> Iterator["Expression"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass
class Statement:
    kind: str
    """Its first word; or `assignment`, `call` or `empty`; or `in` for a for-in loop."""
    start: int
    end: int = 0
    head: tuple[int, int] = (0, 0)
    """The part that is marked on a slide."""
    expressions: list[Expression] = field(default_factory=list)
    inner: list["Statement"] = field(default_factory=list)

    def walk(self) -> Iterator["Statement"]:
        yield self
        for statement in self.inner:
            yield from statement.walk()


@dataclass(eq=False)
class Routine:
    """A procedure, a function, or the program itself."""

    name: str = ""
    outer: "Routine | None" = None
    head: tuple[int, int] = (0, 0)
    parameters: list[Variable] = field(default_factory=list)
    result: Variable | None = None
    result_type: str = ""
    variables: list[Variable] = field(default_factory=list)
    """All but the result, in the order of declaration."""
    counters: dict[str, str] = field(default_factory=dict)
    """The loop variables that gen declares, and their types. An ordinary number's is empty."""
    routines: list["Routine"] = field(default_factory=list)
    body: Statement | None = None
    is_method: bool = False
    names: dict[str, tuple[int, "Variable | Routine | Named"]] = field(default_factory=dict)
    """Each with the position from which it is known."""
    declared_twice: set[str] = field(default_factory=set)

    def declare(self, name: str, at: int, meaning: "Variable | Routine | Named") -> None:
        if name.lower() in self.names:
            self.declared_twice.add(name.lower())
        self.names.setdefault(name.lower(), (at, meaning))
        if isinstance(meaning, Variable) and meaning.origin != "result":
            self.variables.append(meaning)

    def find(self, name: str, at: int) -> "Variable | Routine | Named | None":
        if name in self.names and self.names[name][0] <= at:
            return self.names[name][1]
        return self.outer.find(name, at) if self.outer else None

    def meaning(self, name: Expression) -> "Variable | Routine | Named | None":
        if name.kind != "name" or name.may_be_field:
            return None
        return self.find(name.text, name.start)

    def variable(self, name: Expression) -> Variable | None:
        """Inside a function, its name is its result."""
        meaning = self.meaning(name)
        if isinstance(meaning, Routine):
            return next((r.result for r in self.outwards() if r.is_named(meaning.name)), None)
        return meaning if isinstance(meaning, Variable) else None

    def type_of(self, expression: Expression) -> Type:
        if expression.kind == "subscript":
            base, *indices = expression.parts
            arrays = levels(self.type_of(base))
            return arrays[len(indices) - 1].item if len(indices) <= len(arrays) else None
        known = self.variable(expression) or self.meaning(expression)
        return known.type if isinstance(known, Variable | Named) else None

    def is_named(self, name: str) -> bool:
        return self.name.lower() == name.lower()

    def outwards(self) -> list["Routine"]:
        return [self, *(self.outer.outwards() if self.outer else ())]

    def walk(self) -> Iterator["Routine"]:
        yield self
        for routine in self.routines:
            yield from routine.walk()

    def statements(self) -> list[Statement]:
        return list(self.body.walk()) if self.body else []
