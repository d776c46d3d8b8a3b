"""Each convention once on a sheet: under the first question that it holds for."""

from collections.abc import Sequence
from dataclasses import dataclass

from gen.core.words import listed


@dataclass(frozen=True)
class Note:
    heading: str
    """Names the questions, unless it is only for the one that it stands under."""
    text: str


def notes_of(conventions: Sequence[Sequence[str]]) -> list[list[Note]]:
    """From each question's conventions to what is printed under it."""
    holders: dict[str, list[int]] = {}
    for number, own in enumerate(conventions, 1):
        for text in dict.fromkeys(own):
            holders.setdefault(text, []).append(number)
    groups: dict[tuple[int, ...], list[str]] = {}
    for text, held_by in holders.items():
        groups.setdefault(tuple(held_by), []).append(text)

    notes: list[list[Note]] = [[] for _ in conventions]
    for numbers, texts in groups.items():
        heading = f"For {_questions(numbers)}:" if numbers[1:] else ""
        notes[numbers[0] - 1].append(Note(heading, " ".join(texts)))
    for number, printed in enumerate(notes, 1):
        printed.sort(key=lambda note: bool(note.heading))
        if earlier := sorted({numbers[0] for numbers in groups if number in numbers[1:]}):
            printed.append(
                Note("", f"See the notes for this question under {_questions(earlier)}.")
            )
    return notes


def _questions(numbers: Sequence[int]) -> str:
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"questions {numbers[0]} to {numbers[-1]}"
    return f"question{'s' if numbers[1:] else ''} {listed(numbers)}"
