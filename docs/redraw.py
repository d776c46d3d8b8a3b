"""Draw each picture of figures.md from the lines beside it, and fill in its alt text."""

import html
import re
from pathlib import Path

import yaml
from PIL import Image

import gen

PAGE = Path(__file__).with_name("figures.md")
EXAMPLE = re.compile(r'```yaml\n(?P<keys>[^`]*)```\s*</td><td><img src="(?P<path>[^"]*)"[^>]*>')


def redraw(example: re.Match[str]) -> str:
    figure = gen.run(**yaml.safe_load(example["keys"])).figure().frames[-1]
    (path,) = figure.save(PAGE.parent / example["path"])
    if path.suffix == ".png":  # the page shows it small
        with Image.open(path) as image:
            small = image.convert("RGB")
        small.thumbnail((960, 960), Image.Resampling.LANCZOS)
        small.save(path, optimize=True)
    return f'{example[0].rpartition(" alt=")[0]} alt="{html.escape(figure.alt)}">'


if __name__ == "__main__":
    PAGE.write_text(EXAMPLE.sub(redraw, PAGE.read_text("utf-8")), "utf-8", newline="\n")
