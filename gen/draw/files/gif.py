"""GIF, a frame at a time. Pillow's `save` would hold every frame in memory."""

from collections.abc import Callable, Iterator
from typing import Any

from PIL import GifImagePlugin, Image, ImageChops

_LEAVE_IN_PLACE = 1


def gif(
    first: Image.Image,
    others: Iterator[Image.Image],
    frame_ms: int,
    indexed: Callable[[Image.Image], Image.Image],
) -> bytes:
    """Each frame holds only what has changed. Frames with a palette must all have the same."""
    timing = {"duration": round(frame_ms, -1), "disposal": _LEAVE_IN_PLACE}
    start = indexed(first)
    header, _ = GifImagePlugin.getheader(start.copy(), info={"loop": 0, "optimize": False})
    parts = [*header, *GifImagePlugin.getdata(start, (0, 0), **timing)]
    before = first
    for frame in others:
        changes = ImageChops.difference(frame, before)
        box = changes.getbbox() or (0, 0, 1, 1)
        part, more = frame.crop(box), dict[str, Any]()
        if frame.mode == "P":
            more["transparency"] = len(frame.getpalette() or ()) // 3
            part.paste(more["transparency"], mask=_zeros(changes.crop(box)))
        else:
            part, more["include_color_table"] = indexed(part), True
        parts += GifImagePlugin.getdata(part, box[:2], **timing, **more)
        before = frame
    return b"".join(parts) + b";"


def _zeros(indices: Image.Image) -> Image.Image:
    return indices.point([255] + [0] * 255, "1")
