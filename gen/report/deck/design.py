"""gen's own design: a 16:9 deck in the figures' colours, whose title leaves them all the room."""

import io
from typing import Any

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE as RT
from pptx.opc.oxml import serialize_part_xml
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from gen.draw.scene import SLIDE
from gen.draw.theme import Theme, rgb

_PIXEL = 6350
"""In the units of a deck, of which an inch has 914,400."""
_TITLE_TOP, _TITLE_HEIGHT = 8, 92
_TITLE_POINTS, _TEXT_POINTS = 30, 24


def own_design(theme: Theme) -> bytes:
    """A template, like one that an instructor might give."""
    presentation: Any = Presentation()
    master = presentation.slide_master
    _widen(presentation)
    title = master.placeholders[0]
    title.top, title.height = _TITLE_TOP * _PIXEL, _TITLE_HEIGHT * _PIXEL
    for style, points in (("titleStyle", _TITLE_POINTS), ("bodyStyle", _TEXT_POINTS)):
        for level, font in enumerate(master.element.xpath(f".//p:{style}/*/a:defRPr")):
            font.set("sz", str(100 * (points - 2 * min(level, 3))))
    _set_colours(master, theme)
    buffer = io.BytesIO()
    presentation.save(buffer)
    return buffer.getvalue()


def _widen(presentation: Any) -> None:
    """The library's deck is 4:3, and as high as ours."""
    width = SLIDE[0] * _PIXEL
    widening = width / presentation.slide_width
    presentation.slide_width = width
    presentation.element.sldSz.attrib.pop("type", None)
    for owner in (presentation.slide_master, *presentation.slide_layouts):
        for place in owner.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * widening), round(place.cx * widening)


def _set_colours(master: Any, theme: Theme) -> None:
    """In the deck's theme, from which every slide, text box, table and chart takes its own."""
    paper, ink = (theme.background, theme.surface), (theme.ink, theme.muted)
    is_dark = sum(rgb(theme.background)) < sum(rgb(theme.ink))
    dark, light = (paper, ink) if is_dark else (ink, paper)
    accents = theme.accent, theme.bad, theme.good, theme.extra, theme.muted, theme.line
    colours = {"dk1": dark[0], "lt1": light[0], "dk2": dark[1], "lt2": light[1]}
    colours |= {f"accent{number}": colour for number, colour in enumerate(accents, 1)}
    colours |= {"hlink": theme.accent, "folHlink": theme.extra}

    part = master.part.part_related_by(RT.THEME)
    root: Any = parse_xml(part.blob)
    scheme = root.find(f".//{qn('a:clrScheme')}")
    for name, colour in colours.items():
        slot = scheme.find(qn(f"a:{name}"))
        slot[:] = [slot.makeelement(qn("a:srgbClr"), val=colour[1:].upper())]
    part.blob = serialize_part_xml(root)
    if is_dark:
        roles = master.element.find(qn("p:clrMap"))
        roles.attrib.update({"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"})
