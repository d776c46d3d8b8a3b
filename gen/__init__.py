"""Slide figures, checked answers and worksheets for a first programming course."""

from gen.kinds.cannon.rules import Cannon, Point, Target

__version__ = "1.0.0"
__all__ = ["Cannon", "Point", "Target", "__version__"]
