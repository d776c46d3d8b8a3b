"""A question's answers as blanks to fill in."""

from collections.abc import Sequence
from decimal import Decimal

from gen.core.faults import Stop
from gen.core.numbers import in_full
from gen.core.words import one_line, quoted
from gen.report.exam import Item
from gen.report.lms.model import Blank, Line, Typed

LONGEST_NUMBER = 14
"""Characters. An LMS compares numbers as doubles, so would take a near miss for a longer one."""
_TRUTH = ("true", "false")


def typed_answers(item: Item) -> Typed:
    lines = []
    for label, value in item.question.answers.items():
        values = value if isinstance(value, list | tuple) else [value]
        blanks = [_blank(each, item.question.options.get(label, ())) for each in values]
        if not blanks or None in blanks:
            raise Stop(
                f"{item.result.source}:{item.result.line}: The answer for {quoted(label)} cannot "
                "be typed into an LMS. Give this scenario choices, as in choices: 4."
            )
        lines.append(Line(one_line(label), tuple(filter(None, blanks))))
    return Typed(tuple(lines))


def _blank(value: object, options: Sequence[str]) -> Blank | None:
    if isinstance(value, bool):
        return Blank(str(value).lower(), options=_TRUTH)
    if isinstance(value, int | float | Decimal):
        text = in_full(value)
        return Blank(text, is_a_number=len(text) <= LONGEST_NUMBER)
    if not isinstance(value, str):
        return None
    text = value.strip()  # as both LMSs do to what is typed
    if not text or not text.isprintable() or (options and text not in options):
        return None
    return Blank(text, options=tuple(options))
