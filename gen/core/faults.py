"""How gen says that something is wrong, and where."""

from dataclasses import dataclass
from typing import Literal

KeyPath = tuple[str | int, ...]
Level = Literal["error", "warning"]


@dataclass(frozen=True)
class Remark:
    """A complaint, placed as well as its author can: by line, by key, or not at all.

    Readers know lines but not files, and rules know keys but not lines. The scenario that
    they work for fills in the rest and makes a `Message` of it.
    """

    text: str
    line: int | None = None
    key: KeyPath = ()
    source: str | None = None


@dataclass(frozen=True)
class Message:
    """A remark with its place, as the terminal, the report and results.json give it."""

    level: Level
    source: str
    line: int | None
    text: str


class Fault(Exception):
    """Input that cannot be used. It costs one scenario, and the build goes on."""

    def __init__(self, *remarks: Remark) -> None:
        super().__init__(*remarks)
        self.remarks = remarks

    def __str__(self) -> str:
        return " ".join(remark.text for remark in self.remarks)

    @classmethod
    def on_line(cls, line: int | None, text: str) -> "Fault":
        return cls(Remark(text, line=line))

    @classmethod
    def on_key(cls, key: str, text: str) -> "Fault":
        return cls(Remark(text, key=(key,)))


class Stop(Exception):
    """A call that cannot go ahead at all, such as a missing source or a full disk."""
