"""Take an engine to any generation, going back to one that was saved on the way if need be."""

from collections.abc import Hashable
from typing import Any, Protocol

from gen.kinds.life.engines.snapshot import Snapshot
from gen.kinds.life.rules import Cell

LEAP = 32
"""The most generations that an engine is asked to run at once."""
_MOST_SAVED = 32


class Engine(Protocol):
    first_population: int

    @property
    def first_stopped_birth(self) -> int | None: ...

    def run(self, steps: int) -> list[int]:
        """The population after each step. It may stop short, but takes at least one."""

    def fingerprint(self) -> Hashable: ...

    def anchor(self) -> Cell:
        """Of two generations with one fingerprint, this tells how far the later has moved."""

    def snapshot(self, moved_by: Cell = (0, 0)) -> Snapshot: ...

    def saved(self) -> Any: ...

    def restore(self, saved: Any) -> None: ...


class Timeline:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.at = engine, 0
        self.population = [engine.first_population]
        """Of each generation that has been reached."""
        self._saved = {0: engine.saved()}
        self._spacing = LEAP

    def save(self) -> None:
        self._saved[self.at] = self.engine.saved()

    def go_to(self, goal: int) -> None:
        if goal not in (self.at, self.at + 1):
            nearest = max(generation for generation in self._saved if generation <= goal)
            if not nearest <= self.at <= goal:
                self.engine.restore(self._saved[nearest])
                self.at = nearest
        while self.at < goal:
            self.leap_towards(goal)

    def leap_towards(self, goal: int) -> None:
        """No further than the next multiple of `LEAP`."""
        if self.at % self._spacing == 0 and self.at not in self._saved:
            self.save()
            if len(self._saved) > _MOST_SAVED:
                self._spacing *= 2
                self._saved = {g: s for g, s in self._saved.items() if g % self._spacing == 0}
        counts = self.engine.run(min(goal - self.at, LEAP - self.at % LEAP))
        self.population[self.at + 1 : self.at + 1 + len(counts)] = counts
        self.at += len(counts)
