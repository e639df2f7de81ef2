"""Tables that carry a dependence along an open path of any length (after Geiger and Pearl 1990).

The path's top nodes are fair coins. Every other node on it, or on the way from one of its colliders
down to a given node, is the parity of its parents there, but for a rare slip. All other nodes are
nearly always 1, whatever their parents are. Between lines, neighbours on the path like to agree.

The path comes from a shortest walk that goes down to the given nodes and back. So those ways down
meet neither it nor each other, or there would be a shorter walk.
"""

from itertools import pairwise

import numpy as np

from perpend._support.arrays import Flags
from perpend.graphs import Graph, Question, lineage, rewired, way_back
from perpend.graphs.arrays import ARROW, PARENTS, UNDIRECTED, Edges, neighbours
from perpend.models import (
    BayesianNetwork,
    Factors,
    Model,
    factors_of,
    numbered,
    tables_on,
)
from perpend.separation import COLLIDE, THROUGH, Reach, between, way_to

_ALL_SLIPS = 0.05
"""About the chance that any node slips."""


class Carrier:
    """For a connected question on a DAG or an undirected graph."""

    def __init__(self, graph: Graph, question: Question) -> None:
        self._graph, self._question = graph, question
        self.path = _path(question)
        self._edges = _edges(question, self.path)
        busy = len(self._edges) + len(question.x) + len(question.y) - 2
        self.slip = 10.0 ** np.floor(np.log10(2 * _ALL_SLIPS / busy)) / 2

    def sparse(self) -> Model:
        """The distribution, on a graph with only the edges that carry it."""
        mark = UNDIRECTED if self._graph.kind == "undirected" else ARROW
        return self._on(rewired(self._graph, Edges.of_pairs(self._edges, mark)))

    def whole(self) -> Model:
        """The same distribution, with tables on the graph that was asked about."""
        return self._on(self._graph)

    def _on(self, graph: Graph) -> Model:
        model = tables_on(graph, [numbered(2)] * len(graph.nodes))
        if isinstance(model, BayesianNetwork):
            self._fill_families(factors_of(model))
        else:
            self._fill_cliques(factors_of(model))
        return model

    def _fill_families(self, factors: Factors) -> None:
        values, cuts = factors.values, factors.value_cuts
        values[0::2], values[1::2] = self.slip, 1 - self.slip
        sources: dict[int, list[int]] = {node: [] for node in self.path}
        for parent, child in self._edges:
            sources.setdefault(child, []).append(parent)
        for node, parents in sources.items():
            odd = _parity(factors, node, [*parents, node])
            table = np.where(odd, self.slip, 1 - self.slip) if parents else 0.5
            values[cuts[node] : cuts[node + 1]] = table

    def _fill_cliques(self, factors: Factors) -> None:
        entry_cuts, entries = factors.entries
        cuts, on_path = factors.value_cuts, set(self.path)

        def holders(node: int) -> set[int]:
            return set(factors.owners[entries[entry_cuts[node] : entry_cuts[node + 1]]].tolist())

        for a, b in self._edges:
            clique = min(holders(a) & holders(b))
            odd = _parity(factors, clique, [a, b])
            factors.values[cuts[clique] : cuts[clique + 1]] *= np.where(odd, self.slip, 1)
        for node in {*self._question.x, *self._question.y} - on_path:
            clique = min(holders(node))
            odd = _parity(factors, clique, [node])
            factors.values[cuts[clique] : cuts[clique + 1]] *= np.where(odd, 1, self.slip)


def _parity(factors: Factors, factor: int, nodes: list[int]) -> Flags:
    """For each cell of a table over two-state variables, whether an odd number of these are 1."""
    scope = factors.scope(factor)[::-1]
    mask = sum(1 << scope.index(node) for node in nodes)
    return np.asarray(np.bitwise_count(np.arange(1 << len(scope)) & mask) & 1 > 0)


def _path(question: Question) -> list[int]:
    csr = question.core.csr
    gates = np.full(len(question.core.names), THROUGH, np.uint8)
    gates[question.conditioned] = COLLIDE
    start, slots = way_to(Reach.of_nodes(csr, between(question, gates), question.x).log)
    walk = [start, *(csr[slots] >> 1).tolist()]
    last_visit = {node: place for place, node in enumerate(walk)}
    path = [start]
    while last_visit[path[-1]] < len(slots):
        path.append(walk[last_visit[path[-1]] + 1])
    return path


def _edges(question: Question, path: list[int]) -> list[tuple[int, int]]:
    """Those of the path, each parent first, and those down from its colliders."""
    csr = question.core.csr
    edges = [(b, a) if b in neighbours(csr, a, PARENTS) else (a, b) for a, b in pairwise(path)]
    below = lineage(csr, question.conditioned, PARENTS)
    colliders = [one[1] for one, other in pairwise(edges) if one[1] == other[1]]
    return edges + [edge for node in colliders for edge in pairwise(way_back(below, node))]
