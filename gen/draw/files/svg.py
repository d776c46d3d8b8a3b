"""SVG. Its letters are outlines: as text, PowerPoint would change the font."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from gen.draw import fonts
from gen.draw.files.png import png
from gen.draw.outlines import Boxes, Clipped, Line, Outline, outlines
from gen.draw.scene import XY, Disc, Polygon, Raster, Scene, Text
from gen.draw.theme import points


def svg(scene: Scene) -> bytes:
    """It holds only numbers and colours, and none of the user's text, so nothing needs escaping."""
    definitions: dict[str, str] = {}
    body = "\n".join(_elements(outlines(scene), definitions))
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{points(scene.width):g}pt" height="{points(scene.height):g}pt" '
        f'viewBox="0 0 {scene.width} {scene.height}" stroke-linejoin="round">\n'
        f"<defs>{''.join(definitions.values())}</defs>\n{body}\n</svg>\n"
    ).encode()


def _elements(shapes: Iterable[Outline], definitions: dict[str, str]) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Boxes(boxes, colour):
                path = "".join(f"M{x} {y}h{w}v{h}h-{w}z" for x, y, w, h in boxes)
                yield f'<path d="{path}" fill="{colour}"/>'
            case Polygon(corners, colour):
                yield f'<path d="{_path(corners)}z" fill="{colour}"/>'
            case Line(path_points, colour, width, cap, dashes):
                pen = f'{_pen(colour, width)} stroke-linecap="{cap}"'
                pen += f' stroke-dasharray="{" ".join(map(_short, dashes))}"' if dashes else ""
                yield f'<path d="{_path(path_points)}" {pen}/>'
            case Disc((x, y), radius, colour, width):
                paint = _pen(colour, width) if width else f'fill="{colour}"'
                middle = _short(radius - width / 2)
                yield f'<circle cx="{_short(x)}" cy="{_short(y)}" r="{middle}" {paint}/>'
            case Raster(x, y, image):
                data = base64.b64encode(png(image)).decode()
                yield (
                    f'<image x="{x}" y="{y}" width="{image.width}" height="{image.height}" '
                    f'style="image-rendering:pixelated" xlink:href="data:image/png;base64,{data}"/>'
                )
            case Text():
                yield _text(shape, definitions)
            case Clipped(box, inner):
                x_, y_, wide, high = map(_short, box)
                name = f"clip_{x_}_{y_}_{wide}_{high}"
                rect = f'<rect x="{x_}" y="{y_}" width="{wide}" height="{high}"/>'
                definitions[name] = f'<clipPath id="{name}">{rect}</clipPath>\n'
                yield f'<g clip-path="url(#{name})">'
                yield from _elements(inner, definitions)
                yield "</g>"


def _text(text: Text, definitions: dict[str, str]) -> str:
    """Each letter stands where it does in the PNG."""
    scale = text.size / _face(text.bold, text.mono)["head"].unitsPerEm
    uses = []
    for letter, x in zip(text.text, fonts.starts(text.text, text.size, text.bold, text.mono)):
        name, path = _glyph(letter, text.bold, text.mono)
        if path:
            definitions[name] = f'<path id="{name}" d="{path}"/>\n'
            uses.append(f'<use xlink:href="#{name}" x="{round(x / scale)}"/>')
    x, y = text.start
    turn = " rotate(-90)" if text.turned else ""
    place = f"translate({x} {y}){turn} scale({scale:.6g} -{scale:.6g})"
    return f'<g transform="{place}" fill="{text.colour}">{"".join(uses)}</g>'


@cache
def _face(bold: bool, mono: bool) -> Any:
    return TTFont(fonts.font_file(bold, mono))


@cache
def _glyph(letter: str, bold: bool, mono: bool) -> tuple[str, str]:
    """An id that means the same in every figure, for a page that holds several; and the path."""
    face = _face(bold, mono)
    glyphs = face.getGlyphSet()
    pen = SVGPathPen(glyphs)
    glyphs[face.getBestCmap().get(ord(letter), ".notdef")].draw(pen)
    return f"{'m' if mono else 's'}{'b' if bold else ''}-{ord(letter):x}", pen.getCommands()


def _pen(colour: str, width: float) -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{_short(width)}"'


def _path(corners: Sequence[XY]) -> str:
    return "M" + "L".join(f"{_short(x)} {_short(y)}" for x, y in corners)


def _short(value: float) -> str:
    return f"{round(value, 2):z.12g}"
