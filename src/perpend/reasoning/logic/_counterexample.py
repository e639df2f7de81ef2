"""A sparse graph in which some statements hold and others fail.

An edge can only destroy separations. So if there is such a graph, there is one that is no more than
an open walk for each statement that must fail. The search lays those walks an edge at a time, short
ones first. It is complete, unless it runs out of its budget.
"""

from collections.abc import Iterator, Sequence

from perpend.graphs.arrays import ARROW, BIDIRECTED, UNDIRECTED
from perpend.reasoning.logic._bitmask_graph import BitmaskGraph, Edge, joinable
from perpend.reasoning.logic._triplets import Triplet, bits

_BUDGET = 400_000
"""The most Bayes-ball searches. It is a count, so that no answer depends on the machine."""


class WitnessSearch:
    """Search for a graph of one `kind`, which is "dag", "admg" or "undirected".

    The search runs at once, by iterative deepening. `found` is then the graph, or None.
    """

    def __init__(
        self, nodes: int, kind: str, independent: Sequence[Triplet], dependent: Sequence[Triplet]
    ) -> None:
        self._kind, self._independent, self._dependent = kind, list(independent), dependent
        self._joinable = dict.fromkeys(bits(nodes), 0)
        for a, b in joinable(nodes, independent):
            self._joinable[a] |= b
            self._joinable[b] |= a
        self._graph = BitmaskGraph(nodes)
        self._longest, self._cut_short = 0, True
        self.found: BitmaskGraph | None = None
        while self._cut_short and self.found is None and not self.gave_up:
            self._longest, self._cut_short = self._longest + 1, False
            self.found = self._graph if self._satisfy() else None

    @property
    def gave_up(self) -> bool:
        return self.found is None and self._graph.searches > _BUDGET

    def _satisfy(self) -> bool:
        """Add edges until every dependence holds, and return whether that succeeded.

        This and `_extend` recurse once for each edge, and the edges are few.
        """
        wanted = next(filter(self._graph.separates, self._dependent), None)
        return wanted is None or self._extend(wanted, (0, 0), self._longest)

    def _extend(self, wanted: Triplet, before: tuple[int, int], edges_left: int) -> bool:
        """Open a walk for the dependence `wanted`. `before` is what X reached an edge ago."""
        graph, (x, y, z) = self._graph, wanted
        reached = graph.reach(x, z)
        if (reached[0] | reached[1]) & y:
            return self._satisfy()
        for edge in self._moves(wanted, before, reached):
            if self.gave_up:
                return False
            if not edges_left:
                self._cut_short = True
                return False
            if graph.can_add(edge):
                graph.toggle(edge)
                if self._independencies_hold() and self._extend(wanted, reached, edges_left - 1):
                    return True
                graph.toggle(edge)
        return False

    def _independencies_hold(self) -> bool:
        statements = self._independent
        for place, statement in enumerate(statements):
            if not self._graph.separates(statement):
                statements.insert(0, statements.pop(place))  # It is likely to fail next, too.
                return False
        return True

    def _moves(
        self, wanted: Triplet, before: tuple[int, int], reached: tuple[int, int]
    ) -> Iterator[Edge]:
        """The edges by which Bayes-ball could go on from the nodes that it has newly reached."""
        (_, y, z), (by_tail, by_head) = wanted, reached
        tails, heads = by_tail & ~before[0], by_head & ~before[1]
        going_up = (tails & ~z) | (heads & z)
        going_down = (tails | heads) & ~z
        for end in bits(y) + bits(self._graph.nodes ^ y):
            partners = self._joinable[end]
            if self._kind != "undirected" and not end & (by_head | by_tail & ~z):
                yield from ((node, ARROW, end) for node in bits(going_down & partners))
                if self._kind == "admg":
                    yield from ((node, BIDIRECTED, end) for node in bits(going_up & partners))
            if not end & (by_tail | z):
                mark = UNDIRECTED if self._kind == "undirected" else ARROW
                yield from ((end, mark, node) for node in bits(going_up & partners))
