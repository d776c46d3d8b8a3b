"""Write the lessons onto a template's slides."""

import textwrap
from collections.abc import Callable, Container, Sequence
from typing import Any

from pptx.util import Pt

from gen.core.result import Result
from gen.core.words import one_line
from gen.draw.scene import SLIDE
from gen.draw.theme import THEMES
from gen.report.deck.layouts import Area, Layout
from gen.report.deck.lesson import Slide, lesson
from gen.report.deck.package import saved, set_aside
from gen.report.deck.pictures import add_picture, shown_parts
from gen.report.deck.template import Template

_SMALLEST_POINTS, _USUAL_POINTS = 14, 18
_LETTER_WIDTH, _LINE_HEIGHT = 0.55, 1.15
"""Shares of a font's size. A guess must do, since the template's fonts may not be installed."""


def deck(
    template: Template,
    results: Sequence[Result],
    title: str,
    theme: str,
    halves: Container[str],
    read: Callable[[str], bytes],
) -> bytes:
    """`halves` has the ids of the scenarios that are drawn for half a slide."""
    presentation = template.presentation
    pixel = presentation.slide_height / SLIDE[1]
    made = []
    for result in results:
        slides, is_half = lesson(result), result.id in halves
        pictures = [(each.image, read(result.path(each.image.files[0]))) for each in slides]
        parts = shown_parts(pictures, THEMES[theme].background)
        for content, (image, data) in zip(slides, pictures):
            slide, room = _add_slide(template, content, is_half)
            add_picture(slide, image, data, parts[image.width, image.height], room, pixel)
            made.append(set_aside(presentation))
    return saved(presentation, made, one_line(title))


def _add_slide(template: Template, content: Slide, is_half: bool) -> tuple[Any, Area]:
    """A slide with all its words, and the room that is left for its picture."""
    layout = template.split if is_half else template.whole
    slide = template.presentation.slides.add_slide(layout.source)
    text_area, picture_area = _halves(layout)
    for shape in list(slide.placeholders):
        index = shape.placeholder_format.idx
        if index == layout.title.placeholder_format.idx:
            _write(shape, content.title, _points(layout, layout.title, "title"))
        elif is_half and layout.text and index == layout.text.placeholder_format.idx:
            if text_area != Area.of(shape):
                shape.left, shape.top = text_area.left, text_area.top
                shape.width, shape.height = text_area.width, text_area.height
            _write(shape, content.text, _points(layout, layout.text, "body"))
        else:
            shape.element.getparent().remove(shape.element)
    slide.notes_slide.notes_text_frame.text = content.notes
    return slide, picture_area if is_half else layout.room


def _halves(layout: Layout) -> tuple[Area, Area]:
    """The places of the text, on the left, and of the picture."""
    room = layout.room
    middle = room.left + room.width // 2
    text = Area.of(layout.text) if layout.text else room
    text = text._replace(right=min(text.right, middle))
    if text.width < room.width / 4:
        text = room._replace(right=middle)
    return text, room._replace(left=middle)


def _points(layout: Layout, placeholder: Any, role: str) -> int:
    """The size of font that a slide inherits. `role` is "title" or "body"."""
    size, master = "a:lvl1pPr/a:defRPr/@sz", layout.source.slide_master.element
    sizes = placeholder.element.xpath(f".//a:lstStyle/{size}")
    sizes += master.xpath(f".//p:sp[.//p:ph[@type='{role}']]//a:lstStyle/{size}")
    sizes += master.xpath(f".//p:{role}Style/{size}")
    return int(sizes[0]) // 100 if sizes else _USUAL_POINTS


def _write(shape: Any, text: str, points: int) -> None:
    """In the template's own font and colour, made smaller only if the text would not fit."""
    frame = shape.text_frame
    frame.text = text
    width = (shape.width - frame.margin_left - frame.margin_right) / Pt(1)

    def fits(size: int) -> bool:
        lines = textwrap.wrap(text, max(int(width / (size * _LETTER_WIDTH)), 1))
        return len(lines) <= 1 or Pt(len(lines) * size * _LINE_HEIGHT) <= shape.height

    if points > _SMALLEST_POINTS and not fits(points):
        smaller = next(filter(fits, range(points, _SMALLEST_POINTS, -1)), _SMALLEST_POINTS)
        frame.paragraphs[0].runs[0].font.size = Pt(smaller)
