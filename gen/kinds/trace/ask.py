"""The key `ask`: the output, the variables that the code works out, or some by name."""

import re
from typing import NamedTuple

from gen.core.faults import Fault, Message
from gen.core.language import Language
from gen.core.words import quoted, suggestion
from gen.tracing.program import Program
from gen.tracing.state import State
from gen.tracing.steps import Ending

PRINTED, VARIABLES = "printed", "variables"

PRINTS = re.compile(r"\b(print|println|printf|write|writeln)\b", re.IGNORECASE)


class Ask(NamedTuple):
    names: tuple[str, ...]
    is_inherited: bool
    """What comes from defaults gives way in code that has no such thing."""


def asked_of(ask: Ask, program: Program, end: State, ending: Ending) -> list[str]:
    can_print = bool(PRINTS.search(program.code))
    fold = str.casefold if program.language is Language.PASCAL else str
    final = list(end.calls[0].variables)
    words = re.findall(r"[^\W\d]\w*", program.code)
    # A run that is cut short may not come to a variable that another version's would have.
    known = {fold(name): name for name in (final if ending.how == "end" else words + final)}
    found = []
    for at, name in enumerate(ask.names):
        text = ""
        if name.lower() == PRINTED and not (can_print or end.printed):
            text = "ask names printed, but the code has no print statement. Ask for variables."
        elif fold(name) in known and name not in (PRINTED, VARIABLES):
            found.append(known[fold(name)])
        elif name.lower() in (PRINTED, VARIABLES):
            found.append(name.lower())
        else:
            remedy = suggestion(name, [PRINTED, VARIABLES, *final])
            text = f"No variable {quoted(name)} has a value at the end of this run. {remedy}"
        if text and not ask.is_inherited:
            raise Fault(Message(text, key=("ask", at)))
    return list(dict.fromkeys(found)) or [PRINTED if can_print else VARIABLES]
