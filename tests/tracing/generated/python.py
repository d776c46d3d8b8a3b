"""Random Python."""

from tests.tracing.generated.expressions import READ, WRITE
from tests.tracing.generated.writer import Writer, indented

PROGRAM = """\
⟦def seen(how, i): print(f"<{{how}}:{{i}}>", end=""); return i
⟧def say(n): print(f"({{n}})", end=""); return n

def step():
    global k
    k += 1
    return k

def pick(v, i):
    "One item."
    return {item}

def total(v, i):
    if i == len(v): return 0
    return {item} +¶total(v, i + 1)

def find(v, n):
    for i in range(len(v)):
        if {item} > n:
            return i
    return -1

def work(v, n):
{work}

{main}
"""
HEADS = ("if ", "for ", "while ", "match ")


class Python(Writer):
    TRUTHS, LIST, LENGTH, ABS = ("True", "False"), "[{}]", "len({})", "abs"
    DIV, MOD, AND, OR, NOT, UNEQUAL = "//", "%", "and", "or", "not ", "!="
    ASSIGN, STATEMENT, IF, RETURN = "{} = {}", "{}", "if {}: {}", "return"
    COMMENTS = ("  # a[0] = 1", "\n# if é:", "\n")

    def program(self):
        rows = ", ".join(self.filled("int", [length]) for length in self.ragged)
        main = ["x, y, z = 1, 2, 3", "k = zero = 0", *map(self.declared, self.arrays)]
        main += [f"rag = [{rows}]" + self.choice(["", "", "[:1] * 3"]), "row = rag[1]"]
        main += self.main_body()
        main += [f'print("\\n@{name}", [{name}], end="")' for name in self.outermost]
        work, item = indented(self.lines(self.method_body())), self.subscripted("v", ["i"], READ)
        return self.continued(PROGRAM.format(item=item, work=work, main=self.lines(main)))

    def continued(self, text):
        """Outside brackets, a line may be broken only after a backslash."""
        pieces, open_brackets = [], 0
        for character in text:
            open_brackets += (character in "([") - (character in ")]")
            if character == "¶" and not open_brackets:
                character = " \\\n        " if self.chance(0.05) else " "
            pieces.append(character)
        return "".join(pieces)

    def declared(self, array):
        value = self.filled(array.element, array.shape)
        if self.chance(0.2):
            row = self.filled(array.element, array.shape[1:])
            value = f"[{row} for _ in range({array.shape[0]})]"
        return f"{array.name} = {value}"

    def quoted(self, text):
        return f'"{text}"'

    def joint(self, before, after):
        last_line = before.rsplit("\n", 1)[-1]
        return (
            "\n" if last_line.startswith((" ", "el", *HEADS)) or after.startswith(HEADS) else "; "
        )

    def own_number(self, size):
        name, (length,) = self.arrays[0].name, self.arrays[0].shape
        from_end = self.subscripted(name, [f"-{self.between(1, length)}⟦ + {length}⟧"], READ)
        forms = [
            from_end,
            f"({self.number(size)} if {self.condition(0)}¶else {self.number(size)})",
            f"sum({self.subscripted(name, ['c'], READ)}¶for c in range(2))",
            f"({self.numbers[0]} := {self.literal('int')})",
        ]
        return self.choice(forms)

    def printed(self, value, element):
        return self.choice([f"print({value})", f'print({value},¶end=" ")'])

    def compound(self, target):
        return f"{target} {self.choice('+-^')}= ({self.number()}) % 10"

    def own_simple(self):
        targets = [self.cell("int", WRITE) for _ in range(2)]
        forms = [
            f"{', '.join(targets)} = {self.cell('int', READ)},¶{self.cell('int', READ)}",
            f"{' = '.join(targets)} = {self.value('int')}",
            f"{self.arrays[0].name}.{self.choice(['sort', 'reverse'])}()",
            "pass" if self.is_in_method else f"row.append({self.value('int')})",
        ]
        return self.choice(forms)

    def body(self, *counters, start=()):
        if self.chance(0.2):
            with self.inside(*counters):
                return " " + "; ".join([*start, self.simple()])
        return "\n" + indented(self.lines([*start, *self.statements(*counters)]))

    def otherwise(self, share):
        return f"\nelse:{self.body()}" if self.chance(share) else ""

    def for_head(self, counter, low, high):
        return f"for {counter} in range({low},¶{high + 1}):"

    def for_loop(self):
        i = f"i{self.depth}"
        down = f"for {i} in range({self.wrapped(self.number(1), 4)}, -1, -1):"
        head = self.choice([self.for_head(i, 0, self.between(0, 3)), down])
        return head + self.body(i) + self.otherwise(0.15)

    def for_each(self):
        i, item, name = f"i{self.depth}", f"e{self.depth}", self.arrays[0].name
        if self.chance(0.3):
            return f"for {i}, {item} in enumerate({name}):{self.body(i, item)}"
        if self.is_in_method or self.chance(0.5):
            return f"for {item} in {name}:{self.body(item)}"
        with self.inside(i, item):
            return f"for line in grid:\n    for {i}, {item} in enumerate(line): {self.simple()}"

    def while_loop(self):
        w = f"w{self.depth}"
        body = self.body(w, start=[f"{w} += 1"])
        return f"{w} = 0\nwhile {w} < 3 and¶({self.condition()}):{body}{self.otherwise(0.15)}"

    def do_loop(self):
        w = f"w{self.depth}"
        statements = [f"{w} += 1", f"if {w} > 3: break", *self.statements(w)]
        return f"{w} = 0\nwhile True:\n{indented(self.lines(statements))}"

    def branch(self):
        second = f"\nelif {self.condition()}:{self.body()}" if self.chance(0.3) else ""
        return f"if {self.condition()}:{self.body()}{second}{self.otherwise(0.5)}"

    def dangling_else(self):
        inner = f"if {self.condition()}: {self.simple()}"
        return f"if {self.condition()}:\n    {inner}\nelse: {self.simple()}"

    def switch(self):
        cases = "\n".join(f"case {label}:{self.body()}" for label in ("0", "1 | 2", "_"))
        return f"match {self.wrapped(self.number(), 4)}:\n{indented(cases)}"
