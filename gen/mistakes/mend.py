"""The wrong line of code and the right one, each on a band with a cross or a tick."""

import math

from gen.contract.catalogue import Mend
from gen.core.language import Language
from gen.draw import code, fonts
from gen.draw.scene import Box, Rect, Scene, Text
from gen.draw.theme import Theme, Tint, Tone

_SIZES = (36, 34, 32, 30, fonts.SMALLEST)
_SIGN, _PADDING = 56, 10
_LOOKS: tuple[tuple[str, Tone, Tint], ...] = (("✗", "bad", "bad_tint"), ("✓", "good", "good_tint"))


class Bands:
    """Side by side, `gap` apart, if no line must be broken for that; else one above the other."""

    def __init__(self, mend: Mend, language: Language, width: int, gap: int) -> None:
        listings = [code.Listing(text, language) for text in mend]
        longest = max(listing.columns for listing in listings)

        def columns(band: int, size: int) -> int:
            return int((band - _SIGN - _PADDING) / code.advance(size))

        ways = [(band, size) for band in ((width - gap) // 2, width) for size in _SIZES]
        band, self.size = next((way for way in ways if columns(*way) >= longest), ways[-1])
        self.rows = [listing.rows(columns(band, self.size)) for listing in listings]
        wrong, right = (code.extent(rows, self.size)[1] + 2 * _PADDING for rows in self.rows)
        if band < width:
            self.boxes = [Box(x, 0, band, max(wrong, right)) for x in (0, width - band)]
        else:
            self.boxes = [Box(0, 0, band, wrong), Box(0, wrong + _PADDING, band, right)]
        self.height = math.ceil(self.boxes[1].bottom)

    def paint(self, scene: Scene, theme: Theme, x: float, y: float) -> None:
        for box, rows, (sign, tone, tint) in zip(self.boxes, self.rows, _LOOKS):
            box = box._replace(x=x + box.x, y=y + box.y)
            middle = box.x + _SIGN / 2, box.y + _PADDING + code.pitch(self.size) / 2
            scene.add(Rect(box, theme[tint]), Text(middle, sign, self.size, theme[tone], bold=True))
            code.paint_rows(scene, theme, rows, (box.x + _SIGN, box.y + _PADDING), self.size)
