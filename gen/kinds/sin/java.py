"""The Java that the report prints, and the columns where its rows are not gen's."""

import math
from dataclasses import replace

from gen.core.faults import Message
from gen.core.numbers import in_full
from gen.core.words import counted, listed
from gen.kinds.sin.answer import SineAnswer, SineProblem, solve
from gen.kinds.sin.rules import RULES, Wave

_MOST_NAMED = 6
_NEAR = 1e-4
"""Even at the largest amplitude and angle, the last bits move y by far less than this."""


def warnings(answer: SineAnswer) -> list[Message]:
    return _cast_warnings(answer) + _last_bit_warnings(answer)


def statements(answer: SineAnswer) -> str:
    wave = answer.problem.wave
    cycles = f" * {in_full(wave.cycles)}" if wave.cycles != 1 else ""
    phase = f" + Math.toRadians({in_full(wave.phase)})" if wave.phase else ""
    row = {
        "nearest": f"{wave.offset} + (int) Math.round(y)",
        "truncate": f"{wave.offset} + (int) y",
        "floor": f"(int) ({wave.offset} + y)",
    }[wave.rounding]
    if wave.rounding == "floor" and min(answer.rows) < 0:  # below 0, a cast no longer rounds down
        row = f"(int) Math.floor({wave.offset} + y)"
    return (
        f"double x = 2 * Math.PI{cycles} * col / {wave.width - 1}{phase};\n"
        f"double y = {in_full(wave.amplitude * (1 if wave.flipped else -1))} * Math.sin(x);\n"
        f"int row = {row};"
    )


def differences(answer: SineAnswer) -> dict[int, set[int]]:
    """For each column where some JVM leaves gen's row, every row that `statements` can give."""
    wave, rows = answer.problem.wave, answer.rows
    amplitude = wave.amplitude * (1 if wave.flipped else -1)
    has_floor = min(rows) < 0
    found = {}
    for col, row in enumerate(rows):
        if abs(math.remainder(answer.ys[col], 0.5)) < _NEAR:  # rows change only at each half
            possible = {_row(wave, amplitude * sine, has_floor) for sine in _sines(wave, col)}
            if possible != {row}:
                found[col] = possible
    return found


def _cast_warnings(answer: SineAnswer) -> list[Message]:
    """Just above the canvas, the student's cast and the formula's floor part ways."""
    wave, outside = answer.problem.wave, answer.out_of_bounds
    if wave.rounding != "floor" or not outside or not -1 < wave.offset + answer.ys[outside[0]] < 0:
        return []
    text = (
        f"Column {outside[0]} is out of bounds by Math.floor; a bare (int) cast would cut its row "
        "to 0 and throw later, if at all. The report's Java uses Math.floor."
    )
    return [Message(text, key=("rounding",))]


def _last_bit_warnings(answer: SineAnswer) -> list[Message]:
    wave, rows, asked = answer.problem.wave, answer.rows, answer.problem.asked_columns()
    found = differences(answer)
    if not found:
        return []
    # Of many columns, name those that a worksheet asks, then those where every JVM differs.
    ranked = sorted(found, key=lambda col: (col not in asked, rows[col] in found[col]))
    clauses = []
    for col in sorted(ranked[:_MOST_NAMED]):
        verb = "may give" if rows[col] in found[col] else "gives"
        others = listed((_named(wave, row) for row in sorted(found[col] - {rows[col]})), "or")
        clauses.append(f"{verb} row {others} at column {col}, not {_named(wave, rows[col])}")
    if len(found) > _MOST_NAMED:
        clauses.append(f"and may differ in {counted(len(found) - _MOST_NAMED, 'more column')}")
    text = (
        f"The report's Java {'; '.join(clauses)}. The last bit of a double decides there. "
        f"Accept either row, or {_remedy(wave)}."
    )
    return [Message(text, key=("rounding",))]


def _sines(wave: Wave, col: int) -> set[float]:
    """What `Math.sin(x)` can be. Java promises it only to within one unit in the last place."""
    turned = 2 * math.pi * wave.cycles * col / (wave.width - 1)
    sines = set()
    for phase in (math.radians(wave.phase), wave.phase / 180 * math.pi):  # the second is Java 8's
        sine = math.sin(turned + phase)
        sines.add(sine)
        if sine not in (-1, 0, 1):  # on these, libraries agree
            sines |= {math.nextafter(sine, -1), math.nextafter(sine, 1)}
    return sines


def _row(wave: Wave, y: float, has_floor: bool) -> int:
    """The last of the statements, with nothing forgiven."""
    if wave.rounding == "nearest":  # not floor(y + 0.5): that sum rounds, and Math.round does not
        return wave.offset + math.floor(y) + (y >= math.floor(y) + 0.5)
    if wave.rounding == "truncate":
        return wave.offset + int(y)
    return math.floor(wave.offset + y) if has_floor else int(wave.offset + y)


def _named(wave: Wave, row: int) -> str:
    return str(row) if 0 <= row < wave.height else f"{row} (out of bounds)"


def _remedy(wave: Wave) -> str:
    for rounding in ("nearest", "truncate"):
        if not differences(solve(SineProblem(replace(wave, rounding=rounding)), RULES)):
            return f'set "rounding: {rounding}", where Java agrees'
    return "change the amplitude, width or phase"
