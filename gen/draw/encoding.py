"""From a picture to the bytes of its files."""

import io
from collections.abc import Callable, Iterator, Sequence

from PIL import Image

from gen.draw import indexed, raster
from gen.draw.drawing import Animation
from gen.draw.scene import Scene, Text
from gen.draw.theme import DPI

_PNG_EFFORT = 3
"""zlib's level. The default, 6, takes twice as long for files a fifth smaller."""


def encode(
    picture: Scene | Animation,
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
        return _gif((painted(read_out(scene)) for scene in picture.scenes), picture.frame_ms)
    scene, vectors = read_out(picture), {}
    forms = () if scene.pixels_only else vector_forms
    if scene.is_plot or forms:
        from gen.draw import vector  # matplotlib is slow to import, and many builds never need it

        with vector.figure_of(scene) as figure:
            image = vector.pixels(figure) if scene.is_plot else painted(scene)
            vectors = {form: vector.encode(figure, form) for form in forms}
    else:
        image = painted(scene)
    return {"png": _png(image), **vectors}, image.size


def painted(scene: Scene) -> Image.Image:
    if scene.is_plot:
        from gen.draw import vector

        with vector.figure_of(scene) as figure:
            return vector.pixels(figure)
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
