"""How large a figure comes out on a worksheet."""

import math

from gen.draw.page import Style
from gen.draw.scene import SLIDE

WIDEST_MM = 170
PX_PER_MM = SLIDE[0] / WIDEST_MM
TALLEST = (SLIDE[0], round(205 * PX_PER_MM))
"""The box that leaves room on a page for the question's words."""


def has_the_page(style: Style) -> bool:
    """A sheet's own figure may take another shape than its box. A gallery's panel may not."""
    return style.is_for_a_sheet and style.box == SLIDE


def millimetres(pixels: float) -> int:
    return math.ceil(pixels / PX_PER_MM)
