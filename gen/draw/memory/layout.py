"""Where each thing in a cluster goes, so that its arrows are as level as they can be."""

import math
from itertools import pairwise
from statistics import fmean

from gen.draw import fonts
from gen.draw.grid.pen import EMPTY_ROW, Pen
from gen.draw.memory.graph import Cluster, Link, Node
from gen.draw.scene import Box

_End = tuple[Node, float]
"""Where an arrow meets a node, measured from its top."""


class Layout:
    def __init__(self, cluster: Cluster, pen: Pen) -> None:
        self.cluster, self.pen = cluster, pen
        self._hops = [hop for link in cluster.links for hop in self._hops_of(link)]
        self._tops: dict[Node, float] = {}
        variables, *others = cluster.columns
        rows = next((at for at, nodes in enumerate(others) if nodes[0].kind == "row"), len(others))
        for column in (*others, *others[rows:], variables):  # rows again, to suit both sides
            self._stack(column)
        highest = min(top - self._headroom(node) for node, top in self._tops.items())
        self._tops = {node: round(top - highest) for node, top in self._tops.items()}
        self.spans = self._spans()
        """The left and right of each column. Arrows bend only between columns."""
        self.width = self.spans[-1][1]
        self.height = max(top + self._height(node) for node, top in self._tops.items())

    def box(self, node: Node) -> Box:
        """Without its name or labels."""
        left, right = self.spans[node.column]
        width, name = self._body(node), self.pen.name_width(node.name)
        if node.kind == "variable" and not node.is_mirrored:
            left = left + name if node.column else right - width
        elif node.kind == "holder" and node.is_mirrored:
            left += self._labels(node)
        return Box(left, self._tops[node], width, self._height(node))

    def level(self, node: Node, slot: int = 0) -> float:
        return self._tops[node] + self._offset(node, slot)

    def _offset(self, node: Node, slot: int = 0) -> float:
        return (slot + 0.5) * self.pen.pitch if node.kind == "holder" else self._height(node) / 2

    def _height(self, node: Node) -> float:
        pen = self.pen
        heights = {"variable": pen.slot, "row": pen.cell, "lane": 2 * pen.weight}
        return heights.get(node.kind, len(node.items) * pen.pitch)

    def _headroom(self, node: Node) -> float:
        """For a row's indices, or the label of a first arrow."""
        if not self.pen.has_indices or node.kind in ("variable", "lane"):
            return 0
        return self.pen.index + 8 if node.kind == "row" else max(0, 46 - self.pen.pitch / 2)

    def _body(self, node: Node) -> float:
        pen = self.pen
        if node.kind == "row":
            return max(len(node.items) * pen.cell, EMPTY_ROW)
        texts = [fonts.width(item, pen.text) + 20 for item in node.items if isinstance(item, str)]
        return math.ceil(max([pen.slot, *texts]))

    def _labels(self, node: Node) -> float:
        if node.kind == "variable":
            return self.pen.name_width(node.name)
        if node.kind != "holder" or not self.pen.has_indices:
            return 0
        return math.ceil(fonts.width(label(node, len(node.items) - 1), self.pen.index)) + 22

    def _hops_of(self, link: Link) -> list[tuple[_End, _End]]:
        ends = [(lane, self._offset(lane)) for lane in link.lanes]
        if not link.is_backward:
            ends.insert(0, (link.source, self._offset(link.source, link.slot)))
            ends.append((link.target, self._offset(link.target)))
        return list(pairwise(ends))

    def _wish(self, node: Node) -> float | None:
        """The top that makes its arrows level, on average, with what has been placed."""
        wishes = [
            self._tops[other] + there - here
            for hop in self._hops
            for (one, here), (other, there) in (hop, hop[::-1])
            if one is node and other in self._tops
        ]
        return fmean(wishes) if wishes else None

    def _stack(self, column: list[Node]) -> None:
        """Those that would overlap are pooled, and the pool moves to suit them all."""
        wishes = {node: wish for node in column if (wish := self._wish(node)) is not None}
        nodes = sorted(column, key=lambda node: wishes.get(node, math.inf))
        starts = {nodes[0]: 0.0}
        for above, node in pairwise(nodes):
            starts[node] = starts[above] + self._height(above) + self._gap(above, node)
        pools: list[list[float]] = []
        for node in nodes[: len(wishes)]:
            pools.append([wishes[node] - starts[node]])
            while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
                pools[-2:] = [pools[-2] + pools[-1]]
        shifts = [fmean(pool) for pool in pools for _ in pool] or [0]
        for at, node in enumerate(nodes):
            self._tops[node] = starts[node] + shifts[min(at, len(shifts) - 1)]

    def _gap(self, above: Node, node: Node) -> float:
        if node.kind == "row":
            return self.pen.pitch - self.pen.cell
        return 12 if above.kind == node.kind == "variable" else 24 + self._headroom(node)

    def _spans(self) -> list[tuple[float, float]]:
        spans, left = [], 0.0
        for at, column in enumerate(self.cluster.columns):
            right = left + max(self._body(node) + self._labels(node) for node in column)
            spans.append((left, right))
            left = right + self._channel(at)
        if any(link.is_backward for link in self.cluster.links):
            spans.append((right, right + self.pen.arrow))  # room to turn round
        return spans

    def _channel(self, after: int) -> int:
        """Wider where arrows have further to climb."""
        climbs = [
            abs(self._tops[one] + here - self._tops[other] - there)
            for (one, here), (other, there) in self._hops
            if min(one.column, other.column) == after
        ]
        return self.pen.arrow + round(min(0.5 * max(climbs, default=0), 2 * self.pen.cell))


def label(holder: Node, slot: int) -> str:
    return f"{holder.name}[{slot}]"
