from collections.abc import Sequence

from gen.core.faults import Message, Unavailable
from gen.core.numbers import before_rounding, in_full
from gen.core.question import Question
from gen.core.tables import Table
from gen.core.words import listed
from gen.kinds.cannon import java
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.rules import Point, Target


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
    zero = "the horizon" if problem.declination_from == "horizon" else "straight up"
    return [
        f"The cannon stands at {pair(problem.location)} on flat ground. It fires at "
        f"{in_full(problem.velocity)} m/s, and gravity is {in_full(problem.gravity)} m/s².",
        f"Bearing 0° is north (+Y) and 90° is east (+X). Declination is measured from {zero}.",
        "The impact's x and y are cut to whole metres, towards zero. That point decides whether "
        "the shot hits, and the edge of a target counts as a hit.",
        *(["The cannon goes on firing after the game is won."] if problem.play_on else []),
    ]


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


def question(answer: CannonAnswer) -> Question:
    targets, shots = answer.problem.targets, answer.asked
    if not targets and not shots:
        raise Unavailable("it has neither a target nor a shot")
    hints = [*conventions(answer), "The range is v² × sin(2 × declination) / g."]
    hints += [f"Target {n}: {corners(target)}." for n, target in enumerate(targets, 1)]
    asked: dict[str, object] = {}
    if not shots:
        which = "the" if len(targets) == 1 else "each"
        prompt = f"Can {which} target be hit? If so, find a bearing and a declination that hit it, "
        prompt += "in whole degrees."
        asked = {f"Aims that hit target {n}": aims for n, aims in enumerate(answer.hitting, 1)}
        reasons = [_an_aim_for(answer, index) for index in range(len(targets))]
        return Question(prompt, hints, [], asked, " ".join(reasons))
    prompt = f"Where does {'the' if len(shots) == 1 else 'each'} shot land? Mark it on the map."
    prompt += " Is it a hit or a miss?" if targets else ""
    reasons = []
    for number, shot in enumerate(shots, 1):
        flight, (bearing, declination) = shot.flight, map(degrees, shot.aim)
        hints.append(f"Shot {number}: bearing {bearing}, declination {declination}.")
        asked[f"Impact of shot {number}"] = [flight.impact.x, flight.impact.y]
        asked |= {f"Shot {number} hits": shot.hit} if targets else {}
        reasons.append(
            f"Shot {number} flies {flight.range:.2f} m to ({exactly(flight.landing)}), "
            f"so the impact is {pair(flight.impact)}"
            + (f": a {'hit' if shot.hit else 'miss'}." if targets else ".")
        )
    return Question(prompt, hints, [], asked, " ".join(reasons))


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


def _an_aim_for(answer: CannonAnswer, index: int) -> str:
    if index not in answer.best:
        return f"No whole-degree aim hits target {index + 1}, which is {reach_of(answer, index)}."
    bearing, declination = answer.best[index].aim
    count = answer.aims[index]
    among = "the only aim that hits" if count == 1 else f"one of {count:,} aims that hit"
    return f"Target {index + 1}: bearing {bearing}° and declination {declination}°, {among}."


def _result(answer: CannonAnswer, shot: Shot) -> str:
    result = "hit" if shot.hit else "miss"
    if not shot.borderline:
        return result
    numbers = sorted(index + 1 for index in shot.struck_exactly)
    where = f"is in {named('target', numbers)}" if numbers else "misses"
    if numbers and len(answer.targets) == 1:
        where = "hits"
    return f"{result} (borderline: the exact point, ({exactly(shot.flight.landing)}), {where})"
