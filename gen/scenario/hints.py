"""Where YAML surprises people, say what happened and how to mend it."""

import re

import yaml

from gen.core.faults import Message
from gen.core.words import quoted
from gen.scenario.node import Node

_KEY = r"\s*(?:- +)*[\w-]+: +"
_BLOCK = 'put "|" after the key and indent the rows below it'
# Each is a pattern for the offending line, and the advice if it matches.
_HINTS = (
    (r" *\t", "A tab indents this line, which YAML forbids. Indent with spaces."),
    (
        r"(?: *(?:- +)*[\w-]+ *:| *-| *)[\u00a0\u2003]",
        "This line has a non-breaking space, as text from the web may. Type a plain space instead.",
    ),
    (r"```", "This is a Markdown code fence. Delete it, and the one at the end."),
    (
        _KEY + r"""[^\s"'\[{|>].*:(?:\s|$)""",
        "A colon inside a value ends it, in YAML. Put quotes around the whole value.",
    ),
    (
        rf"(?:{_KEY}|\s*- +|\s+)[*&!%@`]",
        f"YAML gives this first character a meaning. Put quotes around the value, or {_BLOCK}.",
    ),
    (
        _KEY + r"""(["'\[]).*["'\]]\s*[^\s,#\]}]""",
        f"YAML ends the value at its closing mark. Put quotes around all of it, or {_BLOCK}.",
    ),
    (r"\s*[\w-]+:[^\s:]", "YAML needs a space after a key's colon. Add one."),
    (
        r".*[\[,]\s*[?*#]",
        'Inside [ ], YAML gives "?", "*" and "#" a meaning. Put quotes around them.',
    ),
    (r"\s*[|+]|\s+[-.#_ ]+$", f"YAML cannot tell that this is a row of a grid: {_BLOCK}."),
)
_GENERAL = (
    'Check the indentation, brackets and quotes. Under a "|", no row may start left of the '
    'first, unless you write "|2".'
)
_BACKSLASH = (
    'Inside double quotes, a backslash starts an escape. Write "/" for it in a path, and double '
    "it elsewhere."
)
_ENDS_IN_A_BACKSLASH = re.compile(r'(?:^|[:-] +)"[^"]*[^"\\]\\"[\s,\]}]*$')
_MEANT_AS_TEXT = re.compile(r"#(?:\S| \d)")


def explain_syntax_error(error: yaml.YAMLError, text: str) -> Message:
    lines = text.split("\n")
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        control = re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", text)
        line = text.count("\n", 0, control.start()) + 1 if control else 1
        return Message("This line holds a control character, which YAML forbids. Delete it.", line)
    at, problem = error.problem_mark.line, error.problem or ""
    if "nesting" in problem:
        return Message("This nests past the limit. Check the brackets.", at + 1)
    at = min(at, len(text.rstrip().split("\n")) - 1)
    opened = min(error.context_mark.line, at) if error.context_mark else at
    if "quoted" in (error.context or "") and re.search("escape|hex", problem):
        return Message(f"{quoted(lines[at])}: {_BACKSLASH}", at + 1)
    if re.search("flow|quoted|simple key", error.context or ""):
        at = opened  # the parser only noticed later that something here never ends
    for index in range(at, opened - 1, -1):  # the quote that should close the value is escaped
        if _ENDS_IN_A_BACKSLASH.search(lines[index][:500]):
            return Message(f"{quoted(lines[index])}: {_BACKSLASH}", index + 1)
    for index in (at, at - 1) if at and "mapping values" in problem else (at,):
        for pattern, advice in _HINTS:
            if re.match(pattern, lines[index][:500]):
                return Message(f"{quoted(lines[index])}: {advice}", index + 1)
    return Message(f"{quoted(lines[at])} is not valid YAML: {error.problem}. {_GENERAL}", at + 1)


def lost_to_comment(key: str, node: Node) -> Message | None:
    """A warning for `title: Homework #3`, which YAML reads as `Homework`."""
    if node.style or not _MEANT_AS_TEXT.match(node.comment):
        return None
    text = f"YAML drops {quoted(node.comment)} from {key} as a comment."
    return Message(f"{text} Put quotes around the value.", key=(key,))


def folded_code(key: str, node: Node) -> Message | None:
    """A warning for code between ``` lines, where YAML has joined those lines."""
    if not (node.folded and "```" in node.value):
        return None
    text = f"YAML has folded the lines of {key}, and so of its code."
    return Message(f'{text} Put "|" after the key to keep them apart.', key=(key,))


def lost_backslash(key: str, typed: str) -> Message:
    mended = re.sub(r"\\+", "/", typed)
    text = f"{key} is {quoted(typed)}, but inside double quotes a backslash starts an escape."
    return Message(f"{text} Write {quoted(mended)}.", key=(key,))


def missing_value(key: str, node: Node) -> str:
    if node.comment:
        text = f"{key} has no value, since YAML takes {quoted(node.comment)} for a comment."
        return f"{text} Put quotes around it."
    return f'{key} has no value. Give it one, or remove the key. Rows that start with "#" need "|".'
