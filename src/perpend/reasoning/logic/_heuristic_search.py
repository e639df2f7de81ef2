"""Graphs for more variables than can be tried one by one."""

import random
from collections.abc import Iterator
from itertools import combinations

from perpend.graphs.arrays import ARROW, UNDIRECTED
from perpend.reasoning.logic._bitmask_graph import Edge, Sketch, joinable
from perpend.reasoning.logic._theory import Theory
from perpend.reasoning.logic._triplets import bits

_BUDGET = 150_000
"""Searches of a sketch."""
_MOST_ROUNDS = 300
_MOST_KEPT = 4


def read_off(theory: Theory, kind: str) -> Sketch | None:
    """The only graph, up to equivalence, that could imply just the closure.

    It joins the pairs that nothing separates. In a DAG, a node between two others is a collider if
    their separator lacks it, and nodes are taken off the end as in Dor and Tarsi's method.
    """
    nodes = theory.variables.all
    separator = {a | b: z for a, b, z in theory.closure.reasons}
    pairs = [(a, b) for a, b in combinations(bits(nodes), 2) if a | b not in separator]
    if kind == "undirected":
        return Sketch(nodes, [(a, UNDIRECTED, b) for a, b in pairs])

    def around(node: int) -> list[int]:
        return [other for other in bits(left ^ node) if node | other not in separator]

    def collides(a: int, middle: int, b: int) -> bool:
        return a | b in separator and not separator[a | b] & middle

    def can_come_last(node: int) -> bool:
        open_ends = (pair for pair in combinations(around(node), 2) if sum(pair) in separator)
        onward = ((middle, b) for middle in around(node) for b in around(middle))
        return all(collides(a, node, b) for a, b in open_ends) and not any(
            collides(node, middle, b) for middle, b in onward
        )

    left, edges = nodes, []
    while left:
        last = next(filter(can_come_last, reversed(bits(left))), None)
        if last is None:
            return None
        edges += [(parent, ARROW, last) for parent in around(last)]
        left ^= last
    return Sketch(nodes, edges)


def honours(sketch: Sketch, theory: Theory) -> bool:
    separates = sketch.separates
    return all(map(separates, theory.independent)) and not any(map(separates, theory.dependent))


def grown(theory: Theory, kind: str, start: Sketch) -> Iterator[Sketch]:
    """A few dense graphs, by local search: strip two nodes of edges, then add all that fit."""
    nodes, rng = theory.variables.all, random.Random(0)
    pairs = list(joinable(nodes, theory.closure.reasons))
    options: list[Edge] = [(a, UNDIRECTED if kind == "undirected" else ARROW, b) for a, b in pairs]
    options += [(b, mark, a) for a, mark, b in options if mark == ARROW]
    best: dict[frozenset[int], Sketch] = {}
    edges, spent = start.edges, 0
    for round_ in range(_MOST_ROUNDS):
        freed = sum(rng.sample(bits(nodes), 2)) if round_ else 0
        sketch = Sketch(nodes, [edge for edge in edges if not (edge[0] | edge[2]) & freed])
        for edge in rng.sample(options, len(options)):
            if sketch.can_add(edge):
                sketch.toggle(edge)
                if not all(map(sketch.separates, theory.independent)):
                    sketch.toggle(edge)
        if len(sketch.edges) >= len(edges) and honours(sketch, theory):
            best = best if len(sketch.edges) == len(edges) else {}
            edges = sketch.edges
            best.setdefault(frozenset(a | b for a, _, b in edges), sketch)
        spent += sketch.searches
        if spent > _BUDGET:
            break
    yield from list(best.values())[:_MOST_KEPT]
