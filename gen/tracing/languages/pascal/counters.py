"""Declare a fragment's loop variables, each with the type that its loop calls for."""

from gen.tracing.languages.pascal.syntax import ArrayOf, Routine, Simple, Statement, Type, Variable
from gen.tracing.languages.pascal.type_parser import standard_type


def declare_counter(loop: Statement, routine: Routine, code: str, at: int) -> None:
    name, *limits = loop.expressions
    if not limits or name.kind != "name" or routine.find(name.text, name.start):
        return
    counted = _counted(loop, routine)
    if not isinstance(counted, Simple) or not (
        loop.kind == "in" or counted.members or counted.name in ("char", "boolean")
    ):
        counted = Simple("ordinal")
    counter = Variable(code[name.start : name.end], counted, "blank", routine)
    routine.declare(name.text, at, counter)
    routine.counters[counter.name] = counted.name


def _counted(loop: Statement, routine: Routine) -> Type:
    first = loop.expressions[1]
    while first.parts and (first.kind == "list" or first.text == ".."):
        first = first.parts[0]
    called = first.parts[0].text if first.kind == "call" else ""
    if called in ("low", "high", "succ", "pred"):
        first = first.parts[-1]
    known = routine.type_of(first)
    if isinstance(known, ArrayOf):
        return known.item if loop.kind == "in" else known.index
    if known and known.family == "text":
        return standard_type("char") if loop.kind == "in" else None
    if first.text.startswith(("'", "#")) or called in ("chr", "upcase"):
        return standard_type("char")
    return standard_type("boolean") if first.text in ("false", "true") else known
