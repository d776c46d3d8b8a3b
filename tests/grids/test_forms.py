"""Write a random grid in every form and encoding, and read it back."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import checked, facts


def joined(separator, before="", after=""):
    return lambda grid: "\n".join(before + separator.join(row) + after for row in grid)


def boxed(bar, rule):
    def write(grid):
        rows = [bar + bar.join(f" {cell or ' '} " for cell in row) + bar for row in grid]
        line = rule[0] + rule[0].join([rule[1] * 3] * len(grid[0])) + rule[0]
        return "\n".join([line, *(part for row in rows for part in (row, line))])

    return write


def markdown(grid):
    first, *rest = ("| " + " | ".join(row) + " |" for row in grid)
    return "\n".join([first, "|" + ":-:|" * len(grid[0]), *rest])


def literal(cell):
    return cell if cell.lstrip("-").replace(".", "").isdigit() else f"'{cell or ' '}'"


def java(grid):
    rows = ",\n  ".join("{" + ", ".join(map(literal, row)) + "}" for row in grid)
    return f"// the grid\nfinal var[][] a = new var[][] {{\n  {rows}, // last\n}};"


def assignments(grid):
    return "\n".join(
        " ".join(f"a[{r}][{c}] = {literal(cell)};" for c, cell in enumerate(row))
        for r, row in enumerate(grid)
    )


BLANKS_SHOW = {
    "csv": joined(","),
    "csv quoted": joined('","', '"', '"'),
    "semicolons": lambda grid: "sep=;\n" + joined(";")(grid),
    "tsv": joined("\t"),
    "box": boxed("|", "+-"),
    "unicode box": boxed("│", "┼─"),
    "markdown": markdown,
    "java": java,
    "python": lambda grid: "grid = " + repr(grid),
    "tuples": lambda grid: repr(tuple(map(tuple, grid))),
    "json": lambda grid: json.dumps(grid, indent=2),
    "assignments": assignments,
}
FORMS = BLANKS_SHOW | {
    "spaced": joined(" "),
    "indented": joined("   ", before="    ", after=" "),
    "indented by a tab": joined(" ", before="\t"),
    "comma and space": joined(", "),
    "non-breaking": joined("\u00a0"),
    "titled": lambda grid: "Übung für Montag\n\n" + joined(" ")(grid),
    "titled csv": lambda grid: "Week 9,,\n" + joined(",")(grid),
    "printed lists": joined(", ", "[", "]"),
    "matlab": lambda grid: "[" + "; ".join(" ".join(row) for row in grid) + "]",
}
SQUARE_FORMS = FORMS | {
    "flat": lambda grid: " ".join(cell for row in grid for cell in row),
    "flat with commas": lambda grid: ",".join(cell for row in grid for cell in row),
    "double spaced": lambda grid: "\n\n".join(" ".join(row) for row in grid),
    "after its size": lambda grid: f"{len(grid)}\n{joined(' ')(grid)}\n-1",
    "trailing cells": lambda grid: joined(",", after=",")(grid),
    "starting at B2": lambda grid: (
        joined(",", before=",")([[""] * len(grid), *grid])
        if grid[0][0][-1].isdigit()
        else joined(",", before=",")(grid)
    ),
}

saving = st.tuples(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\n", "\n\n"]),
)


def saved(text, how):
    encoding, line_end, tail = how
    text = (text + tail).replace("\n", line_end)
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode()


def grids(cells, square):
    sides = st.tuples(st.integers(2, 6), st.integers(2, 6))
    return sides.flatmap(
        lambda size: st.lists(
            st.lists(cells, min_size=size[0 if square else 1], max_size=size[0 if square else 1]),
            min_size=size[0],
            max_size=size[0],
        )
    )


def texts(grid):
    return [[str(cell) for cell in row] for row in grid]


quick = settings(max_examples=20)


@pytest.mark.parametrize("form", SQUARE_FORMS)
@quick
@given(grids(st.integers(-20, 999), square=True), saving)
def test_squares(form, grid, how):
    assert facts({"a.txt": saved(SQUARE_FORMS[form](texts(grid)), how)}, "magic")["square"] == grid


@pytest.mark.parametrize("form", SQUARE_FORMS)
@quick
@given(grids(st.sampled_from("XO."), square=True), st.sampled_from("._-?b"), st.booleans(), saving)
def test_boards(form, grid, empty, lower, how):
    typed = [[empty if c == "." else c.lower() if lower else c for c in row] for row in grid]
    board = facts({"a.txt": saved(SQUARE_FORMS[form](typed), how)}, "tictactoe")["board"]
    assert board == ["".join(row) for row in grid]


@pytest.mark.parametrize("form", BLANKS_SHOW)
@quick
@given(grids(st.sampled_from(["X", "O", ""]), square=True), saving)
def test_boards_with_blank_cells(form, grid, how):
    board = facts({"a.txt": saved(BLANKS_SHOW[form](grid), how)}, "tictactoe")["board"]
    assert board == ["".join(cell or "." for cell in row) for row in grid]


@pytest.mark.parametrize("form", [*FORMS, "packed"])
@quick
@given(
    grids(st.booleans(), square=False), st.sampled_from("OoXx*#1"), st.sampled_from(".-_0"), saving
)
def test_universes(form, grid, live, dead, how):
    grid[-1][-1] = False  # without a dead symbol, spaces would be cells
    typed = [[live if alive else dead for alive in row] for row in grid]
    start = facts({"a.txt": saved(FORMS.get(form, joined(""))(typed), how)}, "life")["start"]
    assert start == ["".join(".O"[alive] for alive in row) for row in grid]


@pytest.mark.parametrize("form", FORMS)
@quick
@given(grids(st.decimals(-99, 99, places=2), square=False), st.integers(0, 5), saving)
def test_ragged_decimal_arrays(form, grid, cut, how):
    grid[-1] = grid[-1][: cut + 1]
    assert facts({"a.txt": saved(FORMS[form](texts(grid)), how)}, "array")["values"] == grid


@quick
@given(grids(st.integers(-999, 999), square=False), st.sampled_from([str, repr]), st.booleans())
def test_what_numpy_prints(grid, printed, as_floats):
    array = np.array(grid, float if as_floats else int)
    assert facts({"a.txt": printed(array)}, "array")["values"] == grid


def test_numpy_wraps_long_rows():
    array = np.arange(900).reshape(30, 30)
    assert facts({"a.txt": str(array)}, "magic")["square"] == array.tolist()


@pytest.mark.parametrize("form", ["spaced", "csv", "box", "java", "titled", "printed lists"])
@quick
@given(st.lists(grids(st.integers(1, 99), square=True), min_size=2, max_size=4))
def test_several_squares_in_a_file(form, squares):
    text = "\n\n".join(FORMS[form](texts(square)) for square in squares)
    results = checked({"a.txt": text}, "magic")
    assert [result.outcome.facts.get("square") for result in results] == squares
    assert [result.id for result in results] == [f"a/{k + 1}" for k in range(len(squares))]
