"""results.json. Other programs read it, so its keys never change: docs/output.md lists them."""

from collections.abc import Sequence
from typing import Any

from gen.core import jsontext
from gen.core.result import Result

FORMAT = 1


def results_json(results: Sequence[Result]) -> str:
    scenarios = [_scenario(result) for result in results]
    return jsontext.dumps({"format": FORMAT, "scenarios": scenarios}, unfold=4) + "\n"


def _scenario(result: Result) -> dict[str, Any]:
    return {
        "id": result.id,
        "kind": result.kind,
        "title": result.title,
        "source": result.source,
        "line": result.line,
        "status": result.status,
        "summary": result.summary,
        "facts": result.outcome.facts,
        "messages": [
            {"level": each.level, "source": each.source, "line": each.line, "text": each.text}
            for each in result.messages
        ],
        "figures": [
            {"name": figure.name, "alt": figure.alt, "files": list(map(result.path, figure.files))}
            for figure in result.outcome.figures
        ],
    }
