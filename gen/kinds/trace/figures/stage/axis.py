"""The indices that an array shows along one side."""

from collections.abc import Iterable, Sequence

Places = list[int | None]
"""None stands for indices that are left out."""

_NEAR = 3
_MOST_FOLLOWED = 6


def places(indices: Iterable[int]) -> Places:
    """An index a little out of range lies where it would; one that is far off, after a gap."""
    found: Places = []
    last = None
    for index in sorted(indices):
        if last is not None:
            found += range(last + 1, index) if index - last <= _NEAR else [None]
        found.append(last := index)
    return found


class Window:
    """At most so many of the places. It moves only when a touched one is out of sight."""

    def __init__(self, whole: Places, most: int) -> None:
        self.whole, self.most = whole, most
        self.shown = whole if len(whole) <= most else [*whole[: most - 1], None]

    def follow(self, touched: Sequence[int]) -> Places:
        wanted = [index for index in dict.fromkeys(touched) if index in self.whole]
        if not set(wanted) <= set(self.shown):
            centres = [self.whole.index(index) for index in wanted[-_MOST_FOLLOWED:]]
            tries = (
                self._around(centres[first:], reach)
                for first in range(len(centres))
                for reach in range(2 * self.most, -1, -1)
            )
            self.shown = next(shown for shown in tries if len(shown) <= self.most)
        return self.shown

    def _around(self, centres: list[int], reach: int) -> Places:
        kept = {at for c in centres for at in range(c - reach // 2, c + (reach + 1) // 2 + 1)}
        shown: Places = []
        for at, index in enumerate(self.whole):
            place = index if at in kept else None
            if place is not None or shown[-1:] != [None]:
                shown.append(place)
        return shown


def anchored(index: int, there: Sequence[int]) -> tuple[int, int]:
    """An index out of range is seen with the end that it has passed."""
    return min(max(index, there[0]), there[-1]) if there else index, index


def hides(shown: Places, gap: int, indices: list[int]) -> bool:
    """Whether this gap stands for some of these indices, or lies between two of them."""
    before = shown[gap - 1] if gap else None
    after = shown[gap + 1] if shown[gap + 1 :] else None
    goes_past = before is None or any(index > before for index in indices)
    return bool(indices) and goes_past and (after is None or min(indices) < after)
