"""Wrong beside right, the first difference in words, and the line of code with its mend."""

from dataclasses import dataclass
from typing import Any

from gen.contract.catalogue import AnyCatalogue, Attempt, Mistake
from gen.core.language import Language
from gen.draw.drawing import Drawing, single
from gen.draw.page import Style


@dataclass(frozen=True)
class Comparison:
    catalogue: AnyCatalogue
    problem: Any
    wrong: Attempt[Any]
    right: Attempt[Any]
    mistake: Mistake[Any] | None = None
    """Without one, no code is shown."""
    wrong_title: str = "Wrong"
    thrown: str = ""
    """What to say of a wrong attempt that gives nothing, if not that an index is out of range."""


def outcome(catalogue: AnyCatalogue, problem: Any, attempt: Attempt[Any]) -> str:
    if attempt.gives is not None:
        return catalogue.brief(problem, attempt.gives)
    is_python = problem.language is Language.PYTHON
    return f"Throws {'IndexError' if is_python else 'ArrayIndexOutOfBoundsException'}"


def comparison(shown: Comparison, style: Style) -> Drawing:
    scene = shown.catalogue.picture(shown.problem, shown.wrong, shown.right, style)
    return single(scene, shown.catalogue.difference(shown.problem, shown.wrong, shown.right))
