"""Under the picture: which step this is, the legend, and what happened."""

from collections.abc import Sequence
from typing import NamedTuple

from gen.draw import fonts
from gen.draw.page import Style
from gen.draw.scene import Box, Scene, Text
from gen.kinds.trace.figures.stage import blocks
from gen.kinds.trace.figures.stage.sight import Sight

_MISSED = "out of range"
_SETTINGS = ((1, 42), (1, 36), (1, 32), (2, 32), (2, fonts.SMALLEST), (3, fonts.SMALLEST))
"""The most lines, and the size to try for them."""


class Words(NamedTuple):
    heading: str = ""
    phrases: Sequence[str] = ()
    is_bad: bool = False


def joined(phrases: Sequence[str]) -> str:
    """A verb is not said twice running: "reads a[0] = 1, a[1] = 2; sum = 3"."""
    text, last = "", ""
    for phrase in phrases:
        verb, _, rest = phrase.partition(" ")
        is_repeated = verb == last and verb in ("reads", "writes")
        text += f", {rest}" if is_repeated else f"; {phrase}"
        last = verb
    return text[2:]


class Footer:
    def __init__(self, words: Sequence[Words], sights: Sequence[Sight], style: Style) -> None:
        self.style, self.room = style, style.room[0]
        self.has_notes = style.shows("notes")
        words = words if self.has_notes else []
        for most, points in _SETTINGS[: None if self.room < style.px(1200) else -1]:
            self.most, self.size = most, style.px(points)
            counts = [len(self._wrapped(each.phrases)) for each in words]
            if max(counts, default=0) <= most:
                break
        self.legend = _legend(sights) if style.shows("legend") else []
        self.pitch = round(self.size * 1.4)
        headings = (fonts.width(each.heading, self.size, True) for each in words)
        heading, legend = max(headings, default=0), sum(map(self._entry_width, self.legend))
        self.head_rows = 2 if heading + legend > self.room else int(bool(heading or legend))
        if legend > self.room:
            self.legend, self.head_rows = [], int(bool(heading))
        self.height = (self.head_rows + min(max(counts, default=0), self.most)) * self.pitch

    def _wrapped(self, phrases: Sequence[str]) -> list[str]:
        return fonts.wrapped(joined(phrases)[:600], self.size, self.room) if phrases else []

    def _lines(self, phrases: Sequence[str]) -> list[str]:
        """Whole phrases give way, but never the last, which may be a throw."""
        lines, kept = self._wrapped(phrases), min(len(phrases) - 1, 20)
        while len(lines) > self.most and kept > 0:
            kept -= 1
            lines = self._wrapped([*phrases[:kept], "…", phrases[-1]])
        if len(lines) > self.most:
            rest = " ".join(lines[self.most - 1 :])
            lines[self.most - 1 :] = [fonts.clipped(rest, self.size, self.room)]
        return lines

    def _entry_width(self, label: str) -> float:
        size = self.style.px(fonts.SMALLEST)
        return fonts.width(label, size) + size * 2.5

    def paint(self, scene: Scene, box: Box, words: Words, sight: Sight) -> None:
        theme, y = self.style.theme, box.y + self.pitch / 2
        colour = theme.bad if words.is_bad else theme.ink
        if self.has_notes and words.heading:
            at = box.x, y + (self.head_rows - 1) * self.pitch
            scene.add(Text(at, words.heading, self.size, colour, "left", True))
        size = self.style.px(fonts.SMALLEST)
        # A failure is not given away before it happens.
        legend = [label for label in self.legend if label != _MISSED or sight.misses]
        x = box.right - sum(map(self._entry_width, legend)) + size * 0.9
        for label in legend:
            sample = Box(round(x), round(y - size * 0.55), round(size * 1.1), round(size * 1.1))
            if label == _MISSED:
                blocks.paint_ghost(scene, theme, sample, is_missed=True)
            else:
                blocks.paint_value(scene, theme, sample, "", size, label == "read", label != "read")
            scene.add(Text((x + size * 1.5, y), label, size, theme.muted, "left"))
            x += self._entry_width(label)
        for down, line in enumerate(self._lines(words.phrases) if self.has_notes else ()):
            at = box.x, y + (self.head_rows + down) * self.pitch
            scene.add(Text(at, line, self.size, colour, "left"))


def _legend(sights: Sequence[Sight]) -> list[str]:
    variables = [each for sight in sights for each in sight.outer + sight.inner]
    with_arrays = [sight for sight in sights if sight.tables]
    is_written = any(sight.written for sight in with_arrays)
    needed = {
        _MISSED: any(sight.misses for sight in with_arrays),
        "read": any(sight.read for sight in with_arrays),
        "written": is_written or any(variable.is_changed for variable in variables),
    }
    return [label for label, is_needed in needed.items() if is_needed]
