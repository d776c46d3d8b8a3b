"""Mend the layouts that LibreOffice Impress saves, from which new slides would inherit nothing."""

from copy import deepcopy
from typing import Any

from pptx.oxml.ns import qn

_FIRST_FREE_INDEX = 100
_TITLE = ".//p:sp[.//p:ph[@type='title']]"
_TEXT = ".//p:sp[.//p:ph[@type='body' or not(@type)]]/p:txBody"


def mend_layouts(presentation: Any) -> None:
    for master in presentation.slide_masters:
        if master.element.xpath("p:txStyles"):  # PowerPoint's have these, and need nothing
            continue
        for layout in master.slide_layouts:
            _follow_master(layout.element, master.element)
            _number_placeholders(layout.element)
            for body in layout.element.xpath(".//p:sp[.//p:ph]/p:txBody[not(a:lstStyle/*)]"):
                _make_a_style(body)


def _follow_master(layout: Any, master: Any) -> None:
    """Every master's layouts get the title and fonts of the last master, which may be a cover's."""
    for title, right_one in zip(layout.xpath(_TITLE), master.xpath(_TITLE)):
        title[1:] = map(deepcopy, right_one[1:])  # all but its name and number
    for right_one in master.xpath(_TEXT)[:1]:
        for text in layout.xpath(_TEXT):
            text[:] = map(deepcopy, right_one)


def _number_placeholders(layout: Any) -> None:
    """A slide finds its placeholders by number, and those without one pass for the title."""
    unnumbered = layout.xpath(".//p:ph[not(@idx or @type='title' or @type='ctrTitle')]")
    for index, placeholder in enumerate(unnumbered, _FIRST_FREE_INDEX):
        placeholder.set("idx", str(index))


def _make_a_style(body: Any) -> None:
    """The font is set only on the placeholder's sample text."""
    font = next(body.iter(qn("a:rPr"), qn("a:endParaRPr")), None)
    if font is None:
        return
    paragraph = next(body.iter(qn("a:pPr")), None)
    level = body.makeelement(qn("a:pPr")) if paragraph is None else deepcopy(paragraph)
    font = deepcopy(font)
    level.tag, font.tag = qn("a:lvl1pPr"), qn("a:defRPr")
    level.append(font)
    style = body.find(qn("a:lstStyle"))
    if style is None:
        style = body.makeelement(qn("a:lstStyle"))
        body.find(qn("a:bodyPr")).addnext(style)
    style.append(level)
