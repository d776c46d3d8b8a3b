"""Add the recorder's calls to one routine, or to the main program."""

from gen.tracing.languages.pascal.edits import RECORDER, call
from gen.tracing.languages.pascal.effects import library_name
from gen.tracing.languages.pascal.subscripts import Subscripts
from gen.tracing.languages.pascal.syntax import ArrayOf, Expression, Statement, levels
from gen.tracing.languages.pascal.watches import RESULT, watch, wipe
from gen.tracing.recording import Role, Site

_DEPTH = "gen_depth_"


class Instrumenter:
    def __init__(self, subscripts: Subscripts, sites: list[Site]) -> None:
        self.subscripts, self.sites = subscripts, sites
        self.edits, self.routine = subscripts.edits, subscripts.scope
        self.numbers = subscripts.numbers
        self.depth = _DEPTH if self.routine.outer else "0"
        self.has_finally = any(each.kind == "finally" for each in self.routine.statements())
        self.continuing = ""
        """What the innermost loop needs before it moves on."""

    def main(self, body: Statement, start: int) -> None:
        """A declaration is a step if it gives something to draw."""
        opening, seen = [], set()
        for variable in self.routine.variables:
            is_fixed = isinstance(variable.type, ArrayOf) and not variable.type.is_dynamic
            if variable.is_drawn:
                head = variable.declaration
                if head and head not in seen and (is_fixed or variable.origin == "filled"):
                    seen.add(head)
                    opening.append(self._at(head, "statement"))
                opening.append(watch(variable, self.numbers[variable]))
        self.edits.insert(start, _joined(opening))
        self._inner(body)

    def subroutine(self, body: Statement) -> None:
        routine, result = self.routine, self.routine.result
        declared = f"var {_DEPTH}: System.LongInt;"
        own = list(routine.variables)
        if result and result.is_drawn:
            declared += f" {RESULT}: {routine.result_type} absolute {routine.name};"
            result.name = self._result_spelling() or result.name
            own.append(result)
        site = self._site(routine.head, "call")
        opening = [f"{_DEPTH} := " + call("Enter", f"'{routine.name.lstrip('&')}'", *site)]
        opening += [wipe(variable) for variable in own if variable.origin in ("blank", "result")]
        opening += [watch(each, self.numbers[each]) for each in own if each.is_drawn]
        opening += self._borrowed()
        self.edits.insert(body.start, declared)
        self.edits.insert(body.start + len("begin"), _joined(opening) + " try" * self.has_finally)
        self._inner(body)
        leaving = call("Leave", _DEPTH)
        closing = f"finally {leaving} end" if self.has_finally else f"; {leaving}"
        self.edits.insert(body.end - len("end"), closing)

    def _result_spelling(self) -> str:
        for statement in self.routine.statements():
            for part in (part for whole in statement.expressions for part in whole.walk()):
                if part.text == "result" and self.routine.variable(part) is self.routine.result:
                    return self.edits.code[part.start : part.end]
        return ""

    def _borrowed(self) -> list[str]:
        """A nested routine shows the variables that it changes in the routines around it."""
        changed = self.subscripts.effects.changed_in(self.routine)
        return [
            watch(variable, self.numbers[variable], "shared")
            for outer in self.routine.outwards()[1:-1]
            for variable in outer.variables
            if variable in changed and variable.is_drawn and not levels(variable.type)
            if self.routine.find(variable.name.lower(), self.routine.head[1]) is variable
            if variable.name.lower() not in self.routine.names
        ]

    def _site(self, head: tuple[int, int], role: Role) -> tuple[int, int]:
        """Its number and its line."""
        self.sites.append(self.edits.site(*head, role))
        return len(self.sites) - 1, self.sites[-1].line

    def _at(self, head: tuple[int, int], role: Role) -> str:
        return call("At", *self._site(head, role))

    def _inner(self, statement: Statement) -> None:
        for inner in statement.inner:
            match inner.kind:
                case "begin" | "try" | "empty":
                    self._inner(inner)
                case "if" | "while" | "repeat":
                    self._conditional(inner)
                case "for" | "in":
                    self._for(inner)
                case "except" | "finally":
                    resuming = call("Resume", self.depth, inner.kind == "except")
                    self.edits.insert(inner.start, f"begin {resuming};")
                    self._inner(inner)
                    self.edits.insert(inner.end, "end")
                case _:
                    self._plain(inner)

    def _conditional(self, statement: Statement) -> None:
        condition, outer = statement.expressions[0], self.continuing
        at = self._at(statement.head, "test")
        self.edits.insert(condition.start, f"{at} and {RECORDER}.Test(")
        self.subscripts.record(condition)
        self.edits.insert(condition.end, ")")
        self.continuing = outer if statement.kind == "if" else ""
        self._inner(statement)
        self.continuing = outer

    def _for(self, loop: Statement) -> None:
        counter, *limits = loop.expressions
        at, outer = self._at(loop.head, "loop"), self.continuing
        each_time = self.subscripts.record(counter, "Writes")
        first = [at]
        if visited := self._visited(loop):
            first.append(call("Rewind", loop.start))
            each_time.append(call("Visit", loop.start, *visited))
        self.edits.insert(loop.start, f"begin {_joined(first)}")
        for limit in limits:
            self.subscripts.record(limit)
        self.edits.insert(loop.inner[0].start, f"begin {_joined(each_time)}")
        self.continuing = at
        self._inner(loop)
        self.continuing = outer
        self.edits.insert(loop.end, f"; {at} end end")

    def _visited(self, loop: Statement) -> tuple[int, int, int] | None:
        """The variable that a for-in loop goes through, its subscript if any, and how deep."""
        counter, array, *_ = loop.expressions
        is_row = array.kind == "subscript"
        number = self.subscripts.number_of(array.parts[0] if is_row else array)
        depth = len(levels(self.routine.type_of(array))) - len(
            levels(self.routine.type_of(counter))
        )
        if loop.kind != "in" or number is None or depth < 1:
            return None
        return number, array.end if is_row else 0, depth

    def _plain(self, statement: Statement) -> None:
        role: Role = "test" if statement.kind == "case" else "statement"
        self.edits.insert(statement.start, f"begin {self._at(statement.head, role)};")
        name = ""
        if statement.kind == "call":
            name = library_name(statement.expressions[0], self.routine)
        if name == "exit" and self.routine.outer:
            self._exit(statement.expressions[0])
        elif name in ("read", "readln") and self._reads_the_keyboard(statement.expressions[0]):
            self._read(statement.expressions[0], name)
        else:
            before = self._announcing(statement, name)
            for expression in statement.expressions:
                before += self.subscripts.record(expression) + self._copying(expression)
            self.edits.insert(statement.start, _joined(before))
        self._inner(statement)
        self.edits.insert(statement.end, "end")

    def _announcing(self, statement: Statement, name: str) -> list[str]:
        if name == "continue":
            return [self.continuing]
        if statement.kind == "raise" and statement.end == statement.start + len("raise"):
            return [call("RaisesAgain")]
        if name in ("read", "readln"):  # the first may be a file, which the recorder can tell
            return [self._wanting(first) for first in statement.expressions[0].parts[1:2]]
        return []

    def _wanting(self, target: Expression) -> str:
        text = self.subscripts.tokens.between(target.start, target.end)
        return call("Wants", f"System.GetTypeKind({text})")

    def _copying(self, expression: Expression) -> list[str]:
        is_copy = expression.text == ":=" and levels(self.routine.type_of(expression.parts[1]))
        return [call("Copies")] if is_copy else []

    def _exit(self, exiting: Expression) -> None:
        leaving = "" if self.has_finally else f"{call('Leave', _DEPTH)};"
        result = self.routine.result
        if len(exiting.parts) < 2 or not result:
            self.edits.insert(exiting.start, leaving)
            return
        name, value = exiting.parts
        assigning = [call("Assigns", self.numbers[result])] if result.is_drawn else []
        target = RESULT if result.is_drawn else self.routine.name
        self.edits.replace(name.start, name.end, f"{_joined(assigning)} {target} :=")
        self.subscripts.record(value)
        self.edits.insert(exiting.end, f"; {leaving} exit")

    def _reads_the_keyboard(self, reading: Expression) -> bool:
        if len(reading.parts) < 2:
            return False
        first = reading.parts[1]
        if library_name(first, self.routine) == "input":
            return len(reading.parts) > 2
        return self.routine.type_of(first) is not None

    def _read(self, reading: Expression, name: str) -> None:
        """One value at a time, as fpc does it, since any may fail or find the input used up."""
        done = reading.start
        for target in reading.parts[1:]:
            if library_name(target, self.routine) == "input":
                continue
            before = [self._wanting(target), *self.subscripts.record(target, "Writes")]
            closing = "" if done == reading.start else ");"
            self.edits.replace(done, target.start, f"{closing} {_joined(before)} System.Read(")
            done = target.end
        rest = "; System.ReadLn" if name == "readln" else ""
        self.edits.replace(done, reading.end, f"){rest}")


def _joined(calls: list[str]) -> str:
    return " ".join(f"{each};" for each in calls)
