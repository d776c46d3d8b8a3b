"""A picture as a list of shapes in pixels, y downwards. Pillow or matplotlib then paints it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PIL.Image import Image

from gen.draw import fonts

XY = tuple[float, float]
Align = Literal["left", "center", "right"]

SLIDE = (1920, 1080)
DPI = 144
"""1920 pixels are then the 13.33 inches of a 16:9 slide."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: XY, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> XY:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def edges(self, width: float) -> list["Box"]:
        """Four strips of this width, just inside."""
        return [
            self._replace(height=width),
            self._replace(y=self.bottom - width, height=width),
            self._replace(width=width),
            self._replace(x=self.right - width, width=width),
        ]

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right
            and other.x < self.right
            and self.y < other.bottom
            and other.y < self.bottom
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.x <= other.x
            and self.y <= other.y
            and other.right <= self.right
            and other.bottom <= self.bottom
        )


class Rect(NamedTuple):
    """Filled, with crisp edges."""

    box: Box
    colour: str


class Disc(NamedTuple):
    centre: XY
    radius: float
    colour: str
    width: float = 0
    """Of the ring, inside the radius; 0 fills it."""


class Stroke(NamedTuple):
    """A line with round ends."""

    points: Sequence[XY]
    colour: str
    width: float


class Polygon(NamedTuple):
    points: Sequence[XY]
    colour: str


class Raster(NamedTuple):
    """Pixels, shown at their own size."""

    x: int
    y: int
    image: Image


class Text(NamedTuple):
    at: XY
    """Level with the middle of a capital letter."""
    text: str
    size: int
    colour: str
    align: Align = "center"
    bold: bool = False
    turned: bool = False
    """Reads upwards. Turned text is always centred."""

    @property
    def box(self) -> Box:
        length = fonts.width(self.text, self.size, self.bold)
        if self.turned:
            return Box.around(self.at, self.size, length)
        shift = {"left": 0, "center": length / 2, "right": length}[self.align]
        return Box(self.at[0] - shift, self.at[1] - self.size / 2, length, self.size)

    @property
    def baseline(self) -> XY:
        drop = self.size * fonts.CAP_HEIGHT / 2
        x, y = self.at
        return (x + drop, y) if self.turned else (x, y + drop)


Shape = Rect | Disc | Stroke | Polygon | Raster | Text


@dataclass
class Scene:
    width: int
    height: int
    background: str
    shapes: list[Shape] = field(default_factory=list)
    pixels_only: bool = False
    """It has no vector form."""
    palette: Sequence[str] = ()
    """If given, the scene is only rasters in these colours, and text: see `indexed`."""

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def frame(self, box: Box, colour: str, width: float) -> None:
        """An outline, inside the box."""
        self.add(*(Rect(edge, colour) for edge in box.edges(width)))

    def cross(self, centre: XY, reach: float, colour: str, width: float) -> None:
        x, y = centre
        for slope in (reach, -reach):
            self.add(Stroke([(x - reach, y - slope), (x + reach, y + slope)], colour, width))

    def arrow(self, start: XY, end: XY, colour: str, width: float) -> None:
        length = math.dist(start, end)
        if length < 2:
            return
        head = min(4.5 * width, length)
        dx, dy = (end[0] - start[0]) / length * head, (end[1] - start[1]) / length * head
        x, y = end[0] - dx, end[1] - dy
        corners = [(x - dy * 0.45, y + dx * 0.45), (x + dy * 0.45, y - dx * 0.45)]
        self.add(Stroke([start, (x, y)], colour, width), Polygon([end, *corners], colour))
