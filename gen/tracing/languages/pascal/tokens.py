"""Split Pascal into tokens, and hand them to a parser one by one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

RESERVED = frozenset(
    re.findall(
        r"\w+",
        """and array asm begin bitpacked case const constructor cppclass destructor div do downto
        else end exports file finalization for function goto if implementation in inherited
        initialization interface label library mod nil not object of operator or otherwise packed
        procedure program property record repeat resourcestring set shl shr string then threadvar
        to type unit until uses var while with xor""",
    )
)

_TOKEN = re.compile(
    r"""(?P<gap> \s+ | //.* | \ufeff )
    | (?P<comment> \{ | \(\* )
    | (?P<word> &?[a-z_]\w* )
    | (?P<quoted> (?: '[^'\n]*' | \#\$[\da-f]+ | \#\d+ )+ )
    | (?P<number> \d+ (?:\.(?![.)])\d*)? (?:e[-+]?\d+)? | [$%&][\da-f]+ )
    | (?P<sign> [-+*/:<>]= | <> | >< | << | >> | \*\* | \.\. | \(\. | \.\) | . )""",
    re.VERBOSE | re.IGNORECASE,
)
_FLAT_COMMENTS = re.compile(r"\{\$mode\s+(tp|delphi)", re.IGNORECASE)
_DIGRAPHS = {"(.": "[", ".)": "]"}


class Unreadable(Exception):
    """The parser is lost. Whether the code is wrong is for the compiler to say."""

    def __init__(self, position: int) -> None:
        self.position = position


class Token(NamedTuple):
    kind: str
    text: str
    """In lower case, but for a quoted one."""
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        return self.kind == "word" and self.text not in RESERVED


class Tokens:
    def __init__(self, code: str) -> None:
        self.code, self.all, self._at = code, list(_scan(code)), 0

    def peek(self, ahead: int = 0) -> Token:
        if self._at + ahead < len(self.all):
            return self.all[self._at + ahead]
        last = self.all[-1].end if self.all else 0  # a comment may follow
        return Token("end", "", last, last)

    @property
    def end(self) -> int:
        """Of the last token taken."""
        return self.all[self._at - 1].end if self._at else 0

    def sees(self, *texts: str) -> bool:
        return self.peek().text in texts

    def take(self, *texts: str) -> Token:
        """The next token, which must be one of `texts` if there are any."""
        token = self.peek()
        if token.kind == "end" or (texts and token.text not in texts):
            raise Unreadable(token.start)
        self._at += 1
        return token

    def accept(self, *texts: str) -> Token | None:
        return self.take() if self.sees(*texts) else None

    def names(self) -> list[Token]:
        names = [self.take()]
        while self.accept(","):
            names.append(self.take())
        return names

    def skip_to(self, *texts: str) -> list[Token]:
        """All before the first of `texts` that is outside brackets."""
        skipped, depth = [], 0
        while depth or not self.sees(*texts):
            skipped.append(token := self.take())
            depth += (token.text in ("(", "[")) - (token.text in (")", "]"))
        return skipped

    def spelling(self, token: Token) -> str:
        return self.code[token.start : token.end]

    def between(self, start: int, end: int) -> str:
        """That code on one line, with no comments."""
        return " ".join(token.text for token in self.all if start <= token.start < end)


def _scan(code: str) -> Iterator[Token]:
    at, do_comments_nest = 0, not _FLAT_COMMENTS.search(code)
    while match := _TOKEN.match(code, at):
        kind, text, at = str(match.lastgroup), match.group(), match.end()
        if kind == "comment":
            at = _comment_end(code, at, text, do_comments_nest)
        elif kind != "gap":
            text = text if kind == "quoted" else _DIGRAPHS.get(text, text.lower())
            yield Token(kind, text, match.start(), at)


def _comment_end(code: str, at: int, opening: str, nests: bool) -> int:
    depth = 1
    for mark in re.compile(r"[{}]" if opening == "{" else r"\(\*(?!\))|\*\)").finditer(code, at):
        depth += nests if mark.group() == opening else -1
        if not depth:
            return mark.end()
    return len(code)
