"""Variables in their boxes: the outermost ones, and those of the current call over its callers."""

import math
from collections.abc import Sequence
from functools import partial

from gen.core.language import Language
from gen.core.words import counted
from gen.draw import fonts
from gen.draw.page import Style
from gen.draw.scene import XY, Box, Rect, Scene, Text
from gen.kinds.trace.figures.stage.blocks import (
    Block,
    Limits,
    paint_box,
    paint_value,
    small,
    widest,
)
from gen.kinds.trace.figures.stage.sight import Sight, Variable
from gen.kinds.trace.values import cut, written
from gen.tracing.state import Call, Reference, State

_MOST_ABREAST = 6
_LONGEST_CALLER = 30


class _Boxes:
    """A place for each variable that ever exists, in so many columns."""

    def __init__(self, values: dict[str, str], columns: int, size: int, style: Style) -> None:
        self.size, self.theme = size, style.theme
        self.name_size = max(small(size, style), round(size * 0.85))
        tall, gap, names = round(size * 1.5), round(size * 0.35), list(values)
        self.boxes: dict[str, Box] = {}
        x = 0
        for column in (names[first::columns] for first in range(min(columns, len(names)))):
            x += math.ceil(max(fonts.width(name, self.name_size, True) for name in column)) + gap
            for down, name in enumerate(column):
                wide = math.ceil(max(size * 1.65, fonts.width(values[name], size) + size * 0.6))
                self.boxes[name] = Box(x, down * (tall + gap), wide, tall)
            x += round(max(self.boxes[name].width for name in column) + size * 0.8)
        self.width = max((box.right for box in self.boxes.values()), default=0)
        self.height = max((box.bottom for box in self.boxes.values()), default=0)

    def paint(self, scene: Scene, corner: XY, variables: list[Variable]) -> None:
        for name, text, is_changed in variables:
            box = self.boxes[name]
            box = box._replace(x=box.x + corner[0], y=box.y + corner[1])
            at = box.x - round(self.size * 0.3), box.centre[1]
            scene.add(Text(at, name, self.name_size, self.theme.ink, "right", True))
            paint_box(scene, self.theme, box)
            paint_value(scene, self.theme, box, text, self.size, False, is_changed)


def _widest_values(steps: Sequence[list[Variable]]) -> dict[str, str]:
    texts: dict[str, set[str]] = {}
    for variables in steps:
        for variable in variables:
            texts.setdefault(variable.name, set()).add(variable.text)
    return {name: widest(each) for name, each in texts.items()}


def _column_counts(count: int) -> range:
    return range(1, max(1, min(count, _MOST_ABREAST)) + 1)


class OuterVariables:
    def __init__(self, sights: Sequence[Sight], style: Style) -> None:
        self.values, self.style = _widest_values([sight.outer for sight in sights]), style

    def blocks(self, size: int, room: float, limits: Limits) -> list[Block]:
        def paint(boxes: _Boxes, scene: Scene, box: Box, sight: Sight) -> None:
            boxes.paint(scene, (box.x, box.y), sight.outer)

        counts = _column_counts(len(self.values))
        shapes = (_Boxes(self.values, columns, size, self.style) for columns in counts)
        return [Block(boxes.width, boxes.height, partial(paint, boxes)) for boxes in shapes]


class Calls:
    """A card for the current call, and under it a line for each call that waits on it."""

    def __init__(
        self, sights: Sequence[Sight], names: Sequence[str], language: Language, style: Style
    ) -> None:
        self.names, self.language, self.style = names, language, style
        inside = [sight for sight in sights if sight.step.state.calls[1:]]
        self.values = {
            method: _widest_values([each.inner for each in inside if _method(each) == method])
            for method in dict.fromkeys(map(_method, inside))
        }
        self.depth = max(len(sight.callers) for sight in inside)
        lines = {self._line(call, each.step.state) for each in inside for call in each.callers[:8]}
        self.line = widest(lines | {_more(self.depth) if self.depth > 2 else "no call"})

    def _line(self, call: Call, state: State) -> str:
        """Whole variables are left out before a value is cut."""
        line, joiner = f"from {call.name}", ": "
        for name, value in call.variables.items():
            if name in self.names and not isinstance(value, Reference):
                text = f"{joiner}{name} = {cut(written(value, self.language, state), 20)}"
                if joiner == ", " and len(line + text) > _LONGEST_CALLER:
                    return f"{line}, …"
                line, joiner = line + text, ", "
        return line

    def blocks(self, size: int, room: float, limits: Limits) -> list[Block]:
        tiny, pad, found = small(size, self.style), round(size * 0.4), []
        lines = min(self.depth, limits.lines)
        for columns in _column_counts(max(map(len, self.values.values()))):
            cards = {m: _Boxes(each, columns, size, self.style) for m, each in self.values.items()}
            widths = [max(card.width, fonts.width(m, tiny, True)) for m, card in cards.items()]
            width = max(*widths, fonts.width(self.line, tiny)) + 2 * pad
            card = round(tiny * 1.5) + max(card.height for card in cards.values()) + 2 * pad
            paint = partial(self._paint, cards, size, card, lines)
            found.append(Block(width, card + lines * round(tiny * 1.5), paint))
        return found

    def _paint(
        self,
        cards: dict[str, _Boxes],
        size: int,
        height: float,
        most: int,
        scene: Scene,
        box: Box,
        sight: Sight,
    ) -> None:
        theme, state = self.style.theme, sight.step.state
        tiny, pad = small(size, self.style), round(size * 0.4)
        card, pitch = box._replace(height=height), round(tiny * 1.5)
        if not state.calls[1:]:
            scene.frame(card, theme.faint, 2)
            scene.add(Text(card.centre, "no call", tiny, theme.muted))
            return
        lines = [self._line(call, state) for call in sight.callers[:most]]
        if len(sight.callers) > most:
            lines[-1] = _more(len(sight.callers) - most + 1)
        for down, line in enumerate(lines):
            strip = Box(box.x, card.bottom + down * pitch - 2, box.width, pitch + 2)
            scene.add(Rect(strip, theme.surface))
            scene.frame(strip, theme.line, 2)
            scene.add(Text((box.x + pad, strip.centre[1]), line, tiny, theme.muted, "left"))
        scene.add(Rect(card._replace(height=pitch), theme.accent_tint))
        scene.frame(card, theme.line, 2)
        at = box.x + pad, box.y + pitch / 2
        scene.add(Text(at, _method(sight), tiny, theme.ink, "left", True))
        cards[_method(sight)].paint(scene, (box.x + pad, box.y + pitch + pad), sight.inner)


def _method(sight: Sight) -> str:
    return sight.step.state.calls[-1].name


def _more(count: int) -> str:
    return f"and {counted(count, 'more call')}"
