from gen.core.faults import Unavailable
from gen.draw.drawing import Drawing
from gen.draw.page import Style
from gen.kinds.trace.answer import TraceAnswer


def steps(answer: TraceAnswer, style: Style) -> Drawing:
    raise Unavailable("it is not written yet")


def final(answer: TraceAnswer, style: Style) -> Drawing:
    raise Unavailable("it is not written yet")


def animation(answer: TraceAnswer, style: Style) -> Drawing:
    raise Unavailable("it is not written yet")


def question(answer: TraceAnswer, style: Style) -> Drawing:
    raise Unavailable("it is not written yet")
