"""What a kind's figure functions return, and its encoding as files."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Union

from PIL import Image

from gen.draw import indexed, raster
from gen.draw.scene import DPI, Scene, Text

if TYPE_CHECKING:
    from gen.draw.plot import Plot

GIF_SCALE = 2 / 3
_PNG_EFFORT = 3
"""zlib's level. The default, 6, takes twice as long for files a fifth smaller."""


@dataclass(frozen=True)
class Animation:
    scenes: Iterable[Scene]
    frame_ms: int


Picture = Union[Scene, Animation, "Plot"]


@dataclass(frozen=True)
class Frame:
    picture: Picture
    alt: str
    number: int | None = None


@dataclass(frozen=True)
class Drawing:
    """One picture, or a series, whose frames are made one at a time as they are needed."""

    alt: str
    frames: Iterable[Frame]
    frame_ms: int = 1000
    replaces: str | None = None


def single(picture: Picture, alt: str, replaces: str | None = None) -> Drawing:
    return Drawing(alt, [Frame(picture, alt)], replaces=replaces)


def encode(
    picture: Picture,
    vector_forms: Sequence[str],
    on_text: Callable[[str], None] = lambda text: None,
) -> tuple[dict[str, bytes], tuple[int, int]]:
    """The picture's bytes by extension, pixels first, and its size. `on_text` gets all it says."""

    def read_out(scene: Scene) -> Scene:
        for shape in scene.shapes:
            if isinstance(shape, Text):
                on_text(shape.text)
        return scene

    if isinstance(picture, Animation):
        return _gif((indexed.paint(read_out(scene)) for scene in picture.scenes), picture.frame_ms)
    if isinstance(picture, Scene) and (picture.pixels_only or not vector_forms):
        image = painted(read_out(picture))
        return {"png": _png(image)}, image.size
    from gen.draw import vector  # matplotlib is slow to import, and many builds never need it

    if isinstance(picture, Scene):
        image, figure = painted(read_out(picture)), vector.blank_figure(picture)
        vector.paint(picture, figure)
    else:
        figure = picture.finished()
        image = vector.pixels(figure)
        for text in vector.texts(figure):
            on_text(text)
    vectors = {form: vector.encode(figure, form) for form in vector_forms}
    return {"png": _png(image), **vectors}, image.size


def painted(scene: Scene) -> Image.Image:
    return indexed.paint(scene) if scene.palette else raster.paint(scene)


def _png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", dpi=(DPI, DPI), compress_level=_PNG_EFFORT)
    return buffer.getvalue()


def _gif(frames: Iterator[Image.Image], frame_ms: int) -> tuple[dict[str, bytes], tuple[int, int]]:
    first, buffer = next(frames), io.BytesIO()
    timing = {"duration": round(frame_ms, -1), "loop": 0}
    first.save(buffer, "GIF", save_all=True, append_images=frames, optimize=False, **timing)
    return {"gif": buffer.getvalue()}, first.size
