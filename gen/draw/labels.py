"""Put each label beside its point, where it covers no other label and, if it can, no line.

A label that could be taken for another point's gets a leader line to its own.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gen.draw import fonts
from gen.draw.scene import XY, Box, Rect, Scene, Stroke, Text
from gen.draw.theme import Theme

UP, RIGHT, DOWN, LEFT = -90, 0, 90, 180

_DISTANCES = (0, 22, 55, 100, 160, 240)
_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)
_SPOT = 8
"""Lines are remembered as the squares of this size that they pass through."""
_CLEARLY = 8
"""How many pixels nearer its own mark than any other a label must be, to need no leader."""
_ON_A_LINE, _LEADER, _STUB, _LEADER_ON_SOMETHING = 150, 40, 60, 300
"""What each fault costs, where a pixel further from the point costs 1."""


class _Label(NamedTuple):
    text: Text
    gap: float

    def is_in_doubt(self, marks: Iterable[XY]) -> bool:
        box, own = self.text.box, self.text.mark
        assert own
        limit = _distance(box, own) + _CLEARLY
        return any(_distance(box, mark) < limit for mark in marks if math.dist(mark, own) > 3)

    @property
    def leader(self) -> tuple[XY, XY]:
        point = self.text.mark
        assert point
        end = _nearest(self.text.box.inset(-4), point)
        start = min(self.gap * 0.8, 20)  # clear of the mark itself
        return _between(point, end, start / max(math.dist(point, end), start, 1)), end


class Labels:
    def __init__(self, scene: Scene, bounds: Box, theme: Theme) -> None:
        self.scene, self.bounds, self.theme = scene, bounds, theme
        self.taken: list[Box] = []
        self.lined: set[tuple[int, int]] = set()
        self._marks: list[XY] = []
        self._unled: list[_Label] = []
        self._first_label: int | None = None

    def reserve(self, box: Box) -> None:
        self.taken.append(box)

    def mark(self, point: XY, size: float = 0) -> None:
        """A point that labels of other points should keep away from. Best given before them."""
        if size:
            self.reserve(Box.around(point, size, size))
        self._marks.append(point)
        for label in [each for each in self._unled if each.is_in_doubt([point])]:
            self._unled.remove(label)
            self._lead(label)

    def avoid(self, path: Sequence[XY]) -> None:
        for start, end in pairwise(path):
            self.lined.update((int(x // _SPOT), int(y // _SPOT)) for x, y in _along(start, end))

    def place(
        self,
        text: str,
        point: XY,
        colour: str,
        toward: float = UP,
        gap: float = 20,
        size: int = 30,
        bold: bool = False,
        optional: bool = False,
    ) -> bool:
        """Whether there was room. A label with none is left out: the report's tables have it.

        An optional label goes close to its point and on no line, and troubles no other; or nowhere.
        """
        if optional and any(label.is_in_doubt([point]) for label in self._unled):
            return False
        width, height = fonts.width(text, size, bold) * 1.02 + 12, size + 10
        least, best = _LEADER if optional else math.inf, None
        for cost, box, distance in _candidates(point, width, height, toward, gap):
            if cost >= least or not self.bounds.holds(box) or any(map(box.overlaps, self.taken)):
                continue
            label = _Label(Text(box.centre, text, size, colour, bold=bold, mark=point), gap)
            is_far = distance > _DISTANCES[1]
            is_led = is_far or label.is_in_doubt(self._marks)
            cost += _ON_A_LINE * self._crosses_a_line(box.inset(5))
            if is_led:
                cost += _LEADER + _STUB * (not distance)
                cost += _LEADER_ON_SOMETHING * self._is_blocked(*label.leader)
            if cost < least:
                least, best = cost, (label, box, is_led)
        if best is None:
            return False
        label, box, is_led = best
        self.mark(point)
        self.reserve(box)
        self.put(label.text)
        if is_led:
            self._lead(label)
        else:
            self._unled.append(label)
        return True

    def put(self, text: Text) -> None:
        """On a patch of background, so that no line runs through it."""
        if self._first_label is None:
            self._first_label = len(self.scene.shapes)
        self.scene.add(Rect(text.box.inset(-2), self.theme.background), text)

    def _lead(self, label: _Label) -> None:
        # Under all the labels, so that it crosses no text.
        self.scene.shapes.insert(self._first_label or 0, Stroke(label.leader, label.text.colour, 2))
        self.avoid(label.leader)

    def _is_blocked(self, start: XY, end: XY) -> bool:
        dots = [Box(x, y, 0, 0) for x, y in _along(start, end)[1:]]
        return any(box.holds(dot) for box in self.taken for dot in dots)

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


def _along(start: XY, end: XY) -> list[XY]:
    steps = min(int(math.dist(start, end) / _SPOT * 2) + 1, 600)
    return [_between(start, end, k / steps) for k in range(steps + 1)]


def _between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _nearest(box: Box, point: XY) -> XY:
    return min(max(point[0], box.x), box.right), min(max(point[1], box.y), box.bottom)


def _distance(box: Box, point: XY) -> float:
    return math.dist(point, _nearest(box, point))
