"""Whether a scene's text has come through the box that it was drawn into."""

from gen.core.faults import Unavailable
from gen.draw.scene import Box, Scene, Text


class DoesNotFit(Unavailable):
    is_a_surprise = True

    def __init__(self, reason: str = "its text would not fit the box") -> None:
        super().__init__(reason)


def ensure_fits(scene: Scene) -> None:
    """No text may leave the picture, or lie on other text."""
    page = Box(0, 0, scene.width, scene.height)
    boxes = sorted(
        _inked(shape) for shape in scene.shapes if isinstance(shape, Text) and shape.text
    )
    under_way: list[Box] = []
    for box in boxes:
        under_way = [other for other in under_way if other.right > box.x]
        if not page.holds(box) or any(map(box.overlaps, under_way)):
            raise DoesNotFit
        under_way.append(box)


def _inked(text: Text) -> Box:
    """Letters do not reach the edges of their line."""
    return text.box.inset(text.size * 0.15)
