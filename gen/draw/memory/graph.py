"""What refers to what, and the column in which each thing stands.

From the left: variables, arrays of references, and all the rows. A second way to some of the rows
would have to cross the first, so it comes from the right.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(eq=False)
class Node:
    kind: Literal["variable", "holder", "row", "lane"]
    """A holder is an array with references. A lane keeps room for an arrow to pass a column."""
    name: str = ""
    items: list["Node | str"] = field(default_factory=list, repr=False)
    column: int = 0
    is_mirrored: bool = False

    @property
    def targets(self) -> list["Node"]:
        return [item for item in self.items if isinstance(item, Node)]


@dataclass(frozen=True)
class Link:
    source: Node
    slot: int
    lanes: list[Node]
    target: Node
    is_backward: bool
    """It closes a circle."""


@dataclass(frozen=True)
class Cluster:
    """Things that references join."""

    columns: list[list[Node]]
    links: list[Link]


def clusters(variables: Sequence[Node]) -> list[Cluster]:
    groups: list[list[Node]] = []
    for variable in variables:
        own = set(_parents_first([variable]))
        joined = [group for group in groups if not own.isdisjoint(_parents_first(group))]
        place = groups.index(joined[0]) if joined else len(groups)
        groups = [group for group in groups if group not in joined]
        groups.insert(place, [*(each for group in joined for each in group), variable])
    return [_cluster(group) for group in groups]


def _parents_first(variables: Sequence[Node]) -> list[Node]:
    """All that they lead to. Only a reference that closes a circle leads to an earlier one."""
    seen: set[Node] = set()

    def children_first(node: Node) -> Iterator[Node]:
        if node not in seen:
            seen.add(node)
            for target in reversed(node.targets):
                yield from children_first(target)
            yield node

    return [node for variable in reversed(variables) for node in children_first(variable)][::-1]


def _cluster(variables: list[Node]) -> Cluster:
    nodes = _parents_first(variables)
    arrays = [node for node in nodes if node.kind != "variable"]
    _give_columns(arrays)
    _mirror(arrays)
    has_holders = any(node.kind == "holder" for node in arrays)
    for variable in variables:
        (target,) = variable.targets
        variable.is_mirrored = target.is_mirrored or (target.kind == "row" and has_holders)
        variable.column = target.column + (1 if variable.is_mirrored else -1)
    links = [link for node in nodes for link in _links(node)]
    everything = [*arrays, *(lane for link in links for lane in link.lanes), *variables]
    count = 1 + max(node.column for node in everything)
    return Cluster([[n for n in everything if n.column == at] for at in range(count)], links)


def _give_columns(arrays: list[Node]) -> None:
    for at, node in enumerate(arrays):
        before = [each.column for each in arrays[:at] if node in each.targets]
        node.column = 1 + max(before, default=0)
    last = 1 + max((node.column for node in arrays if node.kind == "holder"), default=0)
    for node in arrays:
        node.column = last if node.kind == "row" else node.column


def _mirror(arrays: list[Node]) -> None:
    """Of the outermost arrays that hold only rows, such as a grid and its copy, every second."""
    outermost = [node for node in arrays if node.kind == "holder" and node.column == 1]
    for node in outermost[1::2]:
        if all(target.kind == "row" for target in node.targets):
            node.is_mirrored, node.column = True, node.targets[0].column + 1


def _links(source: Node) -> Iterator[Link]:
    for slot, target in enumerate(source.items):
        if isinstance(target, Node):
            is_backward = not source.is_mirrored and target.column <= source.column
            passed = range(source.column + 1, target.column)
            if is_backward:
                passed = range(source.column, target.column - 1, -1)
            yield Link(
                source, slot, [Node("lane", column=at) for at in passed], target, is_backward
            )
