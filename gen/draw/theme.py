"""The colours and measures that Pillow, matplotlib and the report share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Tone = Literal["ink", "muted", "line", "accent", "good", "bad", "extra"]
Tint = Literal["background", "surface", "accent_tint", "good_tint", "bad_tint"]

DPI = 144
"""1920 pixels are then the 13.33 inches of a 16:9 slide."""
TICK = 10
"""The length of a tick on an axis, in pixels."""


@dataclass(frozen=True)
class Theme:
    """Every tone but `line` has 4.5:1 contrast with every tint; `line` has 3:1.

    The hues are Okabe and Ito's, darkened or lightened until they may be used for text.
    """

    name: str
    background: str
    surface: str
    accent_tint: str
    good_tint: str
    bad_tint: str
    faint: str
    """For guide lines that carry no meaning."""
    line: str
    ink: str
    muted: str
    accent: str
    good: str
    bad: str
    extra: str

    def __getitem__(self, role: Tone | Tint) -> str:
        colour: str = getattr(self, role)
        return colour

    @property
    def is_for_paper(self) -> bool:
        return self.name == "print"


LIGHT = Theme(
    "light",
    background="#ffffff",
    surface="#f3f5f7",
    accent_tint="#dcedf9",
    good_tint="#dcf3ea",
    bad_tint="#fde7da",
    faint="#dde2e7",
    line="#7b848e",
    ink="#1a1f24",
    muted="#545d67",
    accent="#0069a6",
    good="#007355",
    bad="#b04400",
    extra="#9c3f78",
)
DARK = Theme(
    "dark",
    background="#14181d",
    surface="#1f252c",
    accent_tint="#15354b",
    good_tint="#123a2f",
    bad_tint="#482814",
    faint="#303841",
    line="#7f8994",
    ink="#f0f3f6",
    muted="#adb6c0",
    accent="#56b4e9",
    good="#3ccb9f",
    bad="#ff9a5c",
    extra="#e6a5c9",
)
PRINT = Theme(
    "print",
    background="#ffffff",
    surface="#f2f2f2",
    accent_tint="#dedede",
    good_tint="#dedede",
    bad_tint="#dedede",
    faint="#d4d4d4",
    line="#7a7a7a",
    ink="#000000",
    muted="#3c3c3c",
    accent="#000000",
    good="#000000",
    bad="#000000",
    extra="#000000",
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK, PRINT)}


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def palette_bytes(colours: Iterable[str]) -> bytes:
    return b"".join(bytes(rgb(colour)) for colour in colours)


def blend(start: str, end: str, share: float) -> str:
    mixed = (round(a + (b - a) * share) for a, b in zip(rgb(start), rgb(end)))
    return "#" + bytes(mixed).hex()
