from gen.core.faults import Message, Unavailable
from gen.core.numbers import before_rounding, in_full
from gen.core.tables import Question, Table
from gen.core.words import counted, listed
from gen.kinds.cannon import java
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.rules import Point, Target


def summary(answer: CannonAnswer) -> str:
    shots, targets, left = answer.fired, answer.targets, counted(answer.rounds_left, "round")
    if not shots:
        text = f"No shot is fired, and the cannon has {left}"
    elif not targets:
        impacts = listed((pair(shot.flight.impact) for shot in shots), most=4)
        they_land = "shot lands" if len(shots) == 1 else "shots land"
        text = f"With no target, the {they_land} at {impacts}"
    elif answer.won:
        which = "the target" if len(targets) == 1 else f"the last of the {len(targets)} targets"
        impact = pair(shots[-1].flight.impact)
        if len(shots) == 1 < len(targets):
            which = f"all {len(targets)} targets"
        text = f"Shot {len(shots)} hits {which} at {impact}, with {left} left"
    elif answer.struck:
        text = f"The shots hit {len(answer.struck)} of {len(targets)} targets, with {left} left"
    elif len(shots) == 1:
        text = f"The shot misses at {pair(shots[0].flight.impact)}, with {left} left"
    else:
        text = f"{'Both' if len(shots) == 2 else f'All {len(shots)}'} shots miss, with {left} left"
    if answer.borderline:
        text += f"; cutting to whole metres decides shot {listed(answer.borderline, most=4)}"
    if answer.out_of_reach:
        far = min(answer.out_of_reach)
        name = "the target" if len(targets) == 1 else f"target {far + 1}"
        text += f"; {name} is {_reach(answer, far)}"
    return f"{text}."


def warnings(answer: CannonAnswer) -> list[Message]:
    given, fired = answer.problem.aims, len(answer.fired)
    found = []
    has_more = fired < len(answer.targets if given is None else given)
    if has_more and not (answer.won and given is None):
        why = "every target is hit" if answer.won else "the rounds have run out"
        remedy = "Remove the rest." if answer.won else "Remove the rest, or raise rounds."
        text = f"Shot {fired + 1} and any after it are not fired: {why}. {remedy}"
        found.append(Message(text, key=("shots", fired)))
    return found + java.warnings(answer)


def conventions(answer: CannonAnswer) -> list[str]:
    problem = answer.problem
    zero = "the horizon" if problem.declination_from == "horizon" else "straight up"
    return [
        f"The cannon stands at {pair(problem.location)} on flat ground. It fires at "
        f"{in_full(problem.velocity)} m/s, and gravity is {in_full(problem.gravity)} m/s².",
        f"Bearing 0° is north (+Y) and 90° is east (+X). Declination is measured from {zero}.",
        "The impact's x and y are cut to whole metres toward zero. That point decides the hit, "
        "and a target's edge counts.",
    ]


def tables(answer: CannonAnswer) -> list[Table]:
    found = []
    if answer.fired:
        header = ["Shot", "Bearing", "Declination", "Impact", "Result"]
        rows = []
        for number, shot in enumerate(answer.fired, 1):
            flight, impact = shot.flight, pair(shot.flight.impact)
            result = _result(shot) if answer.targets else "no target"
            measures = [f"{value:.2f}" for value in (flight.range, flight.apex, flight.time)]
            rows.append([str(number), *map(degrees, shot.aim), impact, result, *measures])
        found.append(Table("The shots", [*header, "Range (m)", "Apex (m)", "Time (s)"], rows))
    if answer.targets:
        rows = [
            [str(index + 1), corners(target), f"{answer.aims[index]:,}", _reach(answer, index)]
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
        prompt = "Find a whole-degree bearing and declination that hit each target, if any do."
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


def corners(target: Target) -> str:
    return f"{pair(target.p1)} to {pair(target.p2)}"


def degrees(angle: float) -> str:
    return f"{angle:z.10g}°"


def _reach(answer: CannonAnswer, index: int) -> str:
    if index not in answer.out_of_reach:
        return "within reach"
    nearest, reach = answer.out_of_reach[index], answer.problem.cannon().reach
    return f"out of reach: {nearest:.1f} m away, and the longest range is {reach:.1f} m"


def _an_aim_for(answer: CannonAnswer, index: int) -> str:
    if index not in answer.best:
        return f"No whole-degree aim hits target {index + 1}, which is {_reach(answer, index)}."
    bearing, declination = answer.best[index].aim
    return (
        f"Target {index + 1}: bearing {bearing}° and declination {declination}°, one of "
        f"{counted(answer.aims[index], 'aim')} that hit."
    )


def _result(shot: Shot) -> str:
    exact = f" (borderline: the exact point is {exactly(shot.flight.landing)})"
    return ("hit" if shot.hit else "miss") + exact * shot.borderline
