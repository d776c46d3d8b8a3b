"""The types of the keys that say how any kind's figures look."""

from typing import Annotated, get_args

from gen.contract.fields import converted, described, squeezed, to_choice, to_number
from gen.core import limits
from gen.core.language import Language
from gen.draw.page import Part
from gen.draw.scene import HALF_SLIDE, SLIDE

_BOXES = {"full": SLIDE, "half": HALF_SLIDE}
_PARTS = {part: part for part in get_args(Part)}
_LANGUAGES = {language.value: language.value for language in Language}


def _to_box(value: object) -> tuple[int, int]:
    if isinstance(value, str) and squeezed(value) in _BOXES:
        return _BOXES[squeezed(value)]
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f"must be full, half or [width, height], not {described(value)}.")
    width, height = (int(to_number(side, 1, limits.LARGEST_FIT, whole=True)) for side in value)
    if width < limits.SMALLEST_FIT[0] or height < limits.SMALLEST_FIT[1]:
        raise ValueError(
            f"[{width}, {height}] is too small for text that the back row can read. Give at "
            f"least {list(limits.SMALLEST_FIT)}, in pixels of a 1920 x 1080 slide."
        )
    return width, height


def _to_parts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else str(value).split(",")
    return tuple(sorted({to_choice(item, _PARTS) for item in items}))


_SIDES = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
_SOME_PARTS = {"type": "array", "items": {"enum": list(_PARTS)}}
Fit = Annotated[tuple[int, int], converted(_to_box, {"anyOf": [{"enum": list(_BOXES)}, _SIDES]})]
Hidden = Annotated[
    tuple[Part, ...],
    converted(_to_parts, {"anyOf": [{"type": "string", "examples": list(_PARTS)}, _SOME_PARTS]}),
]
TypedLanguage = Annotated[
    Language,
    converted(lambda value: Language(to_choice(value, _LANGUAGES)), {"enum": list(_LANGUAGES)}),
]
