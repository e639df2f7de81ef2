"""Graphs that satisfy claims about more variables than the exhaustive search can take."""

import random
from collections.abc import Iterator
from itertools import combinations

from perpend.graphs.arrays import ARROW, UNDIRECTED
from perpend.reasoning.logic._bitmask_graph import BitmaskGraph, Edge, joinable
from perpend.reasoning.logic._theory import Theory
from perpend.reasoning.logic._triplets import bits

_BUDGET = 150_000
"""The most Bayes-ball searches."""
_MOST_ROUNDS = 300
_MOST_KEPT = 4


def graph_of_closure(theory: Theory, kind: str) -> BitmaskGraph | None:
    """The only graph, up to equivalence, that could imply just the closure.

    It joins the pairs that nothing separates. In a DAG, a node between two others is a collider if
    their separator lacks it, and nodes are taken off the end as in Dor and Tarsi's method.
    """
    nodes = theory.variables.all
    separator = {a | b: z for a, b, z in theory.closure.reasons}
    pairs = [(a, b) for a, b in combinations(bits(nodes), 2) if a | b not in separator]
    if kind == "undirected":
        return BitmaskGraph(nodes, [(a, UNDIRECTED, b) for a, b in pairs])

    def neighbours(node: int) -> list[int]:
        return [other for other in bits(left ^ node) if node | other not in separator]

    def collides(a: int, middle: int, b: int) -> bool:
        return a | b in separator and not separator[a | b] & middle

    def can_come_last(node: int) -> bool:
        unshielded = (pair for pair in combinations(neighbours(node), 2) if sum(pair) in separator)
        onward = ((middle, b) for middle in neighbours(node) for b in neighbours(middle))
        return all(collides(a, node, b) for a, b in unshielded) and not any(
            collides(node, middle, b) for middle, b in onward
        )

    left, edges = nodes, []
    while left:
        last = next(filter(can_come_last, reversed(bits(left))), None)
        if last is None:
            return None
        edges += [(parent, ARROW, last) for parent in neighbours(last)]
        left ^= last
    return BitmaskGraph(nodes, edges)


def satisfies(graph: BitmaskGraph, theory: Theory) -> bool:
    """Whether every independence and every dependence of the theory holds in the graph."""
    separates = graph.separates
    return all(map(separates, theory.independent)) and not any(map(separates, theory.dependent))


def dense_graphs(theory: Theory, kind: str, start: BitmaskGraph) -> Iterator[BitmaskGraph]:
    """A few dense graphs, by local search: strip two nodes of edges, then add all that fit."""
    nodes, rng = theory.variables.all, random.Random(0)
    pairs = list(joinable(nodes, theory.closure.reasons))
    options: list[Edge] = [(a, UNDIRECTED if kind == "undirected" else ARROW, b) for a, b in pairs]
    options += [(b, mark, a) for a, mark, b in options if mark == ARROW]
    best: dict[frozenset[int], BitmaskGraph] = {}
    edges, spent = start.edges, 0
    for round_ in range(_MOST_ROUNDS):
        freed = sum(rng.sample(bits(nodes), 2)) if round_ else 0
        graph = BitmaskGraph(nodes, [edge for edge in edges if not (edge[0] | edge[2]) & freed])
        for edge in rng.sample(options, len(options)):
            if graph.can_add(edge):
                graph.toggle(edge)
                if not all(map(graph.separates, theory.independent)):
                    graph.toggle(edge)
        if len(graph.edges) >= len(edges) and satisfies(graph, theory):
            if len(graph.edges) > len(edges):
                best = {}
            edges = graph.edges
            best.setdefault(frozenset(a | b for a, _, b in edges), graph)
        spent += graph.searches
        if spent > _BUDGET:
            break
    yield from list(best.values())[:_MOST_KEPT]
