"""Text that puts a figure on a slide. Paths start at the output folder."""

import html
import re
from collections.abc import Sequence
from urllib.parse import quote

from gen.core.result import Figure, Image, Result

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>&$~^@{}|#!]")
_LATEX_TEXT = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)
# In a file name, LaTeX takes no escapes: each of these must expand to the bare character.
_LATEX_NAMES = {"%": "@percentchar", "#": "c_hash_str", "{": "@charlb", "}": "@charrb"}
_LATEX_PATH = {ord(mark): rf"\csname {name}\endcsname " for mark, name in _LATEX_NAMES.items()}
_FIT = r"width=\linewidth,height=0.8\textheight,keepaspectratio"


def snippets(result: Result, figure: Figure) -> dict[str, str]:
    images = figure.images
    found = {
        "Markdown": "\n\n".join(_markdown(result, image) for image in images),
        "Quarto": _quarto(result, images),
        "HTML": "\n".join(_html(result, image) for image in images),
    }
    # LaTeX shows no GIF, but it can play the series that the GIF stands for.
    stills = [other for other in result.outcome.figures if other.name == figure.replaces]
    if not figure.replaces or stills:
        found["LaTeX"] = _latex(result, stills[0] if stills else figure)
    return found


def _file(image: Image, preferred: str) -> str:
    return next((name for name in image.files if name.endswith(preferred)), image.files[0])


def _markdown(result: Result, image: Image) -> str:
    alt = _MARKDOWN_MARKS.sub(r"\\\g<0>", image.alt)
    return f"![{alt}]({quote(result.path(image.files[0]))})"


def _quarto(result: Result, images: Sequence[Image]) -> str:
    lines = []
    for index, image in enumerate(images):
        alt = image.alt.replace("\\", "\\\\").replace('"', '\\"')
        attributes = (".fragment " if index else "") + f'fig-alt="{alt}"'
        lines.append(f"![]({quote(result.path(image.files[0]))}){{{attributes}}}")
    return lines[0] if len(lines) == 1 else "\n\n".join(["::: {.r-stack}", *lines]) + "\n:::"


def _html(result: Result, image: Image) -> str:
    return (
        f'<img src="{quote(result.path(_file(image, ".svg")))}" alt="{html.escape(image.alt)}" '
        f'width="{image.width}" height="{image.height}" style="max-width: 100%; height: auto">'
    )


def _latex(result: Result, figure: Figure) -> str:
    images = figure.images
    first, last = images[0].number or 0, images[-1].number or 0
    if len(images) == 1:
        return _included(result, images[0], "")
    if last - first + 1 != len(images):  # \animategraphics needs every number
        return "%\n".join(_included(result, image, f"<{k}>") for k, image in enumerate(images, 1))
    rate = 1000 / figure.frame_ms
    stem = _latex_path(result.path(f"{figure.name}-"))
    options = f"controls,{_FIT},alttext={{{figure.alt.translate(_LATEX_TEXT)}}}"
    return (
        "% in the preamble: \\usepackage{animate}\n"
        f"\\animategraphics[{options}]{{{rate:.3g}}}{{{stem}}}{{{first}}}{{{last}}}"
    )


def _latex_path(path: str) -> str:
    """A space after a command, or after another space, would be swallowed."""
    return re.sub(r"(?<= ) ", r"\\space ", path.translate(_LATEX_PATH))


def _included(result: Result, image: Image, overlay: str) -> str:
    path = _latex_path(result.path(_file(image, ".pdf")))
    alt = image.alt.translate(_LATEX_TEXT)
    return f"\\includegraphics{overlay}[{_FIT},alt={{{alt}}}]{{{path}}}"
