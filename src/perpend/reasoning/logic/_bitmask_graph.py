"""A graph of a few nodes that changes edge by edge, for searches that try very many graphs."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from perpend._support.arrays import ints
from perpend.graphs.arrays import ARROW, BIDIRECTED, Edges
from perpend.reasoning.logic._triplets import Triplet, bits, subsets

Edge = tuple[int, int, int]
"""A node's bit, a mark, and another node's bit."""


class Sketch:
    def __init__(self, nodes: int, edges: Iterable[Edge] = ()) -> None:
        self.nodes = nodes
        self.edges: set[Edge] = set()
        self.searches = 0
        # From each node: to parents or along lines, to children, along `<->`.
        self._up, self._down, self._across = (dict.fromkeys(bits(nodes), 0) for _ in range(3))
        for edge in edges:
            self.toggle(edge)

    def toggle(self, edge: Edge) -> None:
        """Add the edge, or take it away again."""
        a, mark, b = edge
        self.edges ^= {edge}
        both = self._across if mark == BIDIRECTED else self._up
        (self._down if mark == ARROW else both)[a] ^= b
        both[b] ^= a

    def can_add(self, edge: Edge) -> bool:
        """Whether it is new and closes no cycle. Lines must not be mixed with other edges."""
        a, mark, b = edge
        if mark != ARROW:
            return not (self._across if mark == BIDIRECTED else self._up)[a] & b
        below = fresh = b
        while fresh:
            for node in bits(fresh):
                fresh |= self._down[node]
            fresh &= ~below
            below |= fresh
        return not (below & a or self._down[a] & b)

    def reach(self, x: int, z: int) -> tuple[int, int]:
        """The Bayes ball: the nodes that it comes to by a tail, and those by an arrowhead."""
        self.searches += 1
        up, down, across = self._up, self._down, self._across
        by_tail, by_head = tails, heads = x, 0
        while tails or heads:
            climbing, falling = tails & ~z | heads & z, (tails | heads) & ~z
            tails = heads = 0
            for node in bits(climbing):
                tails |= up[node]
                heads |= across[node]
            for node in bits(falling):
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
        """All the elementary ones."""
        found = []
        for a in bits(self.nodes)[:-1]:
            later = self.nodes & -2 * a & ~(self._up[a] | self._down[a] | self._across[a])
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
