"""Random Pascal.

The order of operands is the compiler's choice, so a statement or test has at most one call with a
side effect, and nothing else in it reads what that call changes.
"""

from tests.tracing.generated.expressions import READ, WRITE, Array
from tests.tracing.generated.writer import Writer, indented

TYPES = {"int": "integer", "char": "char", "bool": "boolean", "real": "real", "text": "string"}
COUNTERS = "i0, i1, i2, e0, e1, e2, w0, w1, w2: integer;"
PROGRAM = """\
{mode}program {name};
type
    Numbers = array[{first}..{last}] of integer;
var
    x, y, z, k, zero: integer;
    {counters}
{arrays}
    rag: array of array of integer;
    row: array of integer;
⟦function seen(how, i: integer): integer; begin write('<', how, ':', i, '>'); seen := i end;⟧
function say(n: integer): integer; begin write('(', n, ')'); say := n end;
function step: integer; begin k := k + 1; step := k end;
function pick(v: Numbers; i: integer): integer;
begin
    pick := {item}
end;
function total(const v: Numbers; i: integer): integer;
begin
    if i > High(v) then total := 0
    else total := {item} +¶total(v, i + 1)
end;
function find(var v: Numbers; n: integer): integer;
var i: integer;
begin
    for i := Low(v) to High(v) do
        if {item} > n then exit(i);
    find := -1;
end;
procedure work({parameter}; n: integer);
var {counters}
{work};

{main}.
"""


class Pascal(Writer):
    TRUTHS, LIST, LENGTH, ABS = ("true", "false"), "({})", "Length({})", "Abs"
    DIV, MOD, AND, OR, NOT, UNEQUAL = "div", "mod", "and", "or", "not ", "<>"
    ASSIGN, STATEMENT, IF, RETURN = "{} :=¶{}", "{}", "if {} then {}", "exit"
    COMMENTS = (" // a[1] := 1; end", " { begin x := 0; }", "\n(* if x > 0\n   then *)")
    has_effect = False

    def program(self):
        main = ["x := 1", "y := 2", "z := 3", "k := 0", "zero := 0", "SetLength(rag, 3)"]
        for at, length in enumerate(self.ragged):
            cell = self.subscripted("rag", [at, "i0"], WRITE)
            main += [f"SetLength(rag[{at}], {length})"]
            main += [f"{self.for_head('i0', 0, length - 1)} {cell} := i0 + {self.literal('int')}"]
        main += ["row := rag[1]", *self.main_body(), *map(self.shown, self.outermost)]
        parameters = ["var v: Numbers", "v: Numbers"]
        parameters += ["var v: array of integer"] * 2 if self.a.first == 0 else []
        return PROGRAM.format(
            mode=self.choice(["", "", "{$mode objfpc}\n"]),
            name=self.name,
            first=self.a.first,
            last=self.a.first + self.a.shape[0] - 1,
            counters=COUNTERS,
            arrays=indented("\n".join(map(self.declared, self.arrays))),
            item=self.subscripted("v", ["i"], READ),
            parameter=self.choice(parameters),
            work=self.block(self.method_body()),
            main=self.block(main),
        )

    def first_index(self):
        return self.choice([1, 1, 1, 0, 0, -2, 5])

    def declared(self, array):
        ranges = [f"{array.first}..{array.first + length - 1}" for length in array.shape]
        joined = self.choice([", ", "] of array["]).join(ranges)
        kind = "Numbers" if array is self.a else f"array[{joined}] of {TYPES[array.element]}"
        return f"{array.name}: {kind} = {self.filled(array.element, array.shape)};"

    def shown(self, name):
        arrays = [*self.arrays, Array("rag", "int", (0, 0)), Array("row", "int", (0,))]
        array = next((array for array in arrays if array.name == name), Array(name, "int", ()))
        counters = [f"i{depth}" for depth in range(len(array.shape))]
        cell = self.subscripted(name, counters, READ) if counters else name
        text = f"write({cell}{':0:2' * (array.element == 'real')}, ' ')"
        for depth, counter in reversed(list(enumerate(counters))):
            row = name + "".join(f"[{outer}]" for outer in counters[:depth])
            loop = f"for {counter} := Low({row}) to High({row}) do {text}"
            text = f"begin write('['); {loop}; write(']') end"
        return f"writeln; write('@{name} ['); {text}; write(']')"

    def quoted(self, text):
        return f"'{text}'"

    def subscripted(self, name, indices, how):
        text = super().subscripted(name, indices, how)
        return text.replace("][", ", ") if self.chance(0.5) else text

    def effect(self, size):
        if self.has_effect:
            return self.small()
        self.has_effect = True
        return super().effect(size)

    def own_number(self, size):
        return f"Ord({self.condition(0)})"

    def simple(self):
        self.has_effect = False
        return super().simple()

    def test(self):
        self.has_effect = False
        return self.condition()

    def fault(self):
        self.has_effect = True
        return super().fault()

    def printed(self, value, element):
        value += ":0:2" if element == "real" else self.choice(["", ":4"])
        return self.choice([f"writeln({value})", f"Write({value},¶' ')"])

    def compound(self, target):
        return f"{self.choice(['Inc', 'dec'])}({target},¶({self.number()}) mod 10)"

    def own_simple(self):
        return f"writeln({self.number()}, ' ',¶{self.number()})"

    def lines(self, statements):
        *others, last = statements
        return super().lines([*(f"{other};" for other in others), last + self.choice(["", ";"])])

    def block(self, statements):
        return f"begin\n{indented(self.lines(statements))}\nend"

    def body(self, *counters):
        if self.chance(0.5):
            return self.choice(" \n") + self.block(self.statements(*counters))
        with self.inside(*counters):
            statement = self.statement()
        return self.choice([f" {statement}", f"\n{indented(statement)}"])

    def for_head(self, counter, low, high):
        return f"for {counter} := {low} to¶{high} do"

    def for_loop(self):
        i = f"i{self.depth}"
        down = f"for {i} := {self.wrapped(self.number(1), 4)} downto 0 do"
        return self.choice([self.for_head(i, 1, self.between(0, 4)), down]) + self.body(i)

    def for_each(self):
        item = f"e{self.depth}"
        return f"for {item} in {self.arrays[0].name} do{self.body(item)}"

    def while_loop(self):
        w = f"w{self.depth}"
        head = f"while ({w} < 3) and¶({self.test()}) do"
        return self.block([f"{w} := 0", f"{head} {self.block([f'Inc({w})', *self.statements(w)])}"])

    def do_loop(self):
        w = f"w{self.depth}"
        body = indented(self.lines([f"{w} := {w} + 1", *self.statements(w)]))
        return self.block([f"{w} := 0", f"repeat\n{body}\nuntil ({w} >= 3) or¶({self.test()})"])

    def branch(self):
        return f"if {self.test()} then{self.body()}" + self.choice(["", f"\nelse{self.body()}"])

    def dangling_else(self):
        inner = f"if {self.test()} then {self.simple()}"
        return f"if {self.test()} then\n    {inner}\nelse {self.simple()}"

    def switch(self):
        head = f"case {self.wrapped(self.number(), 6)} of"
        cases = [f"{label}:{self.body()};" for label in ("0", self.choice(["1, 2", "1..3"]))]
        cases += [f"else {self.lines(self.statements())}"] * self.between(0, 1)
        return "\n".join([head, *map(indented, cases), "end"])
