"""A sparse graph in which some statements hold and others fail.

An edge can only destroy separations. So if there is such a graph, there is one that is no more than
an open walk for each statement that must fail. The search lays those walks an edge at a time, short
ones first. It is complete, unless it runs out of its budget.
"""

from collections.abc import Iterator, Sequence

from perpend.graphs.arrays import ARROW, BIDIRECTED, UNDIRECTED
from perpend.reasoning.logic._bitmask_graph import Edge, Sketch, joinable
from perpend.reasoning.logic._triplets import Triplet, bits

_BUDGET = 400_000
"""Searches of a sketch. It is a count, so that the answer does not depend on the machine."""


class WitnessSearch:
    """`kind` is "dag", "admg" or "undirected"."""

    def __init__(
        self, nodes: int, kind: str, independent: Sequence[Triplet], dependent: Sequence[Triplet]
    ) -> None:
        self._kind, self._independent, self._dependent = kind, list(independent), dependent
        self._near = dict.fromkeys(bits(nodes), 0)
        for a, b in joinable(nodes, independent):
            self._near[a] |= b
            self._near[b] |= a
        self._sketch = Sketch(nodes)
        self._longest, self._cut_short = 0, True
        self.found: Sketch | None = None
        while self._cut_short and self.found is None and not self.gave_up:
            self._longest, self._cut_short = self._longest + 1, False
            self.found = self._sketch if self._satisfy() else None

    @property
    def gave_up(self) -> bool:
        return self.found is None and self._sketch.searches > _BUDGET

    def _satisfy(self) -> bool:
        """This and `_extend` go one call deeper for each edge, and the edges are few."""
        wanted = next(filter(self._sketch.separates, self._dependent), None)
        return wanted is None or self._extend(wanted, (0, 0), self._longest)

    def _extend(self, wanted: Triplet, before: tuple[int, int], room: int) -> bool:
        sketch, (x, y, z) = self._sketch, wanted
        reached = sketch.reach(x, z)
        if (reached[0] | reached[1]) & y:
            return self._satisfy()
        for edge in self._moves(wanted, before, reached):
            if self.gave_up:
                return False
            if not room:
                self._cut_short = True
                return False
            if sketch.can_add(edge):
                sketch.toggle(edge)
                if self._honoured() and self._extend(wanted, reached, room - 1):
                    return True
                sketch.toggle(edge)
        return False

    def _honoured(self) -> bool:
        statements = self._independent
        for place, statement in enumerate(statements):
            if not self._sketch.separates(statement):
                statements.insert(0, statements.pop(place))  # It is likely to fail next, too.
                return False
        return True

    def _moves(
        self, wanted: Triplet, before: tuple[int, int], reached: tuple[int, int]
    ) -> Iterator[Edge]:
        """The edges by which the ball could go on from where it has newly come."""
        (_, y, z), (by_tail, by_head) = wanted, reached
        tails, heads = by_tail & ~before[0], by_head & ~before[1]
        climbing, falling = tails & ~z | heads & z, (tails | heads) & ~z
        for end in bits(y) + bits(self._sketch.nodes ^ y):
            near = self._near[end]
            if self._kind != "undirected" and not end & (by_head | by_tail & ~z):
                yield from ((node, ARROW, end) for node in bits(falling & near))
                if self._kind == "admg":
                    yield from ((node, BIDIRECTED, end) for node in bits(climbing & near))
            if not end & (by_tail | z):
                mark = UNDIRECTED if self._kind == "undirected" else ARROW
                yield from ((end, mark, node) for node in bits(climbing & near))
