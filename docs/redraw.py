"""Draw each picture of figures.md from the lines beside it, and fill in its alt text."""

import html
import re
from pathlib import Path

import yaml
from PIL import Image

import gen
from gen.api.figure import Figure

PAGE = Path(__file__).with_name("figures.md")
LOOPS = "scenarios/2-arrays/2-loops.yaml"
EXAMPLE = re.compile(r'```yaml\n(?P<keys>[^`]*)```\s*</td><td><img src="(?P<path>[^"]*)"[^>]*>')


def redraw(example: re.Match[str]) -> str:
    figure = gen.run(**yaml.safe_load(example["keys"])).figure().frames[-1]
    save_small(figure, PAGE.parent / example["path"])
    return f'{example[0].rpartition(" alt=")[0]} alt="{html.escape(figure.alt)}">'


def save_small(figure: Figure, path: Path) -> None:
    figure.save(path)
    if path.suffix == ".png":  # a GIF is small already
        with Image.open(path) as image:
            small = image.convert("RGB")
        small.thumbnail((960, 960), Image.Resampling.LANCZOS)
        small.save(path, optimize=True)


def redraw_the_readmes_trace() -> None:
    scenarios = yaml.safe_load_all((PAGE.parent.parent / LOOPS).read_bytes())
    keys = next(each for each in scenarios if each["id"] == "loops/corner")
    save_small(gen.run(**keys).figure("steps").frames[-1], PAGE.parent / "figures/sample-trace.png")


if __name__ == "__main__":
    PAGE.write_text(EXAMPLE.sub(redraw, PAGE.read_text("utf-8")), "utf-8", newline="\n")
    redraw_the_readmes_trace()
