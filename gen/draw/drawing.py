"""What a kind's figure functions return."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from gen.draw.scene import Scene

GIF_SCALE = 2 / 3


@dataclass(frozen=True)
class Animation:
    scenes: Iterable[Scene]
    frame_ms: int


@dataclass(frozen=True)
class Frame:
    picture: Scene | Animation
    alt: str
    number: int | None = None


@dataclass(frozen=True)
class Drawing:
    """One picture, or a series, whose frames are made one at a time as they are needed."""

    alt: str
    frames: Iterable[Frame]
    frame_ms: int = 1000
    replaces: str | None = None
    heading: str = ""
    """What a slide adds to the title, such as "step by step". Empty for the main one."""
    is_dull: bool = False
    """Not worth a slide, unless it is asked for by name."""


def single(picture: Scene | Animation, alt: str, heading: str = "", **more: Any) -> Drawing:
    return Drawing(alt, [Frame(picture, alt)], heading=heading, **more)
