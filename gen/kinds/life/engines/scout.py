"""Run ahead in leaps, to learn how much of a run is sure to hold no cycle.

A fingerprint can cost more than a step, so the scout takes one only at each multiple of `LEAP`.
That is enough: once a cycle has closed, one of any `LEAP` generations in a row repeats one of
those. It looks at such a row whenever the run has doubled in length, and at the end.
"""

from collections.abc import Hashable

from gen.core import limits
from gen.kinds.life.engines.timeline import LEAP, Timeline


def passed_limit(work: int, population: int) -> str | None:
    """For the plane. `work` is the sum of the populations so far."""
    if population > limits.LIFE_INFINITE_CELLS:
        return f"{limits.LIFE_INFINITE_CELLS:,} live cells"
    if work > limits.LIFE_INFINITE_WORK:
        return f"{limits.LIFE_INFINITE_WORK:,} live cells summed over the generations"
    return None


class Scout:
    def __init__(self, timeline: Timeline, last: int, is_limited: bool) -> None:
        self.timeline, self.last, self.is_limited = timeline, last, is_limited
        self.seen: dict[Hashable, int] = {}
        self.checked = self.work = 0

    def uneventful(self) -> int:
        """A generation before which no cycle starts, nothing dies out and no limit is passed."""
        timeline, next_look = self.timeline, 1
        while True:
            self._end_at_any_event()
            if timeline.at >= self.last:
                timeline.go_to(self.last)
                timeline.save()
                lap = self._look_closely(self.last + LEAP)
                return min(self._earliest_start(lap), self.last) if lap else self.last
            if lap := self._lap():
                return self._earliest_start(lap)
            if timeline.at < next_look:
                timeline.leap_towards(min(next_look, self.last))
                continue
            next_look = 2 * timeline.at
            if lap := self._look_closely(min(timeline.at + LEAP, self.last)):
                self._end_at_any_event()
                return min(self._earliest_start(lap), self.last)

    def _end_at_any_event(self) -> None:
        """Bring the last generation forward to the first that is dead or past a limit."""
        while self.checked <= min(self.timeline.at, self.last):
            population = self.timeline.population[self.checked]
            self.work += population
            if not population or (self.is_limited and passed_limit(self.work, population)):
                self.last = self.checked
            self.checked += 1

    def _lap(self) -> int:
        """How long ago this very generation was seen; 0 if never."""
        at = self.timeline.at
        return at - self.seen.setdefault(self.timeline.engine.fingerprint(), at)

    def _look_closely(self, until: int) -> int:
        """Step by step, but only for as long as the population echoes an earlier stretch."""
        timeline, population = self.timeline, self.timeline.population
        periods = list(range(1, timeline.at + 1))
        while True:
            at = timeline.at
            periods = [period for period in periods if population[at - period] == population[at]]
            if not periods or not population[at]:
                return 0
            if (lap := self._lap()) or at == until:
                return lap
            timeline.go_to(at + 1)

    def _earliest_start(self, lap: int) -> int:
        """A cycle cannot have begun before the population began to repeat."""
        population, start = self.timeline.population, self.timeline.at - lap
        while start and population[start - 1] == population[start - 1 + lap]:
            start -= 1
        return start
