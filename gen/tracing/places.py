"""Which cell a subscript reached, named as a reader of the code would name it."""

from collections.abc import Mapping

from gen.tracing.state import Array, Reference, Value

Slot = tuple[int, int]
"""An array's number, and an index in it."""
Place = tuple[str, tuple[int, ...]]
"""The first variable that held the whole array, and the indices that lead from there."""


class Places:
    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._holders: dict[int, Slot] = {}
        """For a row: where it was last taken from, or else first put."""

    def held_by_variable(self, name: str, value: Value) -> None:
        if isinstance(value, Reference):
            self._names.setdefault(value.array, name)

    def put_in(self, slot: Slot, value: Value, arrays: Mapping[int, Array]) -> None:
        if not isinstance(value, Reference):
            return
        is_new = value.array not in self._holders and value.array not in self._names
        has_moved = value.array in self._holders and not self._holder(value.array, arrays)
        if is_new or has_moved:
            self._holders[value.array] = slot

    def taken_from(self, slot: Slot, row: Reference) -> None:
        self._holders[row.array] = slot

    def of(self, array: int, arrays: Mapping[int, Array]) -> Place | None:
        """None for an array that no variable has held."""
        indices: list[int] = []
        found, seen = None, set()
        while array not in seen:  # a Python list may hold itself
            seen.add(array)
            if array in self._names:
                found = self._names[array], tuple(reversed(indices))
            if not (holder := self._holder(array, arrays)):
                break
            array = holder[0]
            indices.append(holder[1])
        return found

    def _holder(self, row: int, arrays: Mapping[int, Array]) -> Slot | None:
        """If it is still there."""
        if row not in self._holders:
            return None
        number, index = self._holders[row]
        at = index - arrays[number].first
        return (number, index) if arrays[number].items[at : at + 1] == (Reference(row),) else None
