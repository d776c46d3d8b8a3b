"""The expressions that the three languages share.

Each program has a twin, which also prints the last index of each cell that it reads or writes.
Text between ⟦ and ⟧ is in the twin only. A ¶ is a place where a line may be broken.
"""

import random
from typing import NamedTuple

READ, WRITE, BOTH = 1, 2, 3


class Array(NamedTuple):
    name: str
    element: str
    shape: tuple[int, ...]
    first: int = 0


class Expressions:
    """The variables in scope, and expressions of them whose indices are in range."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.choice, self.between = self.random.choice, self.random.randint
        self.a = self.new_array("a", "int", 1, shortest=3)
        self.arrays = [self.a, self.new_array("grid", "int", 2), self.new_array("cube", "int", 3)]
        for element in ("char", "bool", "real", "text"):
            self.arrays.append(self.new_array(f"{element}s", element, self.between(1, 2)))
        self.ragged = [self.between(1, 4) for _ in range(3)]
        self.numbers, self.counters = ["x", "y", "z"], []
        self.outermost = [*self.numbers, "k", "rag", "row", *(array.name for array in self.arrays)]
        self.is_in_method = False

    def chance(self, share):
        return self.random.random() < share

    def first_index(self):
        return 0

    def new_array(self, name, element, dimensions, shortest=2):
        shape = tuple(self.between(shortest, 6 - dimensions) for _ in range(dimensions))
        return Array(name, element, shape, self.first_index())

    def literal(self, element):
        match element:
            case "int":
                return str(self.between(0, 9))
            case "real":
                return str(self.between(0, 40) / 4)
            case "bool":
                return self.choice(self.TRUTHS)
            case "char":
                return f"'{self.choice('abcXYZ')}'"
        return self.quoted(self.choice(["ox", "hen", "Cat", "newt"]))

    def filled(self, element, shape):
        if not shape:
            return self.literal(element)
        return self.LIST.format(", ".join(self.filled(element, shape[1:]) for _ in range(shape[0])))

    def small(self):
        """It has no side effect, and reads no cell."""
        return self.choice([self.literal("int"), *self.numbers, *self.counters * 3])

    def number(self, size=2):
        if size <= 0:
            return self.small()
        size -= 1
        forms = [
            self.small,
            *[lambda: self.cell("int", READ, size)] * 4,
            lambda: f"({self.number(size)} {self.choice('+-')}¶{self.number(size)})",
            lambda: f"{self.number(size)} * {self.between(2, 3)}",
            lambda: f"({self.number(size)} {self.DIV}¶{self.between(2, 4)})",
            lambda: self.effect(size),
            lambda: self.own_number(size),
        ]
        return self.choice(forms)()

    def effect(self, size):
        return self.choice([f"say({self.number(size)})", "step()"])

    def index(self, length, first=0, size=1):
        if self.chance(0.3):
            return str(first + self.random.randrange(length))
        return self.wrapped(self.number(size), length) + (f" + ({first})" if first else "")

    def wrapped(self, number, length):
        return f"{self.ABS}({number}) {self.MOD} {length}"

    def subscripted(self, name, indices, how):
        *rows, last = indices
        return name + "".join(f"[{index}]" for index in [*rows, f"⟦seen({how}, ⟧{last}⟦)⟧"])

    def cell(self, element, how, size=1):
        if element == "int" and not self.is_in_method and self.chance(0.25):
            row = self.choice(["row", f"rag[{self.wrapped(self.small(), 3)}]"])
            index = self.wrapped(self.number(size), self.LENGTH.format(row))
            return self.subscripted(row, [index], how)
        array = self.choice([array for array in self.arrays if array.element == element])
        indices = [self.index(length, array.first, size) for length in array.shape]
        return self.subscripted(array.name, indices, how)

    def element(self):
        return self.choice(self.arrays).element

    def value(self, element):
        """Never large: Pascal's integers have 16 bits, and a recording shortens long values."""
        if element == "int":
            return f"({self.number()}) {self.MOD} 50"
        if element == "bool":
            return self.condition()
        if element == "real" and self.chance(0.5):
            return f"{self.small()} / 4.0 +¶{self.literal('real')}"
        if element == "text" and self.chance(0.5):
            return f"{self.literal('text')} +¶{self.cell('char', READ)}"
        return self.cell(element, READ) if self.chance(0.6) else self.literal(element)

    def condition(self, size=1):
        roll = self.random.random()
        if roll < 0.2 and size:
            joint = self.choice([self.AND, self.OR])
            return f"({self.condition(0)}) {joint}¶({self.condition(0)})"
        if roll < 0.4:
            return self.guarded_read()
        if roll < 0.5 and not self.is_in_method:
            return self.choice(["", self.NOT]) + self.cell("bool", READ)
        return f"{self.number()} {self.choice(['<', '>', '>=', self.UNEQUAL])} {self.number(1)}"

    def guarded_read(self):
        array, at = self.arrays[0], self.choice(self.numbers + self.counters)
        low, high = array.first, array.first + array.shape[0]
        test = f"({self.subscripted(array.name, [at], READ)} > 3)"
        if self.chance(0.5):
            return f"({at} >= {low}) {self.AND} ({at} < {high}) {self.AND}¶{test}"
        return f"({at} < {low}) {self.OR} ({at} >= {high}) {self.OR}¶{test}"
