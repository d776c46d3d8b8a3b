from gen.core.faults import Unavailable
from gen.draw.drawing import Drawing
from gen.draw.page import Style
from gen.kinds.trace.answer import TraceAnswer


def order(answer: TraceAnswer, style: Style) -> Drawing:
    raise Unavailable("it is not written yet")
