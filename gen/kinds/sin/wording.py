import math

from gen.core.numbers import before_rounding, in_full
from gen.core.tables import Question, Table, texts
from gen.core.words import listed
from gen.kinds.sin import java
from gen.kinds.sin.answer import SineAnswer

_ROUNDING = {
    "nearest": "rounded to the nearest whole number, halves up",
    "truncate": "cut toward zero",
    "floor": "rounded down",
}


def summary(answer: SineAnswer) -> str:
    size = f"{answer.problem.wave.width} × {answer.problem.wave.height} canvas"
    if not answer.out_of_bounds:
        rows = answer.rows
        return f"The curve stays on the {size}, between rows {min(rows)} and {max(rows)}."
    col, row = answer.out_of_bounds
    return (
        f"The curve leaves the {size} at column {col}, where a[{col}][{row}] "
        "would throw ArrayIndexOutOfBoundsException."
    )


def conventions(answer: SineAnswer) -> list[str]:
    wave = answer.problem.wave
    return [
        f"The pixels are a[col][row], {wave.width} columns by {wave.height} rows, row 0 on top.",
        f"Columns 0 to {wave.width - 1} span the whole curve, so the divisor is {wave.width - 1}.",
        f"y is {_ROUNDING[wave.rounding]}; within 1e-9 of a whole number, it is that number.",
        "Rows grow downwards, so the sine comes out upside down."
        if wave.flipped
        else "The sine is negated, so that it comes out upright.",
    ]


def tables(answer: SineAnswer) -> list[Table]:
    header, trace = ["col", "x", "sin x", "row"], []
    for col, (x, row) in enumerate(zip(answer.xs, answer.rows)):
        trace.append(texts([col, f"{x:z.4f}", f"{math.sin(x):z.4f}", row]))
        if answer.out_of_bounds:
            trace[-1].append("" if 0 <= row < answer.problem.wave.height else "out of bounds")
    header += ["Note"] if answer.out_of_bounds else []
    statements = Table.of_text("In Java", java.statements(answer))
    return [statements, Table("The debugging trace", header, trace)]


def question(answer: SineAnswer) -> Question:
    wave, columns = answer.problem.wave, answer.problem.asked_columns()
    phase = f" + {in_full(wave.phase)}π / 180" if wave.phase else ""
    x = f"{in_full(2 * wave.cycles)}π × col / {wave.width - 1}{phase}"
    y = f"{in_full(wave.amplitude * (1 if wave.flipped else -1))} × sin({x})"
    steps = [
        f"column {c}: y = {before_rounding(answer.ys[c])}, row {answer.rows[c]}" for c in columns
    ]
    return Question(
        f"In which row does the curve lie in columns {listed(columns)}? Mark those pixels.",
        [
            f"row = {wave.offset} + y, where y = {y}, {_ROUNDING[wave.rounding]}.",
            "The angle is in radians. Row 0 is on top, and rows grow downwards.",
        ],
        [],
        {f"Row in column {col}": answer.rows[col] for col in columns},
        "In " + "; in ".join(steps) + ".",
    )
