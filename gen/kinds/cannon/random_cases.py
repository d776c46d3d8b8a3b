"""A random target within reach, and one shot that clearly hits it or narrowly misses."""

from dataclasses import replace

from gen.core.randomness import Dice
from gen.kinds.cannon import aiming
from gen.kinds.cannon.answer import CannonProblem
from gen.kinds.cannon.rules import Point, Target

WANTS = ("hit", "miss")
SHORTEST_REACH = 30
"""In metres. Below this, whole metres leave no room for a clear verdict."""


def random_problem(setting: CannonProblem, seed: int, want: str) -> CannonProblem:
    dice = Dice("cannon", seed)
    cannon = setting.cannon()
    unit = max(1, round(cannon.reach / 50))
    clear = max(2, unit // 2)
    while True:
        aim = dice.next_int(360), dice.between(15, 75)
        landing = cannon.aim(*aim).landing
        # Far from a whole metre, so that a calculator's rounding cannot change the impact.
        if not all(0.15 < value % 1 < 0.85 for value in (landing.x, landing.y)):
            continue
        width, height = (unit * dice.between(8, 14) for _ in range(2))
        west = unit * (round(landing.x / unit) - dice.between(-4, 4 + width // unit))
        south = unit * (round(landing.y / unit) - dice.between(-4, 4 + height // unit))
        east, north = west + width, south + height
        target = Target(Point(west, south), Point(east, north))
        # How far inside the nearest edge the shot lands; negative outside.
        depth = min(landing.x - west, east - landing.x, landing.y - south, north - landing.y)
        nearest, farthest = aiming.distances(cannon, target)
        in_reach = nearest > unit and (nearest + farthest) / 2 < cannon.reach
        if in_reach and clear <= (depth if want == "hit" else -depth) <= 4 * unit:
            return replace(setting, targets=(target,), aims=(aim,))
