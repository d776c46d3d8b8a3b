"""Find the blocks of rows in text or in a list."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from gen.core.faults import Fault, Message
from gen.core.text import plain_spaces
from gen.grids import code, lines, sections, shapes, size_limits, sizes
from gen.grids.cells import Alphabet, BareZero, Block, Line, Row

_CURLY_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[ \t,;]*$', re.IGNORECASE | re.MULTILINE)


@dataclass
class Finder:
    alphabet: Alphabet[Any]
    labels: bool
    size: int | None
    suffix: str | None
    skipped: list[Line]
    warnings: list[Message]

    def in_text(self, text: str) -> list[Block | Fault]:
        alphabet, warnings = self.alphabet, self.warnings
        text = plain_spaces(_FENCE.sub("", text) if "```" in text else text)
        size_limits.check_text(text, alphabet)
        declared, straight = _SEPARATOR_LINE.match(text), text.translate(_CURLY_QUOTES)
        found, code_lines = code.read(straight, self.suffix or "", alphabet, warnings)
        found = [block if isinstance(block, Fault) else self._cropped(block) for block in found]
        numbered = list(enumerate((text if alphabet.takes_any_text else straight).split("\n"), 1))
        for is_code, run in groupby(numbered[bool(declared) :], lambda line: line[0] in code_lines):
            plain = [] if is_code else list(run)
            for section in sections.sections(plain, alphabet, self.labels, self.skipped):
                if self.labels:
                    found.append(lines.cut_labelled(section, alphabet, warnings))
                else:
                    rows = lines.cut(section, alphabet, warnings, declared[1] if declared else "")
                    in_file = self.suffix is not None
                    found += sizes.split(
                        self._cropped(rows), alphabet, self.size, in_file, warnings
                    )
        return sorted(filter(None, found), key=_first_line)

    def in_list(self, items: list[Any]) -> list[Block | Fault]:
        """Its items are rows, as lists or as text; or the cells of one row."""
        if not any(isinstance(item, list) for item in items):
            texts = [(line, self._text(item, line)) for line, item in enumerate(items, 1)]
            return [self._cropped(lines.listed_rows(texts, self.alphabet, self.warnings))]
        rows = []
        for line, item in enumerate(items, 1):
            if isinstance(item, list):
                rows.append(Row([self._text(cell, line).strip() for cell in item], line, True))
            else:
                rows += lines.cut([(line, self._text(item, line))], self.alphabet, self.warnings)
        return [rows if self.labels else self._cropped(rows)]

    def _cropped(self, rows: Block) -> Block:
        return rows if self.alphabet.takes("") else shapes.cropped(rows)

    def _text(self, cell: object, line: int) -> str:
        if isinstance(cell, list):
            raise Fault.on_line(line, "A cell cannot be a list. For a 3-D array, use layers.")
        return self.alphabet.bare_zero if isinstance(cell, BareZero) else plain_spaces(str(cell))


def _first_line(block: Block | Fault) -> int:
    return block.messages[0].line or 0 if isinstance(block, Fault) else block[0].line
