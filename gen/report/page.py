"""index.html: faults first, then the verdict tables, then every scenario."""

import base64
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from gen.contract.kind import Kind
from gen.core.result import Image, Result
from gen.report.snippets import snippets
from gen.report.templating import render

_MEDIA_TYPES = {
    "png": "image/png",
    "gif": "image/gif",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
}


@dataclass(frozen=True)
class Card:
    result: Result
    anchor: str
    kind_label: str

    @property
    def thumbnail(self) -> Image | None:
        """Of a figure that shows the answer, where there is one."""
        stills = [figure for figure in self.result.outcome.figures if not figure.is_series]
        stills.sort(key=lambda figure: figure.name == "question")
        return stills[0].images[0] if stills else None


def report_page(
    results: Sequence[Result],
    kinds: Mapping[str, Kind],
    title: str,
    has_deck: bool,
    embed: Callable[[str], bytes] | None,
) -> str:
    """With `embed`, which reads a file of the output, the page needs no other file."""

    def url(path: str) -> str:
        if embed is None:
            return quote(path)
        media_type = _MEDIA_TYPES[path.rpartition(".")[2]]
        return f"data:{media_type};base64,{base64.b64encode(embed(path)).decode()}"

    cards = _cards(results, kinds)
    folders: dict[str, list[Card]] = {}
    for card in cards:
        folders.setdefault(str(PurePosixPath(card.result.source).parent), []).append(card)
    folders = {_heading(name, len(folders)): members for name, members in folders.items()}
    present = {result.kind for result in results}
    verdicts = {
        kind.label: [c for c in cards if c.result.kind == kind.name and c.result.outcome.verdict]
        for kind in kinds.values()
        if kind.verdict_table
    }
    return render(
        "report.html.j2",
        title=title,
        cards=cards,
        statuses=Counter(result.status for result in results),
        kinds=[kind for kind in kinds.values() if kind.name in present],
        verdicts={label: rows for label, rows in verdicts.items() if rows},
        folders=folders,
        has_deck=has_deck,
        stands_alone=embed is not None,
        url=url,
        snippets=snippets,
    )


def _heading(folder: str, folder_count: int) -> str:
    return f"{folder}/" if folder != "." else "Top folder" if folder_count > 1 else "Scenarios"


def _cards(results: Sequence[Result], kinds: Mapping[str, Kind]) -> list[Card]:
    """An anchor is the id. The page's own anchors hold a colon, which no id may."""
    uses: Counter[str] = Counter()
    cards = []
    for result in results:
        anchor = "-".join(result.id.split())
        uses[anchor] += 1
        label = kinds[result.kind].label if result.kind else "Unknown kind"
        cards.append(Card(result, anchor + (f":{uses[anchor]}" if uses[anchor] > 1 else ""), label))
    return cards
