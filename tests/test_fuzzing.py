import pytest

from tests.fuzzing import TARGETS, bugs


@pytest.mark.parametrize("target", TARGETS)
def test_mutated_input_gives_a_result_or_a_clear_error(target):
    assert [(seed, bug) for seed in range(400) for bug in bugs(target, seed)] == []
