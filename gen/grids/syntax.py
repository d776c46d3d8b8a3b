"""Program text, or lists as programs print them, as statements of words and brackets."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from gen.core import limits
from gen.core.faults import Fault
from gen.grids.languages import STRING

_TOKEN = re.compile(
    rf"{STRING.pattern}|[\w.$]+(?:(?<=[\d.][eE])[-+]\d+)?|[-+*/%&|^<>=!:]=|\+\+|--|[-=]>"
    r"|\n(?!\s{0,80}(?:\.[a-z]|,))|\S"
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_STARTS_A_LIST = re.compile(r"""\s*(?:[{"'\d-]|\w+\s*[,}])""")
_NEW = re.compile(r"new (?:[\w.]+ |[<>\[] )*$")
_LISTS_ITS_ARGUMENTS = re.compile(r"(?:.*\.)?(?:\w*List\.of|asList|\w*(?:[lL]ist|[aA]rray)Of)")
_KEEPS_ITS_ARGUMENT = re.compile(r"(?:\w+\.)?(?:(?:as)?array|[mM]atrix|tensor|list|tuple|\w+List)")


@dataclass(slots=True, eq=False)
class Item:
    """A word or a mark; or a statement or an opening bracket, with all that stands inside it."""

    text: str
    line: int
    is_glued: bool = False
    """No space stands before it."""
    inside: "list[Item]" = field(default_factory=list)
    is_list: bool = False
    """These brackets hold values: they are no call, and no subscript."""
    depth: int = 0
    """Of a statement: how many blocks in braces are around it."""

    @property
    def is_word(self) -> bool:
        return self.text[0].isalpha() or self.text[0] == "_"


def statements(text: str) -> list[Item]:
    """Each has no text of its own. Those of a block follow the one that opens it."""
    breaks = [match.start() for match in re.finditer("\n", text)]
    found = [Item("", 1)]
    stack, before, end = [found[0]], Item(";", 0), -1
    for match in _TOKEN.finditer(text):
        item = Item(match[0], bisect_left(breaks, match.start()) + 1, match.start() == end)
        top, end = stack[-1], match.end()
        follows_a_header = top.text in "(" and (before.is_word or before.text[-1] in ")>")
        if item.text == "{" and follows_a_header and not _STARTS_A_LIST.match(text, end):
            found.append(Item("", item.line, depth=len(stack)))
            stack.append(found[-1])
            continue
        if not top.text and item.text in ("}", ";", "\n"):
            if item.text == "\n" and before.text in ("=", ":="):
                continue
            del stack[max(1, len(stack) - (item.text == "}")) :]
            if not stack[-1].text:
                found.append(Item("", item.line, depth=stack[-1].depth))
                stack[-1] = found[-1]
        elif top.text and item.text in _CLOSERS.values():
            if item.text != _CLOSERS[top.text]:
                remark = f'This "{item.text}" closes nothing. Check the brackets.'
                raise Fault.on_line(item.line, remark)
            if text.endswith((", ]", ",  ]", "[ ]"), 0, end):  # how Java prints a last blank cell
                top.inside.append(Item(" " if text[end - 3] == "," else "  ", item.line))
            stack.pop()
            _settle(stack[-1].inside)
        elif item.text != "\n" or before.text != ",":
            top.inside.append(item)
            stack += [item] if item.text in _CLOSERS else []
        if len(stack) > limits.YAML_DEPTH:
            raise Fault.on_line(item.line, "These brackets nest past the limit.")
        before = before if item.text == "\n" else item
    if opener := stack[-1].text:
        remark = f'This "{opener}" is never closed. Add "{_CLOSERS[opener]}".'
        raise Fault.on_line(stack[-1].line, remark)
    return [statement for statement in found if statement.inside]


def between(items: list[Item], *marks: str) -> list[list[Item]]:
    parts: list[list[Item]] = [[]]
    for item in items:
        if item.text in marks:
            parts.append([])
        elif item.text != "\n":
            parts[-1].append(item)
    return parts


def _settle(items: list[Item]) -> None:
    """Decide what the brackets that end these items are, and drop `new int[]` or `List.of`."""
    group, callee = items.pop(), items[-1] if items else Item(",", 0)
    is_call = (callee.is_word or callee.text in "[(>") and not callee.is_list
    is_call = is_call and callee.text not in ("return", "in")
    new = _NEW.search("".join(f"{item.text} " for item in items[-12:])) if is_call else None
    maker = items[-len(new[0].split()) :] if new else [callee]
    name = maker[bool(new) and len(maker) > 1].text
    first = between(group.inside[:4], ",")[0] if group.text == "(" else []
    if group.text == "[":
        group.is_list = not (is_call and group.is_glued)
    elif group.text == "{" or _LISTS_ITS_ARGUMENTS.fullmatch(name):
        group.is_list = True
        del items[len(items) - len(maker) * bool(new or group.text == "(") :]
    elif len(first) == 1 and not first[0].is_word and _KEEPS_ITS_ARGUMENT.fullmatch(name):
        group = first[0]
        del items[-len(maker) :]
    else:
        group.is_list = not is_call and any(item.text == "," for item in group.inside)
    items.append(group)
