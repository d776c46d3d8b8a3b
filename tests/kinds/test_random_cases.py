"""Each random case has the property asked for, by the kind's own checker."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gen.kinds.magic.rules import VERDICTS
from gen.kinds.registry import KINDS
from gen.kinds.tictactoe.random_cases import WANTS
from tests.support import answers, planned, refusal

seeds = st.integers(0, 2**40)
some = settings(max_examples=40)


def random_facts(kind, keys, more="", **edition):
    return KINDS[kind].facts_of(answers(f"kind: {kind}\nrandom: {{{keys}}}\n{more}", **edition)[0])


@pytest.mark.parametrize("want", WANTS)
@some
@given(st.integers(2, 9), seeds)
def test_boards(want, size, seed):
    facts = random_facts("tictactoe", f"size: {size}, want: {want}, seed: {seed}")
    directions = [line.split()[0] for line in facts["lines"]]
    assert len(facts["board"]) == size
    assert len(directions) > 1 if want == "several" else directions == [want] * (want != "none")
    assert facts["possible"] or (size, want) == (2, "several")
    assert "".join(facts["board"]).count(".") <= 2


@pytest.mark.parametrize("want", VERDICTS)
@some
@given(st.integers(3, 12) | st.sampled_from([15, 98, 99, 100]), seeds)
def test_squares(want, size, seed):
    facts = random_facts("magic", f"size: {size}, want: {want}, seed: {seed}")
    assert (facts["verdict"], len(facts["square"]), facts["repeated"]) == (want, size, [])
    assert bool(facts["missing"]) == (want == "equal sums")
    if want == "semi-magic":
        assert facts["diagonal_sums"].count(facts["constant"]) == 1


@pytest.mark.parametrize(
    ("size", "want"), [(1, v) for v in VERDICTS[:2]] + [(2, v) for v in VERDICTS[1:]]
)
def test_tiny_squares(size, want):
    assert random_facts("magic", f"size: {size}, want: {want}")["verdict"] == want


@pytest.mark.parametrize("want", ["hit", "miss"])
@some
@given(seeds, st.integers(18, 900), st.integers(-500, 500))
def test_shots(want, seed, velocity, x):
    facts = random_facts(
        "cannon", f"want: {want}, seed: {seed}", f"velocity: {velocity}\nlocation: [{x}, 3]"
    )
    assert (facts["hits"], facts["borderline"]) == ([want == "hit"], [])
    assert facts["aims"][0] > 0


@some
@given(seeds, st.integers(3, 600), st.sampled_from(["nearest", "truncate", "floor"]))
def test_sines(seed, height, rounding):
    facts = random_facts("sin", f"seed: {seed}", f"height: {height}\nrounding: {rounding}")
    assert facts["out_of_bounds"] is None
    assert facts["amplitude"] > 0


@some
@given(seeds, st.integers(1, 9), st.integers(-50, 50), st.integers(0, 9))
def test_arrays(seed, rows, low, spread):
    facts = random_facts(
        "array", f"seed: {seed}, rows: {rows}, cols: 3, min: {low}, max: {low + spread}"
    )
    assert facts["shape"] == [rows, 3]
    assert all(low <= value <= low + spread for row in facts["values"] for value in row)


@some
@given(seeds, st.integers(0, 3))
def test_universes_are_about_equally_full_and_have_something_to_find(seed, version):
    (found,) = answers("kind: life\nrandom: {one_in: 3}\nrows: 5\ncols: 6", seed, version)
    step = found.first_step
    assert 9 <= len(step.before) <= 11
    assert all((step.after - step.before, step.before - step.after, step.before & step.after))


@pytest.mark.parametrize(
    ("kind", "keys", "versions"),
    [
        *[("magic", "want: magic", 8), ("magic", "size: 4, want: magic", 40)],
        *[("tictactoe", "want: antidiagonal", 30), ("tictactoe", "want: several", 15)],
        *[("cannon", "", 9), ("sin", "", 9), ("array", "", 9), ("life", "", 9)],
    ],
)
def test_versions_differ_from_each_other_and_from_the_posted_report(kind, keys, versions):
    text = f"kind: {kind}\nrandom: {{{keys}}}"
    assert len({repr(planned(text, 0, v)[0].problem) for v in range(versions)}) == versions


def test_count_numbers_its_scenarios_and_they_differ():
    scenarios = planned("kind: magic\nrandom: {want: magic, seed: 1}\ncount: 8")
    assert [scenario.id for scenario in scenarios] == [f"a/{k}" for k in range(1, 9)]
    assert len({scenario.problem for scenario in scenarios}) == 8


@pytest.mark.parametrize("kind", ["tictactoe", "magic", "cannon", "life", "array", "sin"])
def test_the_reported_seed_pins_the_case_in_every_version(kind):
    (scenario,) = planned(f"kind: {kind}\nrandom: {{}}", seed=5, version=2)
    keys = scenario.problem.provenance[0].removeprefix("Random: ").rstrip(".")
    keys = keys.replace("seed ", "seed: ").replace("want ", "want: ")
    for version in (0, 3):
        assert (
            planned(f"kind: {kind}\nrandom: {{{keys}}}", 9, version)[0].problem == scenario.problem
        )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kind: magic\nrandom: {size: 2, want: magic}", "No 2 x 2 square"),
        ("kind: magic\nrandom: {size: 1, want: [magic, not magic]}", "No 1 x 1 square"),
        ("kind: cannon\nvelocity: 3\nrandom: {}", "Raise velocity"),
        ("kind: array\nrandom: {min: 5, max: 1}", "above max"),
        ("kind: sin\nheight: 2\nrandom: {}", "Raise height"),
        ("- {kind: sin, random: {}}", "needs an id or a title"),
    ],
)
def test_what_cannot_be_had_is_an_error(text, expected):
    assert expected in refusal(text)


def test_tiny_universes_differ_in_their_cells_and_not_just_their_seeds():
    found = answers("kind: life\nrandom: {}\nrows: 3\ncols: 3\ncount: 40")
    assert len({tuple(each.start) for each in found}) == 40
