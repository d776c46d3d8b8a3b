import math
from dataclasses import dataclass

from gen.core.answer import Answer, Question, Table, texts
from gen.core.numbers import before_rounding, in_full, simplest
from gen.core.words import listed
from gen.kinds.sin import java, rules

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
        statements = Table.of_text("In Java", java.statements(wave))
        return [statements, Table("The debugging trace", header, trace)]

    def asked_columns(self) -> list[int]:
        last = self.canvas.wave.width - 1
        return sorted({round(share * last) for share in _ASKED_AT})

    def question(self) -> Question:
        wave, columns = self.canvas.wave, self.asked_columns()
        phase = f" + {in_full(wave.phase)}π / 180" if wave.phase else ""
        x = f"{in_full(2 * wave.cycles)}π × col / {wave.width - 1}{phase}"
        y = f"{in_full(wave.amplitude * (1 if wave.flipped else -1))} × sin({x})"
        steps = [
            f"column {col}: y = {before_rounding(wave.y(col))}, row {self.rows[col]}"
            for col in columns
        ]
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
    plotted = Plotted(facts, summary, canvas, rows, outside)
    plotted.warnings += java.cast_warnings(wave, rows)
    plotted.warnings += java.last_bit_warnings(wave, rows, plotted.asked_columns())
    return plotted


def _decimals(value: float) -> str:
    return f"{value:z.4f}"
