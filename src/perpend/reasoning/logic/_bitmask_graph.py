"""A graph of a few nodes that changes edge by edge, for searches that try very many graphs."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from perpend._support.arrays import ints
from perpend.graphs.arrays import ARROW, BIDIRECTED, Edges
from perpend.reasoning.logic._triplets import Triplet, bits, higher_bits, subsets

Edge = tuple[int, int, int]
"""A node's bit, a mark, and another node's bit."""


class BitmaskGraph:
    """A mutable graph in which a node is one bit, and a set of nodes is an integer.

    `searches` counts the calls of `reach`, which is how the searches measure their budget.
    """

    def __init__(self, nodes: int, edges: Iterable[Edge] = ()) -> None:
        self.nodes = nodes
        self.edges: set[Edge] = set()
        self.searches = 0
        # For each node: its parents or undirected neighbours, its children, its `<->` neighbours.
        self._up, self._down, self._bidirected = (dict.fromkeys(bits(nodes), 0) for _ in range(3))
        for edge in edges:
            self.toggle(edge)

    def toggle(self, edge: Edge) -> None:
        """Add the edge, or take it away again."""
        a, mark, b = edge
        self.edges ^= {edge}
        if mark == ARROW:
            self._down[a] ^= b
            self._up[b] ^= a
        else:
            neighbours = self._bidirected if mark == BIDIRECTED else self._up
            neighbours[a] ^= b
            neighbours[b] ^= a

    def can_add(self, edge: Edge) -> bool:
        """Whether the edge is new and closes no cycle. Undirected edges must be the only kind."""
        a, mark, b = edge
        if mark != ARROW:
            return not (self._bidirected if mark == BIDIRECTED else self._up)[a] & b
        below = fresh = b
        while fresh:
            for node in bits(fresh):
                fresh |= self._down[node]
            fresh &= ~below
            below |= fresh
        return not (below & a or self._down[a] & b)

    def reach(self, x: int, z: int) -> tuple[int, int]:
        """Run Bayes-ball from `x` given `z`: the nodes reached by a tail, and by an arrowhead."""
        self.searches += 1
        up, down, across = self._up, self._down, self._bidirected
        by_tail, by_head = tails, heads = x, 0
        while tails or heads:
            going_up = (tails & ~z) | (heads & z)
            going_down = (tails | heads) & ~z
            tails = heads = 0
            for node in bits(going_up):
                tails |= up[node]
                heads |= across[node]
            for node in bits(going_down):
                heads |= down[node]
            tails &= ~by_tail
            heads &= ~by_head
            by_tail |= tails
            by_head |= heads
        return by_tail, by_head

    def separates(self, triplet: Triplet) -> bool:
        x, y, z = triplet
        by_tail, by_head = self.reach(x, z)
        return not (by_tail | by_head) & y

    def statements(self) -> frozenset[Triplet]:
        """Every elementary statement that the graph implies."""
        found = []
        for a in bits(self.nodes)[:-1]:
            adjacent = self._up[a] | self._down[a] | self._bidirected[a]
            later = higher_bits(self.nodes, a) & ~adjacent
            for z in subsets(self.nodes ^ a):
                if later & ~z:
                    by_tail, by_head = self.reach(a, z)
                    found += [(a, b, z) for b in bits(later & ~(z | by_tail | by_head))]
        return frozenset(found)

    def as_edges(self) -> Edges:
        rows = sorted((a.bit_length() - 1, mark, b.bit_length() - 1) for a, mark, b in self.edges)
        first, mark, second = ints(rows).reshape(-1, 3).T
        return Edges(first, mark.astype("uint8"), second)


def joinable(nodes: int, independent: Iterable[Triplet]) -> Iterator[tuple[int, int]]:
    """The pairs that no statement has on its two sides."""
    apart = {a | b for x, y, _ in independent for a in bits(x) for b in bits(y)}
    return ((a, b) for a, b in combinations(bits(nodes), 2) if a | b not in apart)
