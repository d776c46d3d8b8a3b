"""Find a case in which a mistake shows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from gen.contract.context import Context
from gen.contract.kind import AnyKind
from gen.core.faults import Fault, Unavailable


def problem_of(kind: AnyKind, keys: Mapping[str, Any]) -> Any:
    """Raises `Fault` or `ValidationError`."""
    checked = kind.keys.model_validate({**keys, "kind": kind.name})
    problem = checked.problems(Context())[0]
    if isinstance(problem, Fault):
        raise problem
    return replace(problem, language=checked.language)


def best_example(kind: AnyKind, names: Sequence[str], own: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of the first example that shows most of these mistakes, beside a scenario's own."""
    assert kind.catalogue
    catalogue = kind.catalogue
    mistakes = [mistake for mistake in catalogue.mistakes if mistake.name in names]

    def shown(example: Mapping[str, Any]) -> int:
        with suppress(Fault, ValidationError, Unavailable):
            problem = problem_of(kind, {**example, **own})
            right = catalogue.gives(problem, kind.rules)
            return sum(catalogue.attempt(problem, m.rules).gives != right for m in mistakes)
        return -1

    return dict(max(catalogue.examples, key=shown))
