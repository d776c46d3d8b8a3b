"""The keys that every kind has, and what a kind's own keys must be able to do."""

from abc import abstractmethod
from collections.abc import Sequence, Set
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from gen.contract.context import Context
from gen.contract.fields import (
    HOLDS_GRIDS,
    Flag,
    Seed,
    Text,
    as_text,
    converted,
    described,
    number,
    squeezed,
    whole,
)
from gen.contract.looks import Fit, Hidden, TypedLanguage
from gen.contract.problem import Problem
from gen.core import limits
from gen.core.faults import Fault
from gen.core.language import Language
from gen.core.words import quoted
from gen.draw.scene import SLIDE

P = TypeVar("P", bound=Problem)
R = TypeVar("R", bound="Random")
BARE = ("", "true", "yes", "on")


def _to_names(value: object) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(f'must be "all" or a list of names, not {described(value)}.')
    return tuple(item.strip().lower() for item in items)


Names = Annotated[tuple[str, ...], converted(_to_names, {"type": ["string", "array"]})]


def _to_spellings(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    if not items or not all(isinstance(item, str) for item in items):
        raise ValueError(f"must be a text or a list of texts, not {described(value)}.")
    return tuple(map(str, items))


Spellings = Annotated[
    tuple[str, ...], converted(_to_spellings, {"type": ["string", "number", "boolean", "array"]})
]
Labels = Annotated[Flag, Field(description="The first row and column are names, not cells")]


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, json_schema_mode_override="validation"
    )


class Symbols(Model):
    """For each thing that a cell may be, how the grid spells it."""

    @model_validator(mode="after")
    def _one_meaning_each(self) -> Self:
        spellings = [text.strip() for _, texts in self for text in set(texts)]
        if twice := next((text for text in spellings if spellings.count(text) > 1), None):
            raise ValueError(f"gives {quoted(twice)} two meanings. Keep one.")
        return self


class Random(Model):
    seed: Seed | None = Field(None, description="Gives the same case in every version")


def _bare_means_defaults(value: object) -> object:
    """A bare `random:` and `random: true` ask for every default, as `random: {}` does."""
    return {} if isinstance(value, str) and value.lower() in BARE else value


RandomKey = Annotated[R, BeforeValidator(_bare_means_defaults)]


class Keys(Model, Generic[P]):
    EXCLUSIVE: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Groups of keys of which a scenario has one at most."""

    kind: Text
    title: Text = Field("", description="Plain text, for the report")
    note: Text = Field("", description="Plain text, shown under the summary")
    question: Text = Field("", description="Your own words, before a worksheet's usual question")
    points: Annotated[float, number(0, 1000)] = Field(1, description="In an exam")
    choices: Annotated[int, whole(2, limits.CHOICES)] | None = Field(
        None, description="In an exam: multiple choice among so many"
    )
    caption: Flag = Field(False, description="Put the title in the images too")
    id: Text | None = Field(None, description="The scenario's folder under the output")
    figures: Names | None = Field(None, description='The figures to draw, or "all"')
    fit: Fit = Field(SLIDE, description="The box to fill: full, half or [width, height]")
    hide: Hidden = Field((), description="Parts of the figures to leave out")
    language: TypedLanguage = Field(Language.JAVA, description="How a cell is written")
    index_base: Annotated[int, whole(0, 1)] = Field(0, description="0 as in Java, 1 as in Pascal")
    expect: dict[str, Any] = Field({}, description="Facts and the values that they must have")
    count: Annotated[int, whole(1, limits.RANDOM_COUNT)] | None = Field(
        None, description="With random: how many scenarios to make"
    )

    @model_validator(mode="before")
    @classmethod
    def _as_a_file_gives_them(cls, values: dict[str, Any]) -> dict[str, Any]:
        is_pascal = squeezed(str(values.get("language"))) == Language.PASCAL
        usual = {"index_base": "1"} if is_pascal else {}
        return usual | {key: as_text(value) for key, value in values.items()}

    @classmethod
    @cache
    def grid_keys(cls) -> frozenset[str]:
        fields = cls.model_fields
        return frozenset(key for key in fields if HOLDS_GRIDS in fields[key].metadata)

    @classmethod
    def is_random(cls, values: dict[str, Any]) -> bool:
        return "random" in values

    @classmethod
    def can_ask(cls, text: str) -> bool:
        """Whether this item of `ask` is of a form that the kind reads."""
        return False

    def own(self, context: Context) -> Set[str]:
        """The keys that the scenario sets itself, rather than through its defaults."""
        return self.model_fields_set - context.inherited

    @abstractmethod
    def problems(self, context: Context) -> Sequence[P | Fault]:
        """Raises `Fault`; or, for one grid among several, gives it in place of the problem."""


class HomeworkKeys(Keys[P]):
    mistake: Names = Field((), description='Mistakes to draw beside the right answer, or "all"')
