"""The game and every line that it says, for `gen play` and for the transcript alike."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gen.kinds.cannon.rules import Cannon, Flight, Point, Target

Ask = Callable[[str], float]
Say = Callable[[str], None]


@dataclass(frozen=True)
class Shot:
    bearing: float
    declination: float
    flight: Flight
    hit: bool
    borderline: bool
    """The exact landing would get the other verdict."""


@dataclass
class Game:
    cannon: Cannon
    targets: list[Target] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    struck: set[int] = field(default_factory=set)

    @property
    def won(self) -> bool:
        return bool(self.targets) and len(self.struck) == len(self.targets)

    @property
    def is_over(self) -> bool:
        return self.won or not self.cannon.has_shots()

    def set_up(self, target_count: int, ask: Ask, say: Say) -> None:
        say("Project 5 - Target Practice")
        for number in range(1, target_count + 1):
            say(f"Enter Target {number}.")
            corners = []
            for which in ("first", "second"):
                say(f"Enter {which} point for target:")
                corners.append(Point(ask("X"), ask("Y")))
            self.targets.append(Target(*corners))
            say(f"Target {number} at {self.targets[-1]}")
        say(str(self.cannon))

    def take_turn(self, ask: Ask, say: Say) -> None:
        say("")
        say("Firing cannon:")
        bearing, declination = ask("Bearing"), ask("Declination")
        flight = self.cannon.aim(bearing, declination)
        impact = self.cannon.fire(bearing, declination)
        struck = self._targets_at(impact)
        borderline = struck != self._targets_at(flight.landing)
        self.shots.append(Shot(bearing, declination, flight, bool(struck), borderline))
        self.struck |= struck
        outcome = (
            ", target hit! Well done." if struck else ", target missed." if self.targets else "."
        )
        say(f"Impact at {impact}{outcome}")
        if not self.won and not self.cannon.has_shots():
            say("Out of shots. Game over.")

    def _targets_at(self, point: Point) -> set[int]:
        return {index for index, target in enumerate(self.targets) if target.is_hit(point)}
