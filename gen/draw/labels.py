"""Put each label beside its point, where it covers no other label and, if it can, no line."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gen.draw import fonts
from gen.draw.scene import XY, Box, Rect, Scene, Stroke, Text
from gen.draw.theme import Theme

UP, RIGHT, DOWN = -90, 0, 90

_DISTANCES = (0, 22, 55, 100, 160, 240)
_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)
_SPOT = 8
"""Lines are remembered as the squares of this size that they pass through."""


class Labels:
    def __init__(self, scene: Scene, bounds: Box, theme: Theme) -> None:
        self.scene, self.bounds, self.theme = scene, bounds, theme
        self.taken: list[Box] = []
        self.lined: set[tuple[int, int]] = set()

    def reserve(self, box: Box) -> None:
        self.taken.append(box)

    def avoid(self, path: Sequence[XY]) -> None:
        for (x0, y0), (x1, y1) in pairwise(path):
            steps = min(int(math.dist((x0, y0), (x1, y1)) / _SPOT * 2) + 1, 600)
            for k in range(steps + 1):
                x, y = x0 + (x1 - x0) * k / steps, y0 + (y1 - y0) * k / steps
                self.lined.add((int(x // _SPOT), int(y // _SPOT)))

    def place(
        self,
        text: str,
        point: XY,
        colour: str,
        toward: float = UP,
        gap: float = 20,
        size: int = 30,
        bold: bool = False,
    ) -> None:
        """A label with no room anywhere near is left out: the report's tables have it."""
        width, height = fonts.width(text, size, bold) * 1.02 + 12, size + 10
        best: tuple[float, Box, float] | None = None
        for cost, box, distance in _candidates(point, width, height, toward, gap):
            if best and cost >= best[0]:
                continue
            if self.bounds.holds(box) and not any(map(box.overlaps, self.taken)):
                cost += 150 * self._crosses_a_line(box.inset(5))
                best = min(best or (cost, box, distance), (cost, box, distance))
        if best is None:
            return
        _, box, distance = best
        if distance > _DISTANCES[1]:
            end = min(max(point[0], box.x), box.right), min(max(point[1], box.y), box.bottom)
            share = gap * 0.8 / math.dist(point, end)
            start = point[0] + (end[0] - point[0]) * share, point[1] + (end[1] - point[1]) * share
            # At the bottom of the scene, so that it crosses no text.
            self.scene.shapes.insert(0, Stroke([start, end], self.theme.line, 2))
            self.avoid([start, end])
        self.reserve(box)
        self.put(Text(box.centre, text, size, colour, bold=bold))

    def put(self, text: Text) -> None:
        """On a patch of background, so that no line runs through it."""
        self.scene.add(Rect(text.box.inset(-2), self.theme.background), text)

    def _crosses_a_line(self, box: Box) -> bool:
        across = range(int(box.x // _SPOT), int(box.right // _SPOT) + 1)
        down = range(int(box.y // _SPOT), int(box.bottom // _SPOT) + 1)
        return any((x, y) in self.lined for x in across for y in down)


def _candidates(
    point: XY, width: float, height: float, toward: float, gap: float
) -> Iterator[tuple[float, Box, float]]:
    """Boxes round the point, each with what it costs to put the label that far from its wish."""
    for distance in _DISTANCES:
        for turn in _TURNS:
            dx, dy = math.cos(math.radians(toward + turn)), math.sin(math.radians(toward + turn))
            longer = max(abs(dx), abs(dy))
            x = point[0] + dx * (gap + distance) + dx / longer * width / 2
            y = point[1] + dy * (gap + distance) + dy / longer * height / 2
            yield distance + abs(turn) / 5, Box.around((x, y), width, height), distance
