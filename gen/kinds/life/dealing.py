"""Which random starts are worth dealing, and which count as the same."""

from collections.abc import Hashable

from gen.core import limits
from gen.kinds.life import rules
from gen.kinds.life.problem import LifeProblem, Soup


def _small_soup(problem: LifeProblem) -> Soup | None:
    """One that can be stepped by hand."""
    soup = problem.start
    if isinstance(soup, Soup) and max(soup.rows, soup.cols) <= limits.LIFE_NEIGHBORS_SIDE:
        return soup
    return None


def appearance(problem: LifeProblem) -> Hashable:
    """On a small grid, two seeds may well give the same cells."""
    soup = _small_soup(problem)
    return frozenset(soup.cells()) if soup else repr(problem.start)


def is_worth_asking(problem: LifeProblem) -> bool:
    """Near the density asked for, with a birth, a death and a survivor in the first step."""
    soup = _small_soup(problem)
    if soup is None:
        return True
    before, usual = soup.cells(), soup.rows * soup.cols / soup.one_in
    if abs(len(before) - usual) > max(1, usual / 10):
        return False
    after = rules.RULES.next_generation(before, problem.world, problem.rule)
    return all((after - before, before - after, before & after))
