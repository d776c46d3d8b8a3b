from collections.abc import Sequence

from gen.core.faults import Message
from gen.core.numbers import before_rounding, in_full
from gen.core.tables import Table
from gen.core.words import listed
from gen.kinds.cannon import java
from gen.kinds.cannon.answer import CannonAnswer, CannonProblem
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.rules import Point, Target

COMPASS = "Bearing 0° is north (+Y) and 90° is east (+X)."
CUT = (
    "The impact's x and y are cut to whole metres, towards zero. That point decides whether "
    "the shot hits, and the edge of a target counts as a hit."
)


def warnings(answer: CannonAnswer) -> list[Message]:
    return _unfired(answer) + java.warnings(answer)


def _unfired(answer: CannonAnswer) -> list[Message]:
    given, fired = answer.problem.aims, len(answer.fired)
    last = len(answer.targets if given is None else given)
    if fired == last or (answer.won and given is None):
        return []
    which, them = f"Shot {last} is", "it"
    if last > fired + 1:
        which, them = f"Shots {fired + 1} {'and' if last == fired + 2 else 'to'} {last} are", "them"
    if answer.won and not answer.problem.play_on:
        why = f"the game is already won. Remove {them}, or add play_on: true."
    elif given is None:
        why = "the rounds have run out. Raise rounds."
    else:
        why = f"the rounds have run out. Remove {them}, or raise rounds."
    return [Message(f"{which} not fired, because {why}", key=("shots", fired))]


def conventions(answer: CannonAnswer) -> list[str]:
    problem = answer.problem
    return [
        the_cannon(problem),
        f"{COMPASS} {declination_zero(problem)}",
        CUT,
        *(["The cannon goes on firing after the game is won."] if problem.play_on else []),
    ]


def the_cannon(problem: CannonProblem) -> str:
    return (
        f"The cannon stands at {pair(problem.location)} on flat ground. It fires at "
        f"{in_full(problem.velocity)} m/s, and gravity is {in_full(problem.gravity)} m/s²."
    )


def declination_zero(problem: CannonProblem) -> str:
    zero = "the horizon" if problem.declination_from == "horizon" else "straight up"
    return f"Declination is measured from {zero}."


def tables(answer: CannonAnswer) -> list[Table]:
    found = []
    if answer.fired:
        header = ["Shot", "Bearing", "Declination", "Impact", "Result"]
        rows = []
        for number, shot in enumerate(answer.fired, 1):
            flight, impact = shot.flight, pair(shot.flight.impact)
            result = _result(answer, shot) if answer.targets else "no target"
            measures = [f"{value:.2f}" for value in (flight.range, flight.apex, flight.time)]
            rows.append([str(number), *map(degrees, shot.aim), impact, result, *measures])
        found.append(Table("The shots", [*header, "Range (m)", "Apex (m)", "Time (s)"], rows))
    if answer.targets:
        rows = [
            [str(index + 1), corners(target), f"{answer.aims[index]:,}", reach_of(answer, index)]
            for index, target in enumerate(answer.problem.targets)
        ]
        header = ["Target", "Corners", "Whole-degree aims that hit", "Reach"]
        found.append(Table("The targets", header, rows))
    return [*found, Table.of_text("The transcript", answer.transcript)]


def pair(point: Point) -> str:
    return f"({in_full(point.x)}, {in_full(point.y)})"


def exactly(point: Point) -> str:
    return f"{before_rounding(point.x)}, {before_rounding(point.y)}"


def named(noun: str, numbers: Sequence[int]) -> str:
    """`shot 2`, `shots 1 and 3`."""
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(numbers, most=4)}"


def corners(target: Target) -> str:
    return f"{pair(target.p1)} to {pair(target.p2)}"


def degrees(angle: float) -> str:
    return f"{angle:z.10g}°"


def reach_of(answer: CannonAnswer, index: int) -> str:
    if index not in answer.out_of_reach:
        return "within reach"
    nearest, reach = answer.out_of_reach[index], answer.problem.cannon().reach
    return f"out of reach: {nearest:.1f} m away, and the longest range is {reach:.1f} m"


def _result(answer: CannonAnswer, shot: Shot) -> str:
    result = "hit" if shot.hit else "miss"
    if not shot.borderline:
        return result
    numbers = sorted(index + 1 for index in shot.struck_exactly)
    where = f"is in {named('target', numbers)}" if numbers else "misses"
    if numbers and len(answer.targets) == 1:
        where = "hits"
    return f"{result} (borderline: the exact point, ({exactly(shot.flight.landing)}), {where})"
