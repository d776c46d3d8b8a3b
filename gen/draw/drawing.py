"""What a kind's figure functions return."""

from collections.abc import Iterable
from dataclasses import dataclass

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


def single(picture: Scene | Animation, alt: str, replaces: str | None = None) -> Drawing:
    return Drawing(alt, [Frame(picture, alt)], replaces=replaces)
