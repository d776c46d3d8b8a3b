"""A scenario that stands inside another. The loader poses it, so its kind knows no other kind."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from gen.contract.problem import Problem
from gen.core.faults import Message

if TYPE_CHECKING:
    from gen.contract.kind import AnyKind
    from gen.draw.page import Part


@dataclass(frozen=True)
class Panel:
    kind: "AnyKind"
    problem: Problem
    title: str
    figure: str | None
    hide: "tuple[Part, ...] | None"
    """Both are None where the panel does not say."""
    place: int
    """Its item under `panels`. One item may give several panels."""

    def pinned(self, message: Message) -> Message:
        return replace(message, key=("panels", self.place, *message.key))
