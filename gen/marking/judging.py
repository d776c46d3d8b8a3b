"""Judge one student's answers afresh, and name the mistake if exactly one explains them all."""

from dataclasses import dataclass
from typing import Any

from gen.contract.catalogue import Mistake
from gen.marking.answers import Reply, Run
from gen.marking.suite import INDEX_ERRORS, THROWS, Suite, agrees


@dataclass(frozen=True)
class Mark:
    student: str
    run: Run
    total: int
    failed: list[int]
    """The numbers of the cases, with those that have no answer."""
    mistake: Mistake[Any] | None

    @property
    def passed(self) -> int:
        return self.total - len(self.failed)

    @property
    def answered_wrongly(self) -> list[int]:
        return [number for number in self.failed if number in self.run.replies]


def judge(student: str, run: Run, suite: Suite) -> Mark:
    tolerance = suite.catalogue.homework.tolerance
    pairs = [(case, run.replies.get(number)) for number, case in enumerate(suite.cases, 1)]
    failed = [
        number
        for number, (case, reply) in enumerate(pairs, 1)
        if not _matches(reply, case.expected, tolerance)
    ]
    explaining = [
        mistake
        for mistake in suite.catalogue.mistakes
        if failed and all(_matches(r, case.wrong[mistake.name], tolerance) for case, r in pairs)
    ]
    return Mark(student, run, len(pairs), failed, explaining[0] if len(explaining) == 1 else None)


def _matches(reply: Reply | None, answer: Any, tolerance: int) -> bool:
    if reply is None:
        return False
    if answer == THROWS:
        return reply.threw in INDEX_ERRORS
    return reply.returned and agrees(answer, reply.answer, tolerance)
