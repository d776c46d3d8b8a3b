"""Paint rasters and text into a palette image, which encodes several times as fast as RGB."""

from functools import lru_cache

from PIL import Image

from gen.draw.raster import text_mask
from gen.draw.scene import Raster, Scene, Text
from gen.draw.theme import Theme, blend, palette_bytes

BACKGROUND, LINE, FAINT, ACCENT = range(4)
_FIRST_SHADE, _SHADES = 4, 12
_SHADE_OF = [
    _FIRST_SHADE + shade - 1 if (shade := round(cover * _SHADES / 255)) else BACKGROUND
    for cover in range(256)
]


def palette(theme: Theme) -> list[str]:
    """Sixteen colours: four for cells, and shades of ink for the edges of letters."""
    shades = [blend(theme.background, theme.ink, k / _SHADES) for k in range(1, _SHADES + 1)]
    return [theme.background, theme.line, theme.faint, theme.accent, *shades]


def paint(scene: Scene) -> Image.Image:
    """Text is always in ink, and must stand on the background."""
    image = Image.new("L", (scene.width, scene.height), BACKGROUND)
    for shape in scene.shapes:
        if isinstance(shape, Raster):
            image.paste(shape.image, (shape.x, shape.y))
        else:
            assert isinstance(shape, Text)
            image.paste(*_in_shades(shape))
    image.putpalette(palette_bytes(scene.palette))
    return image


@lru_cache(maxsize=512)
def _in_shades(text: Text) -> tuple[Image.Image, tuple[int, int]]:
    """Kept, since every frame has the same indices and legend."""
    mask, corner = text_mask(text)
    return mask.point(_SHADE_OF), corner
