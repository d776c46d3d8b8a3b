"""The kinds by name. Each is imported when first used, so that a board loads no Life."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

from gen.contract.kind import AnyKind

_FOLDERS = ("sin", "tictactoe", "array", "life", "magic", "cannon", "trace", "gallery", "text")

PATTERN_KIND = "life"
"""The kind of a pattern file that no scenario refers to."""


def starter(name: str) -> Path:
    return Path(__file__).parent / name / "starter.yaml"


class _Kinds(Mapping[str, AnyKind]):
    def __getitem__(self, name: str) -> AnyKind:
        if name not in _FOLDERS:
            raise KeyError(name)
        kind: AnyKind = import_module(f"{__package__}.{name}.kind").KIND
        return kind

    def __iter__(self) -> Iterator[str]:
        return iter(_FOLDERS)

    def __len__(self) -> int:
        return len(_FOLDERS)


KINDS = _Kinds()
