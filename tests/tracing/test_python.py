"""Python's recorder, beside the untouched code run by Python itself."""

from gen.tracing.program import Given
from tests.tracing.runs import Run


def test_a_negative_index_is_the_cells_own():
    code = """
        def above(r, c):
            return g[r - 1][c]

        g[0][0], g[1][1] = above(0, 1), above(1, 0)
        for row in g:
            for x in row:
                if x > 1: print(x)
    """
    run = Run("python", code, Given("g", "int", ((1, 2), (3, 4))))
    assert run.variables["g"] == [[4, 2], [3, 1]]
    assert run.touched("read") == [["g", 1, 1], ["g", 0, 0]]
    assert run.touched("write") == [["g", 0, 0], ["g", 1, 1]]
    assert run.printed == "4\n2\n3\n"
