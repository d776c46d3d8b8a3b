"""The statements that the three languages share."""

import re
import textwrap
from contextlib import contextmanager
from typing import NamedTuple

from tests.tracing.generated.expressions import BOTH, READ, WRITE, Expressions

DEEPEST = 3
"""With loops of a few turns, this keeps a run far below the limit on steps."""


class Source(NamedTuple):
    seed: int
    name: str
    code: str
    twin: str


def indented(text):
    return textwrap.indent(text, "    ")


class Writer(Expressions):
    """A language adds its spellings, its loops and branches, and `program`.

    Every program has these methods: `say(n)` prints and returns n; `step()` counts its calls;
    `pick(v, i)` is v[i]; `total(v, i)` recurses; `find(v, n)` returns early; and `work(v, n)` has
    random statements.
    """

    def __init__(self, seed):
        super().__init__(seed)
        self.seed, self.name, self.depth = seed, f"Lesson{seed}", 0

    def source(self):
        text = re.sub("¶", lambda _: "\n" + " " * 16 if self.chance(0.1) else " ", self.program())
        code = re.sub("⟦.*?⟧", "", text, flags=re.DOTALL)
        return Source(self.seed, self.name, code, re.sub("[⟦⟧]", "", text))

    def assigned(self, target, value):
        return self.ASSIGN.format(target, value)

    def simple(self):
        element, variable = self.element(), self.choice(self.numbers)
        forms = [
            lambda: self.assigned(variable, self.value("int")),
            lambda: self.assigned(self.cell(element, WRITE), self.value(element)),
            lambda: self.assigned(self.cell("int", WRITE), self.value("int")),
            lambda: self.compound(self.cell("int", BOTH) if self.chance(0.7) else variable),
            lambda: self.printed(self.cell(element, READ), element),
            self.own_simple,
        ]
        if not self.is_in_method and len(self.counters) < 2:
            forms += [self.call, self.shared_row]
        return self.choice(forms)()

    def call(self):
        if self.chance(0.4):
            return self.STATEMENT.format(f"work(a,¶{self.small()})")
        start = self.index(self.a.shape[0], self.a.first, 0)
        call = self.choice([f"total(a, {start})", f"pick(a, {start})", f"find(a, {self.small()})"])
        return self.assigned(self.choice(self.numbers), f"{call} {self.MOD} 50")

    def shared_row(self):
        target = self.choice(["row", f"rag[{self.between(0, 2)}]"])
        return self.assigned(target, f"rag[{self.wrapped(self.small(), 3)}]")

    def statement(self):
        if self.depth >= DEEPEST or self.chance(0.3 + 0.15 * self.depth):
            return self.simple()
        forms = [self.for_loop, self.for_loop, self.for_each, self.while_loop, self.do_loop]
        forms += [self.branch, self.branch, self.dangling_else, self.switch]
        forms += [self.jump] * 3 if self.counters or self.is_in_method else []
        return self.choice(forms)()

    def jump(self):
        words = ["break", "continue"] * bool(self.counters) + [self.RETURN] * self.is_in_method
        return self.IF.format(self.condition(), self.STATEMENT.format(self.choice(words)))

    @contextmanager
    def inside(self, *counters):
        outer = self.counters
        self.depth, self.counters = self.depth + 1, [*outer, *counters]
        yield
        self.depth, self.counters = self.depth - 1, outer

    def statements(self, *counters):
        with self.inside(*counters):
            return [self.statement() for _ in range(self.between(1, 3))]

    def lines(self, statements):
        text, *others = statements
        for statement in others:
            comment = self.choice(self.COMMENTS) if self.chance(0.1) else ""
            joint = self.joint(text, statement) if self.chance(0.25) else f"{comment}\n"
            text += joint + statement
        return text

    def joint(self, before, after):
        return " "

    def method_body(self):
        outer = self.arrays, self.numbers
        self.arrays, self.numbers, self.is_in_method = [self.a._replace(name="v")], ["n"], True
        body = self.statements()
        (self.arrays, self.numbers), self.is_in_method = outer, False
        return body

    def main_body(self):
        body = [self.statement() for _ in range(self.between(5, 9))]
        if self.chance(0.25):
            body.insert(self.between(2, len(body)), self.fault())
        return body

    def fault(self):
        """The variable `zero` hides it from the compiler."""
        array = self.choice(self.arrays)
        indices = [self.index(length, array.first, 0) for length in array.shape]
        at = self.random.randrange(len(indices))
        indices[at] = f"zero +¶{array.first + array.shape[at]}"
        past_a, item = self.a.first + self.a.shape[0], self.subscripted("a", ["i0"], READ)
        divided = (
            f"{self.number(0)} +¶{self.cell('int', READ, 0)}¶{self.choice([self.DIV, self.MOD])}"
        )
        faults = [
            self.printed(self.subscripted(array.name, indices, READ), array.element),
            self.assigned(
                self.subscripted(array.name, indices, WRITE), self.literal(array.element)
            ),
            self.assigned("x", f"1 +¶pick(a, zero + {past_a})"),
            self.assigned("y", f"{divided}¶zero"),
            f"{self.for_head('i0', self.a.first, past_a)}\n    {self.printed(item, 'int')}",
        ]
        return self.choice(faults)
