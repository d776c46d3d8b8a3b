"""Random Java."""

from tests.tracing.generated.expressions import BOTH, READ
from tests.tracing.generated.writer import Writer, indented

TYPES = {"int": "int", "char": "char", "bool": "boolean", "real": "double", "text": "String"}
PROGRAM = """\
import java.util.Arrays;

public class {name}⟦Twin⟧ {{
    static int k = 0;
⟦    static int seen(int how, int i) {{ System.out.print("<" + how + ":" + i + ">"); return i; }}⟧
    static int say(int n) {{ System.out.print("(" + n + ")"); return n; }}
    static int step() {{ return ++k; }}
    static int pick(int[] v, int i) {{
        return {item};
    }}
    static int total(int[] v, int i) {{
        if (i == v.length) return 0;
        return {item} +¶total(v, i + 1);
    }}
    static int find(int[] v, int n) {{
        for (int i = 0; i < v.length; i++)
            if ({item} > n) return i;
        return -1;
    }}
    static void work(int[] v, int n) {{
{work}
    }}

    public static void main(String[] args) {{
{main}
    }}
}}
"""


class Java(Writer):
    TRUTHS, LIST, LENGTH, ABS = ("true", "false"), "{{{}}}", "{}.length", "Math.abs"
    DIV, MOD, AND, OR, NOT, UNEQUAL = "/", "%", "&&", "||", "!", "!="
    ASSIGN, STATEMENT, IF, RETURN = "{} =¶{};", "{};", "if ({}) {}", "return"
    COMMENTS = (" // a[0] = 1; }", " /* x++; { */", "\n/* if (x > 0)\n   é */")

    def program(self):
        rows = ", ".join(self.filled("int", [length]) for length in self.ragged)
        main = ["int x = 1, y = 2, zero = 0;", "int z;", "z = 3;", *map(self.declared, self.arrays)]
        main += [f"int[][] rag = {{{rows}}};", "int[] row = rag[1];", *self.main_body()]
        main += map(self.shown, self.outermost)
        return PROGRAM.format(
            name=self.name,
            item=self.subscripted("v", ["i"], READ),
            work=indented(indented(self.lines(self.method_body()))),
            main=indented(indented(self.lines(main))),
        )

    def declared(self, array):
        element, value = TYPES[array.element], self.filled(array.element, array.shape)
        if array.element in ("int", "bool", "real") and self.chance(0.2):
            value = f"new {element}" + "".join(f"[{length}]" for length in array.shape)
        return f"{element}{'[]' * len(array.shape)} {array.name} =¶{value};"

    def shown(self, name):
        return f'System.out.print("\\n@{name} " + Arrays.deepToString(new Object[] {{{name}}}));'

    def quoted(self, text):
        return f'"{text}"'

    def own_number(self, size):
        variable = self.choice([*self.numbers, "k"])
        ternary = f"({self.condition(0)} ?¶{self.number(size)} :¶{self.number(size)})"
        return self.choice([ternary, f"{variable}++", f"--{variable}"])

    def printed(self, value, element):
        return "System.out." + self.choice([f"println({value});", f'print({value} +¶" ");'])

    def compound(self, target):
        return f"{target} {self.choice('+-*^')}=¶{self.number()};"

    def own_simple(self):
        element = self.element()
        cell = self.cell(element, BOTH)
        forms = {
            "int": [
                f"{cell}++;",
                f"--{cell};",
                f"{self.numbers[0]} = {cell}--;",
                f"{cell} *= 1.5;",
            ],
            "char": [f"{cell} ^= 32;"],
            "bool": [f"{cell} ^= true;", f"{cell} |= {self.condition()};"],
            "real": [f"{cell} += 0.1;", f"{cell} /= 3;", f"{cell}++;"],
            "text": [f"{cell} += {self.between(0, 9)};"],
        }
        return self.choice(forms[element])

    def block(self, statements):
        return f"{{\n{indented(self.lines(statements))}\n}}"

    def body(self, *counters):
        if self.chance(0.5):
            return " " + self.block(self.statements(*counters))
        with self.inside(*counters):
            statement = self.statement()
        return self.choice([f" {statement}", f"\n{indented(statement)}"])

    def for_head(self, counter, low, high):
        return f"for (int {counter} = {low};¶{counter} <= {high};¶{counter}++)"

    def for_loop(self):
        i, j = f"i{self.depth}", f"j{self.depth}"
        heads = [
            self.for_head(i, 0, self.between(0, 3)),
            f"for (int {i} = {self.wrapped(self.number(1), 4)}; {i} >= 0; --{i})",
            f"for (int {i} = 0, {j} = 5; {i} < {j}; {i}++, {j}--)",
        ]
        return self.choice(heads) + self.body(i)

    def for_each(self):
        item, line = f"e{self.depth}", f"line{self.depth}"
        if self.is_in_method or self.chance(0.6):
            return f"for (int {item} : {self.arrays[0].name})" + self.body(item)
        with self.inside(line + ".length", item):
            return f"for (int[] {line} : rag) for (int {item} : {line})\n    {self.simple()}"

    def while_loop(self):
        w = f"w{self.depth}"
        loop = f"while ({w}++ < 3 &&¶({self.condition()})){self.body(w)}"
        return self.block([f"int {w} = 0;", loop])

    def do_loop(self):
        w = f"w{self.depth}"
        return self.block([f"int {w} = 0;", f"do{self.body(w)}¶while (++{w} < 3);"])

    def branch(self):
        return f"if ({self.condition()}){self.body()}" + self.choice(["", f"\nelse{self.body()}"])

    def dangling_else(self):
        inner = f"if ({self.condition()}) {self.simple()}"
        return f"if ({self.condition()})\n    {inner}\nelse {self.simple()}"

    def switch(self):
        cases = []
        for label in ("case 0:", "case 1: case 2:", "default:"):
            statements = self.statements() + ["break;"] * self.between(0, 1)
            cases.append(f"{label}\n{indented(self.lines(statements))}")
        return f"switch ({self.wrapped(self.number(), 4)}) {self.block(cases)}"
