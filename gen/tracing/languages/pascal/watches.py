"""Tell the recorder where a variable lies, and how its bytes are to be read."""

from gen.tracing.languages.pascal.edits import RECORDER, call
from gen.tracing.languages.pascal.syntax import ArrayOf, Type, Variable

RESULT = "gen_result_"
"""Another name for a function's result, since its own would be a call in some modes."""


def watch(variable: Variable, number: int, origin: str = "") -> str:
    name = RESULT if variable.origin == "result" else variable.name
    how = f"{RECORDER}.Is{(origin or variable.origin).title()}"
    shown = variable.name.removeprefix("&")
    return call("Watch", number, f"'{shown}'", f"@{name}", how, _shape(name, variable.type))


def wipe(variable: Variable) -> str:
    """What the stack happens to hold would differ from run to run."""
    name = RESULT if variable.origin == "result" else variable.name
    filling = f"System.FillChar({name}, System.SizeOf({name}), 0)"
    if variable.origin == "result":
        return f"if not System.IsManagedType({name}) then {filling}"
    return filling


def _shape(name: str, of: Type) -> str:
    """The compiler works out all this from types, so nothing is subscripted."""
    assert of is not None
    low = f"System.Low({name})"
    if isinstance(of, ArrayOf):
        if of.is_dynamic:
            return call("Resizable", _shape(f"{name}[0]", of.item))
        bounds = f"System.Ord({low})", f"System.Ord(System.High({name}))"
        item = _shape(f"{name}[{low}]", of.item)
        return call("Fixed", *bounds, f"System.GetTypeKind({low})", item)
    least = f"System.Ord({low})" if of.family == "ordinal" else 0
    members = ", ".join(f"'{member}'" for member in of.members)
    facts = f"System.GetTypeKind({name})", f"System.SizeOf({name})", least, f"[{members}]"
    return call("Simple", *facts)
