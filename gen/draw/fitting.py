"""How much of its box a scene takes, and whether its text has come through whole."""

from gen.core.faults import Unavailable
from gen.draw.scene import Box, Chart, Disc, Raster, Rect, Scene, Shape, Text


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


def bounds(scene: Scene) -> Box:
    """The smallest box that holds all that is drawn."""
    if scene.is_plot or not scene.shapes:  # a chart's ticks lie outside its box
        return Box(0, 0, scene.width, scene.height)
    boxes = [_extent(shape) for shape in scene.shapes]
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)


def _extent(shape: Shape) -> Box:
    if isinstance(shape, Rect | Text | Chart):
        return shape.box
    if isinstance(shape, Raster):
        return Box(shape.x, shape.y, *shape.image.size)
    if isinstance(shape, Disc):
        return Box.around(shape.centre, 2 * shape.radius, 2 * shape.radius)
    xs, ys = zip(*shape.points)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
