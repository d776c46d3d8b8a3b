"""A kind of scenario, as the rest of gen sees it. docs/extending.md describes its folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gen.core.answer import Answer

if TYPE_CHECKING:
    from gen.contract.keys import Spec


@dataclass(frozen=True)
class Kind:
    """Each part is imported when first used, so that checking a board loads no plotting code."""

    name: str
    label: str
    aliases: tuple[str, ...] = ()
    verdict_table: bool = False
    cost: int = 1
    """Roughly how long a scenario takes to draw, where a board takes 1."""

    @property
    def package(self) -> str:
        return f"gen.kinds.{self.name}"

    @property
    def spec(self) -> "type[Spec]":
        spec: type[Spec] = import_module(f"{self.package}.keys").Keys
        return spec

    def solve(self, problem: object) -> Answer:
        answer: Answer = import_module(f"{self.package}.answer").solve(problem)
        return answer

    @property
    def figures(self) -> Mapping[str, Callable[..., Any]]:
        figures: Mapping[str, Callable[..., Any]] = import_module(f"{self.package}.figures").FIGURES
        return figures
