"""Solve one problem and draw its figures. This runs in worker processes, and writes nothing."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gen.contract.kind import Kind
from gen.core.answer import Answer, Unavailable
from gen.core.faults import Fault, Message
from gen.core.result import Figure, Image, Outcome
from gen.core.words import listed, quoted, shortened

ALT_LENGTH = 120
"""Canvas, the course platform, flags longer alt text."""


@dataclass(frozen=True)
class Job:
    """Its `repr` is its key in the cache."""

    kind: Kind
    problem: object
    figures: tuple[str, ...] = ()
    named: bool = False
    """The figures were asked for by name, so one that does not apply is worth a warning."""
    caption: str = ""
    theme: str = "light"
    vector_forms: tuple[str, ...] = ()
    purpose: str = "build"
    """Or `check`, which needs only the facts; or `worksheet`, which needs the question."""


@dataclass(frozen=True)
class Done:
    outcome: Outcome
    files: dict[str, bytes] = field(default_factory=dict)
    crashed: bool = False
    """It might work another time, so it must not be cached."""


@dataclass(frozen=True)
class _Drawn:
    figure: Figure
    files: dict[str, bytes]
    bad_letters: list[str]
    """Those in it that the font cannot set."""


def run_job(job: Job) -> Done:
    try:
        answer = job.kind.solve(job.problem)
        outcome = Outcome(answer.summary, answer.verdict, answer.facts, warnings=answer.warnings)
        if job.purpose == "check":
            return Done(outcome)
        if job.purpose == "worksheet":
            return _asked(job, answer, outcome)
        return _drawn(
            job, answer, replace(outcome, conventions=answer.conventions(), tables=answer.tables())
        )
    except Fault as fault:
        return Done(Outcome(errors=fault.messages))
    except Exception as error:  # a bug must cost only this scenario
        return crashed(describe_bug(error))


def crashed(message: Message) -> Done:
    return Done(Outcome(errors=[message]), crashed=True)


def describe_bug(error: Exception) -> Message:
    if isinstance(error, MemoryError):
        return Message("This scenario ran out of memory. Make it smaller, or build with --jobs 1.")
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return Message(
        f"gen has a bug: {type(error).__name__} in "
        f"{Path(frame.filename).name}, line {frame.lineno} "
        f"({shortened(str(error), 200)}). Please report it, with this scenario."
    )


def _asked(job: Job, answer: Answer, outcome: Outcome) -> Done:
    try:
        question = answer.question()
        drawn = [_figure(job, answer, name) for name in job.figures]
    except Unavailable as reason:
        left_out = Message(f"This scenario is left off the sheets, since {reason}.")
        return Done(replace(outcome, warnings=[*outcome.warnings, left_out]))
    return _done(job, replace(outcome, question=question), drawn)


def _drawn(job: Job, answer: Answer, outcome: Outcome) -> Done:
    drawn, warnings = [], list(outcome.warnings)
    for name in job.figures:
        try:
            drawn.append(_figure(job, answer, name))
        except Unavailable as reason:
            if job.named or reason.is_a_surprise:
                warnings.append(Message(f"{name} is not drawn, since {reason}.", key=("figures",)))
    return _done(job, replace(outcome, warnings=warnings), drawn)


def _done(job: Job, outcome: Outcome, drawn: Sequence[_Drawn]) -> Done:
    files = {name: data for each in drawn for name, data in each.files.items()}
    warnings = [*outcome.warnings, *_font_warnings(job.caption, drawn)]
    return Done(replace(outcome, figures=[each.figure for each in drawn], warnings=warnings), files)


def _figure(job: Job, answer: Answer, name: str) -> _Drawn:
    # Imported here, so that `gen check` loads no Pillow.
    from gen.draw.encoding import encode
    from gen.draw.fonts import undrawable
    from gen.draw.page import Style
    from gen.draw.theme import THEMES

    drawing = job.kind.figures[name](answer, Style(THEMES[job.theme], job.caption))
    images = []
    files: dict[str, bytes] = {}
    bad_letters: list[str] = []
    for frame in drawing.frames:
        encoded, size = encode(
            frame.picture, job.vector_forms, lambda text: bad_letters.extend(undrawable(text))
        )
        stem = name if frame.number is None else f"{name}-{frame.number}"
        own = {f"{stem}.{extension}": data for extension, data in encoded.items()}
        images.append(Image(list(own), shortened(frame.alt, ALT_LENGTH), *size, frame.number))
        files |= own
    alt = shortened(drawing.alt, ALT_LENGTH)
    return _Drawn(Figure(name, alt, images, drawing.frame_ms, drawing.replaces), files, bad_letters)


def _font_warnings(caption: str, drawn: Sequence[_Drawn]) -> list[Message]:
    def cannot_set(letters: list[str]) -> str:
        return f"The figures' font cannot set {listed(map(quoted, letters), most=4)} properly."

    letters = dict.fromkeys(letter for each in drawn for letter in each.bad_letters)
    warnings = []
    if in_caption := [letter for letter in letters if letter in caption]:
        remedy = 'Reword the title, or set "caption: false" and let the slide carry it.'
        warnings.append(Message(f"{cannot_set(in_caption)} {remedy}", key=("title",)))
    if elsewhere := [letter for letter in letters if letter not in caption]:
        remedy = "Write that text in Latin, Greek or Cyrillic letters."
        warnings.append(Message(f"{cannot_set(elsewhere)} {remedy}"))
    return warnings
