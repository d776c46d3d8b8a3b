"""slides.pptx: a 16:9 slide for each figure, with a real title, alt text and speaker notes."""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR
from pptx.util import Emu, Pt

from gen.core.result import Figure, Image, Result
from gen.core.words import one_line, printable
from gen.draw.theme import THEMES, Theme

_WIDTH, _HEIGHT = 12_192_000, 6_858_000
_MARGIN, _TITLE_HEIGHT = 228_600, 731_520
_TITLE_ONLY = 5
_EPOCH = (1980, 1, 1, 0, 0, 0)
"""The earliest date that a zip can hold. Every date is this, so that the bytes repeat."""


def deck(results: Sequence[Result], title: str, theme: str, read: Callable[[str], bytes]) -> bytes:
    presentation = _blank(title, THEMES[theme])
    for result in results:
        for figure, image in _slides(result):
            slide = presentation.slides.add_slide(presentation.slide_layouts[_TITLE_ONLY])
            _set_title(slide, _heading(result, figure, image), THEMES[theme])
            _add_picture(slide, image, read(result.path(image.files[0])))
            notes = "\n".join(filter(None, (result.summary, result.note, *result.provenance)))
            slide.notes_slide.notes_text_frame.text = printable(notes)
    buffer = io.BytesIO()
    presentation.save(buffer)
    return _undated(buffer)


def _slides(result: Result) -> Iterator[tuple[Figure, Image]]:
    replaced = {figure.replaces for figure in result.outcome.figures}
    for figure in result.outcome.figures:
        if figure.name not in replaced:
            yield from ((figure, image) for image in figure.images)


def _heading(result: Result, figure: Figure, image: Image) -> str:
    """Screen readers find slides by their titles, so each gets its own."""
    number = "" if image.number is None else f" {image.number}"
    several = len(result.outcome.figures) > 1 or number
    return one_line(result.title) + (f": {figure.name}{number}" if several else "")


def _blank(title: str, theme: Theme) -> Any:
    presentation: Any = Presentation()
    widening = _WIDTH / presentation.slide_width  # the library's template is 4:3
    presentation.slide_width, presentation.slide_height = Emu(_WIDTH), Emu(_HEIGHT)
    presentation.element.sldSz.attrib.pop("type", None)
    master = presentation.slide_master
    for owner in (*presentation.slide_layouts, master):  # layouts first: they inherit places
        for shape in owner.placeholders:
            left, top, width, height = shape.left, shape.top, shape.width, shape.height
            _place(shape, round(left * widening), top, round(width * widening), height)
    heading = presentation.slide_layouts[_TITLE_ONLY].placeholders[0]
    _place(heading, _MARGIN, _MARGIN // 2, _WIDTH - 2 * _MARGIN, _TITLE_HEIGHT)
    master.background.fill.solid()
    master.background.fill.fore_color.rgb = _colour(theme.background)
    properties = presentation.core_properties
    properties.title = one_line(title)[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime(*_EPOCH)
    return presentation


def _set_title(slide: Any, text: str, theme: Theme) -> None:
    frame = slide.shapes.title.text_frame
    frame.text, frame.word_wrap, frame.vertical_anchor = text, True, MSO_ANCHOR.MIDDLE
    for run in frame.paragraphs[0].runs:
        run.font.size = Pt(32 if len(text) <= 55 else 24 if len(text) <= 75 else 18)
        run.font.color.rgb = _colour(theme.ink)


def _add_picture(slide: Any, image: Image, data: bytes) -> None:
    top = _MARGIN // 2 + _TITLE_HEIGHT
    room = _WIDTH - 2 * _MARGIN, _HEIGHT - top - _MARGIN // 2
    scale = min(room[0] / image.width, room[1] / image.height)
    width, height = round(image.width * scale), round(image.height * scale)
    place = (_WIDTH - width) // 2, top + (room[1] - height) // 2, width, height
    picture = slide.shapes.add_picture(io.BytesIO(data), *map(Emu, place))
    picture.element.nvPicPr.cNvPr.set("descr", image.alt)  # the library has no name for alt text


def _place(shape: Any, left: int, top: int, width: int, height: int) -> None:
    shape.left, shape.top, shape.width, shape.height = left, top, width, height


def _colour(code: str) -> Any:
    return RGBColor.from_string(code[1:].upper())  # type: ignore[no-untyped-call]


def _undated(package: io.BytesIO) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(buffer, "w") as copy:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name, _EPOCH)
            entry.create_system = 0
            copy.writestr(entry, source.read(name), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
