"""How the game went: in a sentence, and in a few words."""

from gen.core.words import counted, listed
from gen.kinds.cannon.answer import CannonAnswer
from gen.kinds.cannon.wording import named, pair, reach_of


def summary(answer: CannonAnswer) -> str:
    clauses = [_result(answer), *close_calls(answer)]
    if answer.out_of_reach:
        far = min(answer.out_of_reach)
        name = "the target" if len(answer.targets) == 1 else f"target {far + 1}"
        clauses.append(f"{name} is {reach_of(answer, far)}")
    return f"{'; '.join(clauses)}."


def brief(answer: CannonAnswer) -> str:
    shots, count, hits = answer.fired, len(answer.targets), _hits(answer)
    if count and len(answer.out_of_reach) == count:
        return "Out of reach"
    if not shots:
        return "No shot fired"
    if not count:
        is_one = len(shots) == 1
        return f"Lands at {pair(shots[0].flight.impact)}" if is_one else f"{len(shots)} shots"
    if not hits:
        return "Miss" if len(shots) == 1 else f"{len(shots)} misses"
    if count > 1:
        return f"{len(answer.struck)} of {count} targets hit"
    return "Hit" if len(shots) == 1 else f"Hit with {named('shot', hits)}"


def close_calls(answer: CannonAnswer) -> list[str]:
    """What cutting to whole metres changes: a miss to a hit, the reverse, or only the target."""
    changes: dict[tuple[bool, bool], list[int]] = {}
    for number in answer.borderline:
        shot = answer.fired[number - 1]
        changes.setdefault((shot.hit, bool(shot.struck_exactly)), []).append(number)
    clauses = []
    for (hits, would_hit), numbers in changes.items():
        shots, is_one = named("shot", numbers), len(numbers) == 1
        verb = ("hits" if hits else "misses") if is_one else ("hit" if hits else "miss")
        if hits and would_hit:
            clauses.append(f"cutting to whole metres changes which targets {shots} {verb}")
        else:
            clauses.append(f"{shots} {verb} only because impacts are cut to whole metres")
    return clauses


def _result(answer: CannonAnswer) -> str:
    shots = answer.fired
    if not shots:
        return f"No shot is fired, and the cannon has {counted(answer.rounds_left, 'round')}"
    if not answer.targets:
        impacts = listed((pair(shot.flight.impact) for shot in shots), most=4)
        they_land = "shot lands" if len(shots) == 1 else "shots land"
        return f"With no target, the {they_land} at {impacts}"
    left = counted(answer.rounds_left, "round") if answer.rounds_left else "no rounds"
    return f"{_win(answer) if answer.won else _no_win(answer)}, with {left} left"


def _win(answer: CannonAnswer) -> str:
    shots, count, hits = answer.fired, len(answer.targets), _hits(answer)
    first = shots[hits[0] - 1]
    if len(hits) == 1:
        which = "the target" if count == 1 else _every(count, "targets")
        text = f"Shot {hits[0]} hits {which} at {pair(first.flight.impact)}"
    elif count > 1:
        text = f"Shots {listed(hits, most=6)} hit {_every(count, 'targets')} between them"
    elif len(hits) == len(shots):
        text = f"{_every(len(hits), 'shots').capitalize()} hit the target"
    else:
        text = f"Shots {listed(hits, most=6)} hit the target"
    later = list(range(hits[-1] + 1, len(shots) + 1))  # fired only under play_on
    if later:
        text += f", and then {named('shot', later)} {'misses' if len(later) == 1 else 'miss'}"
    return text


def _no_win(answer: CannonAnswer) -> str:
    shots = answer.fired
    if answer.struck:
        they_hit = "shot hits" if len(shots) == 1 else "shots hit"
        return f"The {they_hit} {len(answer.struck)} of the {len(answer.targets)} targets"
    if len(shots) == 1:
        return f"The shot lands at {pair(shots[0].flight.impact)} and misses"
    return f"{_every(len(shots), 'shots').capitalize()} miss"


def _hits(answer: CannonAnswer) -> list[int]:
    return [number for number, hit in enumerate(answer.hits, 1) if hit]


def _every(count: int, things: str) -> str:
    return f"both {things}" if count == 2 else f"all {count} {things}"
