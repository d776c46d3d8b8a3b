"""Change code without moving any of its lines."""

from gen.tracing.recording import Role, Site

RECORDER = "gen_recorder_"
"""The unit. All that is added names it, so the code's own names cannot get in the way."""


class Edits:
    def __init__(self, code: str) -> None:
        self.code = code
        self._edits: list[tuple[int, int, str]] = []

    def insert(self, at: int, text: str) -> None:
        """After all that has been inserted there so far."""
        self.replace(at, at, text)

    def replace(self, start: int, end: int, text: str) -> None:
        self._edits.append((start, end, text))

    def applied(self) -> str:
        pieces, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            pieces += [self.code[done:start], f" {text} ", "\n" * self.code.count("\n", start, end)]
            done = end
        return "".join(pieces) + self.code[done:]

    def line(self, at: int) -> int:
        return self.code.count("\n", 0, at) + 1

    def site(self, start: int, end: int, role: Role) -> Site:
        return Site(self.line(start), self._column(start), self.line(end), self._column(end), role)

    def _column(self, at: int) -> int:
        return at - self.code.rfind("\n", 0, at) - 1


def call(name: str, *arguments: object) -> str:
    """Of the recorder."""
    return f"{RECORDER}.{name}({', '.join(map(str, arguments))})"
