import math
from dataclasses import dataclass

from gen.core.answer import Answer, Question, Table, texts
from gen.core.faults import Remark
from gen.core.numbers import simplest, written
from gen.core.words import listed
from gen.kinds.sin import rules

Colour = tuple[int, int, int]

_ASKED_AT = (0.1, 0.35, 0.6, 0.8)
_ROUNDING = {
    "nearest": "rounded to the nearest whole number, halves up",
    "truncate": "cut toward zero",
    "floor": "rounded down",
}


@dataclass(frozen=True)
class Canvas:
    wave: rules.Wave
    connect: bool = False
    axis: bool = True
    background: Colour = (0, 0, 0)
    axis_colour: Colour = (255, 0, 0)
    curve_colour: Colour = (255, 255, 0)


@dataclass
class Plotted(Answer):
    canvas: Canvas
    rows: list[int]
    out_of_bounds: tuple[int, int] | None

    def conventions(self) -> list[str]:
        wave = self.canvas.wave
        return [
            f"The pixels are a[col][row], {wave.width} columns "
            f"by {wave.height} rows, row 0 on top.",
            f"Columns 0 to {wave.width - 1} span the whole curve, "
            f"so the divisor is {wave.width - 1}.",
            f"y is {_ROUNDING[wave.rounding]}; within 1e-9 of a whole number, it is that number.",
            "Rows grow downwards, so the sine comes out upside down."
            if wave.flipped
            else "The sine is negated, so that it comes out upright.",
        ]

    def tables(self) -> list[Table]:
        wave = self.canvas.wave
        trace = [
            texts([col, _decimals(wave.x(col)), _decimals(math.sin(wave.x(col))), row])
            + (["" if 0 <= row < wave.height else "out of bounds"] if self.out_of_bounds else [])
            for col, row in enumerate(self.rows)
        ]
        header = ["col", "x", "sin x", "row"] + (["Note"] if self.out_of_bounds else [])
        return [Table.of_text("In Java", java(wave)), Table("The debugging trace", header, trace)]

    def asked_columns(self) -> list[int]:
        last = self.canvas.wave.width - 1
        return sorted({round(share * last) for share in _ASKED_AT})

    def question(self) -> Question:
        wave, columns = self.canvas.wave, self.asked_columns()
        phase = f" + {written(wave.phase)}π / 180" if wave.phase else ""
        x = f"{written(2 * wave.cycles)}π × col / {wave.width - 1}{phase}"
        y = f"{written(wave.amplitude * (1 if wave.flipped else -1))} × sin({x})"
        steps = [f"column {col}: y = {wave.y(col):.2f}, row {self.rows[col]}" for col in columns]
        return Question(
            f"In which row does the curve lie in columns {listed(columns)}? Mark those pixels.",
            [
                f"row = {wave.offset} + y, where y = {y}, {_ROUNDING[wave.rounding]}.",
                "The angle is in radians. Row 0 is on top, and rows grow downwards.",
            ],
            [],
            "In " + "; in ".join(steps) + ".",
        )


def solve(canvas: Canvas) -> Plotted:
    wave = canvas.wave
    rows = wave.rows()
    outside = rules.first_out_of_bounds(rows, wave.height)
    facts = {
        "amplitude": simplest(wave.amplitude),
        "offset": wave.offset,
        "rows": rows,
        "out_of_bounds": list(outside) if outside else None,
    }
    size = f"{wave.width} × {wave.height} canvas"
    if outside:
        summary = (
            f"The curve leaves the {size} at column {outside[0]}, "
            f"where a[{outside[0]}][{outside[1]}] "
            "would throw ArrayIndexOutOfBoundsException."
        )
    else:
        summary = f"The curve stays on the {size}, between rows {min(rows)} and {max(rows)}."
    return Plotted(facts, summary, canvas, rows, outside, warnings=_java_differs(wave, rows))


def java(wave: rules.Wave) -> str:
    """The statements that give these rows."""
    cycles = f" * {written(wave.cycles)}" if wave.cycles != 1 else ""
    phase = f" + Math.toRadians({written(wave.phase)})" if wave.phase else ""
    row = {
        "nearest": f"{wave.offset} + (int) Math.round(y)",
        "truncate": f"{wave.offset} + (int) y",
        "floor": f"(int) ({wave.offset} + y)",
    }[wave.rounding]
    if wave.rounding == "floor" and min(wave.rows()) < 0:  # below 0, a cast no longer rounds down
        row = f"(int) Math.floor({wave.offset} + y)"
    return (
        f"double x = 2 * Math.PI{cycles} * col / {wave.width - 1}{phase};\n"
        f"double y = {written(wave.amplitude * (1 if wave.flipped else -1))} * Math.sin(x);\n"
        f"int row = {row};"
    )


def _java_differs(wave: rules.Wave, rows: list[int]) -> list[Remark]:
    """Just above the canvas, the student's cast and the formula's floor part ways."""
    outside = rules.first_out_of_bounds(rows, wave.height)
    if wave.rounding != "floor" or not outside or not -1 < wave.offset + wave.y(outside[0]) < 0:
        return []
    text = (
        f"Column {outside[0]} is out of bounds by Math.floor; a bare (int) cast would cut its row "
        "to 0 and throw later, if at all. The report gives the Java that matches."
    )
    return [Remark(text, key=("rounding",))]


def _decimals(value: float) -> str:
    return f"{value:z.4f}"
