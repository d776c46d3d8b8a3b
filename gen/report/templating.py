"""The Jinja environment that the report and the worksheets share."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gen.core.paths import templates_folder
from gen.core.words import counted, printable
from gen.draw.theme import ROLES, THEMES


def render(template: str, **context: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(templates_folder()),
        autoescape=True,  # `select_autoescape` would miss `*.html.j2`
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # each template runs once, so optimising costs more than it saves
    )
    environment.filters["counted"] = counted
    colours = {name: {r.replace("_", "-"): THEMES[name][r] for r in ROLES} for name in THEMES}
    return printable(environment.get_template(template).render(colours=colours, **context))
