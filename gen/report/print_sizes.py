"""How large a sheet prints a picture: as small as can be read, or written in. All in mm."""

from collections.abc import Sequence

from gen.core.question import Question
from gen.core.result import Image

_WIDEST, _TALLEST, _TALLEST_ON_REQUEST = 170, 90, 200
_SMALLEST_TEXT = 2.12
"""6 points, for indices and ticks."""
_CELL_TO_READ, _CELL_TO_WRITE_IN = 3, 10
_LOWEST_FIGURE, _LOWEST_CHOICE = 38, 26
_WIDEST_CHOICE = 80
"""Two to a row."""


def figure_width(image: Image, written_in: Question | None = None) -> float:
    scale = _readable(image, _LOWEST_FIGURE)
    if written_in and written_in.on_paper and not written_in.height_mm:
        scale = max(scale, _CELL_TO_WRITE_IN / (image.cell or 1))
    asked = min(written_in.height_mm, _TALLEST_ON_REQUEST) if written_in else 0
    height = max(min(scale * image.height, _TALLEST), asked)
    return round(min(height * image.width / image.height, _WIDEST), 1)


def choice_widths(images: Sequence[Image]) -> list[float]:
    """At one scale, so that no picture stands out."""
    scale = max(_readable(image, _LOWEST_CHOICE) for image in images)
    scale = min(scale, _WIDEST_CHOICE / max(image.width for image in images))
    return [round(scale * image.width, 1) for image in images]


def _readable(image: Image, lowest: float) -> float:
    """The least size of a pixel."""
    needs = (lowest, image.height), (_SMALLEST_TEXT, image.smallest_text), (_CELL_TO_READ, image.cell)
    return max(length / pixels for length, pixels in needs if pixels)
