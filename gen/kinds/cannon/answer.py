from dataclasses import dataclass

from gen.core.answer import Answer, Question, Table, Unavailable, texts
from gen.core.faults import Message
from gen.core.numbers import before_rounding, in_full, simplest
from gen.core.words import counted, listed
from gen.kinds.cannon import aiming, java
from gen.kinds.cannon.game import Game, Shot
from gen.kinds.cannon.rules import Cannon, Point, Target

Aim = tuple[float, float]

MOST_ASKED_SHOTS = 8


@dataclass(frozen=True)
class Exercise:
    targets: tuple[Target, ...]
    aims: tuple[Aim, ...] | None
    """None asks for each target's best aim."""
    rounds: int = 5
    location: Point = Cannon.location
    velocity: float = 50
    gravity: float = 9.81
    declination_from: str = "horizon"

    def cannon(self) -> Cannon:
        return Cannon(
            self.location, self.velocity, self.gravity, self.declination_from, self.rounds
        )


@dataclass
class Played(Answer):
    exercise: Exercise
    game: Game
    aims: list[Aim]
    """All that were given or found, fired or not."""
    hitting: list[list[aiming.Aim]]

    def conventions(self) -> list[str]:
        exercise, location = self.exercise, self.exercise.location
        zero = "the horizon" if exercise.declination_from == "horizon" else "straight up"
        return [
            f"The cannon stands at {pair(location)} on flat ground. It fires at "
            f"{in_full(exercise.velocity)} m/s, and gravity is {in_full(exercise.gravity)} m/s².",
            f"Bearing 0° is north (+Y) and 90° is east (+X). Declination is measured from {zero}.",
            "The impact's x and y are cut to whole metres toward zero. That point decides the hit, "
            "and a target's edge counts.",
        ]

    def tables(self) -> list[Table]:
        tables = []
        if self.game.shots:
            header = ["Shot", "Bearing", "Declination", "Impact", "Result"]
            rows = [
                [
                    *texts([number, degrees(shot.bearing), degrees(shot.declination)]),
                    pair(shot.flight.impact),
                    self._result(shot),
                    *(f"{v:.2f}" for v in (shot.flight.range, shot.flight.apex, shot.flight.time)),
                ]
                for number, shot in enumerate(self.game.shots, 1)
            ]
            tables.append(Table("The shots", [*header, "Range (m)", "Apex (m)", "Time (s)"], rows))
        if self.game.targets:
            rows = [
                [str(number), corners(target), f"{len(aims):,}", self.reach_note(number - 1)]
                for number, (target, aims) in enumerate(zip(self.game.targets, self.hitting), 1)
            ]
            header = ["Target", "Corners", "Whole-degree aims that hit", "Reach"]
            tables.append(Table("The targets", header, rows))
        return [*tables, Table.of_text("The transcript", self.facts["transcript"])]

    def asked_aims(self) -> list[Aim]:
        """Not only the fired ones: where the game stops would tell which shot hits."""
        return self.aims[: min(self.exercise.rounds, MOST_ASKED_SHOTS)]

    def question(self) -> Question:
        targets, aims, cannon = self.game.targets, self.asked_aims(), self.game.cannon
        if not targets and not aims:
            raise Unavailable("it has neither a target nor a shot")
        conventions = [*self.conventions(), "The range is v² × sin(2 × declination) / g."]
        conventions += [f"Target {n}: {corners(t)}." for n, t in enumerate(targets, 1)]
        if not aims:
            prompt = "Find a whole-degree bearing and declination that hit each target, if any do."
            answers = [self._an_aim_for(index) for index in range(len(targets))]
            return Question(prompt, conventions, [], " ".join(answers))
        prompt = f"Where does {'the' if len(aims) == 1 else 'each'} shot land? Mark it on the map."
        prompt += " Is it a hit or a miss?" if targets else ""
        answers = []
        for number, aim in enumerate(aims, 1):
            flight = cannon.aim(*aim)
            hit = any(target.is_hit(flight.impact) for target in targets)
            answers.append(
                f"Shot {number} flies {flight.range:.2f} m to ({exactly(flight.landing)}), "
                f"so the impact is {pair(flight.impact)}"
                + (f": a {'hit' if hit else 'miss'}." if targets else ".")
            )
        conventions += [
            f"Shot {number}: bearing {degrees(bearing)}, declination {degrees(declination)}."
            for number, (bearing, declination) in enumerate(aims, 1)
        ]
        return Question(prompt, conventions, [], " ".join(answers))

    def is_out_of_reach(self, index: int) -> bool:
        cannon, target = self.game.cannon, self.game.targets[index]
        too_far = aiming.distances(cannon, target)[0] > cannon.reach
        return too_far and not self.hitting[index] and index not in self.game.struck

    def reach_note(self, index: int) -> str:
        cannon = self.game.cannon
        if not self.is_out_of_reach(index):
            return "within reach"
        nearest = aiming.distances(cannon, self.game.targets[index])[0]
        return f"out of reach: {nearest:.1f} m away, and the longest range is {cannon.reach:.1f} m"

    def _an_aim_for(self, index: int) -> str:
        if not self.hitting[index]:
            return (
                f"No whole-degree aim hits target {index + 1}, which is {self.reach_note(index)}."
            )
        bearing, declination = aiming.best_aim(self.game.cannon, self.game.targets[index])
        return (
            f"Target {index + 1}: bearing {bearing}° and declination {declination}°, one of "
            f"{counted(len(self.hitting[index]), 'aim')} that hit."
        )

    def _result(self, shot: Shot) -> str:
        if not self.game.targets:
            return "no target"
        exact = f" (borderline: the exact point is {exactly(shot.flight.landing)})"
        return ("hit" if shot.hit else "miss") + exact * shot.borderline


def solve(exercise: Exercise) -> Played:
    game = Game(exercise.cannon())
    aims: list[Aim] = list(exercise.aims or ())
    if exercise.aims is None:
        aims = [aiming.best_aim(game.cannon, target) for target in exercise.targets]
    transcript = _replay(game, exercise.targets, aims)
    hitting = [list(aiming.hitting_aims(game.cannon, target)) for target in game.targets]
    facts = {
        "targets": [[[t.p1.x, t.p1.y], [t.p2.x, t.p2.y]] for t in game.targets],
        "shots": [[simplest(shot.bearing), simplest(shot.declination)] for shot in game.shots],
        "impacts": [[shot.flight.impact.x, shot.flight.impact.y, 0] for shot in game.shots],
        "hits": [shot.hit for shot in game.shots],
        "won": game.won,
        "rounds_left": game.cannon.shots,
        "borderline": [number for number, shot in enumerate(game.shots, 1) if shot.borderline],
        "aims": [len(hits) for hits in hitting],
        "transcript": transcript,
    }
    played = Played(facts, "", exercise, game, aims, hitting)
    played.summary = _summary(played)
    if len(game.shots) < len(aims) and not (game.won and exercise.aims is None):
        why = "every target is hit" if game.won else "the rounds have run out"
        remedy = "Remove the rest." if game.won else "Remove the rest, or raise rounds."
        text = f"Shot {len(game.shots) + 1} and any after it are not fired: {why}. {remedy}"
        played.warnings.append(Message(text, key=("shots", len(game.shots))))
    if aims:
        shown = aims[: max(len(game.shots), len(played.asked_aims()))]
        played.warnings += java.shot_warnings(game, shown, given=exercise.aims is not None)
    else:
        played.warnings += java.key_warnings(game, hitting)
    return played


def pair(point: Point) -> str:
    return f"({in_full(point.x)}, {in_full(point.y)})"


def exactly(point: Point) -> str:
    return f"{before_rounding(point.x)}, {before_rounding(point.y)}"


def corners(target: Target) -> str:
    return f"{pair(target.p1)} to {pair(target.p2)}"


def degrees(angle: float) -> str:
    return f"{angle:z.10g}°"


def _replay(game: Game, targets: tuple[Target, ...], aims: list[Aim]) -> str:
    """Play the game with these answers typed in, and return what the screen shows."""
    typed = [value for t in targets for value in (t.p1.x, t.p1.y, t.p2.x, t.p2.y)]
    answers = iter([*typed, *(angle for aim in aims for angle in aim)])
    lines: list[str] = []

    def ask(prompt: str) -> float:
        value = next(answers)
        lines.append(f"{prompt}? {in_full(value)}")
        return value

    game.set_up(len(targets), ask, lines.append)
    while len(game.shots) < len(aims) and not game.is_over:
        game.take_turn(ask, lines.append)
    return "\n".join(lines) + "\n"


def _summary(played: Played) -> str:
    game = played.game
    shots, targets, left = game.shots, game.targets, counted(game.cannon.shots, "round")
    if not shots:
        text = f"No shot is fired, and the cannon has {left}"
    elif not targets:
        impacts = listed((pair(shot.flight.impact) for shot in shots), most=4)
        text = (
            f"With no target, the {'shot lands' if len(shots) == 1 else 'shots land'} at {impacts}"
        )
    elif game.won:
        which = "the target" if len(targets) == 1 else f"the last of the {len(targets)} targets"
        impact = pair(shots[-1].flight.impact)
        if len(shots) == 1 < len(targets):
            which = f"all {len(targets)} targets"
        text = f"Shot {len(shots)} hits {which} at {impact}, with {left} left"
    elif game.struck:
        text = f"The shots hit {len(game.struck)} of {len(targets)} targets, with {left} left"
    elif len(shots) == 1:
        text = f"The shot misses at {pair(shots[0].flight.impact)}, with {left} left"
    else:
        text = f"{'Both' if len(shots) == 2 else f'All {len(shots)}'} shots miss, with {left} left"
    if borderline := played.facts["borderline"]:
        text += f"; cutting to whole metres decides shot {listed(borderline, most=4)}"
    if far := [index for index in range(len(targets)) if played.is_out_of_reach(index)]:
        name = "the target" if len(targets) == 1 else f"target {far[0] + 1}"
        text += f"; {name} is {played.reach_note(far[0])}"
    return f"{text}."
