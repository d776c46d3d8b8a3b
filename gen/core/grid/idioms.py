"""Clear program text of what is no part of a grid, and refuse what would have to be run."""

import re
from collections.abc import Callable

from gen.core.faults import Fault
from gen.core.words import quoted

STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""

_IGNORED = (
    r"//[^\n]*|/\*.*?(?:\*/|\Z)",
    r"#[ \t]*[^\W\d][^\n]*",  # only before a word, since `#` is also a live cell
    r"\bnew\s+\w+\s*(?:\[\s*\]\s*)+(?=\{)",
    r"\.toCharArray\(\)",
    r"(?<=\d)[fFdL](?=\s*[,;}])",
)
_CLUTTER = re.compile("|".join((f"({STRING})", *_IGNORED)), re.DOTALL)
_NULL_CHARACTER = re.compile(r"(?<=[{,=])(\s*)0(?=\s*[,};])")
_COMPUTED = re.compile(
    "|".join(
        (
            r"\]\s*(?:[-+*/%|&^]=|\+\+|--)",
            r"(?:\+\+|--)\w+\[",
            r"(?<![\]\w])\w+\[[^\[\],\n]+\]\s*=(?!=)",  # a whole row is replaced
            r"\]\s*\]\)?[ \t]*[-+*/@.]",
            r"\]\s*\*\s*\d",
            r"\b(?:Arrays\.fill|arraycopy)\(|\.(?:reshape|append|reverse)\(",
        )
    )
)


def cleared(text: str, has_symbols: bool) -> str:
    """The text with every offset and line break where it was."""
    text = _CLUTTER.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)
    if has_symbols and re.search("'[A-Za-z]'", text):  # among characters, a bare 0 is none
        text = _NULL_CHARACTER.sub(r"\1_", text)
    return text


def refuse_computing(text: str, line_at: Callable[[int], int]) -> None:
    without_strings = re.sub(STRING, lambda match: "_" * len(match[0]), text)
    if match := _COMPUTED.search(without_strings):
        start = text.rfind("\n", 0, match.end() - 1) + 1
        raise must_be_run(text[start:].partition("\n")[0], line_at(start))


def must_be_run(code: str, line: int) -> Fault:
    return Fault.on_line(
        line,
        f"{quoted(code)} would have to be run, and gen runs no code. "
        "Give the finished grid: a literal, or one assignment for each cell.",
    )
