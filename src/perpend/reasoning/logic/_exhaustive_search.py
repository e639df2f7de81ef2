"""Every densest graph that satisfies some claims, by trying all graphs on a few nodes.

A DAG is a subset of the arrows along some order of its nodes. One matrix says, for every such
subset at once, which elementary statements hold; another order only permutes its rows.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from perpend._support.arrays import Mask
from perpend.graphs.arrays import ARROW, UNDIRECTED
from perpend.reasoning.logic._bitmask_graph import BitmaskGraph
from perpend.reasoning.logic._theory import Theory
from perpend.reasoning.logic._triplets import Triplet, bits, higher_bits, ordered, subsets


def densest(theory: Theory, kind: str) -> Iterator[BitmaskGraph]:
    """The graphs that satisfy the theory and can take no more edges; one of each class."""
    nodes, mark = theory.variables.all, ARROW if kind == "dag" else UNDIRECTED
    pairs = list(combinations(bits(nodes), 2))
    rows = _separations(nodes, pairs, mark)
    place = {triplet: row for row, triplet in enumerate(rows)}
    holds = np.array(list(rows.values()))
    packed = np.packbits(holds, axis=1)

    def pairwise(x: int, y: int, z: int) -> list[int]:
        return [place[ordered(a, b, z)] for a in bits(x) for b in bits(y)]

    required = sorted({row for triplet in theory.independent for row in pairwise(*triplet)})
    denied = [pairwise(*triplet) for triplet in theory.dependent]
    seen: set[bytes] = set()
    for order in permutations(bits(nodes)) if kind == "dag" else [bits(nodes)]:
        renamed = dict(zip(order, bits(nodes), strict=True))
        moved = [sum(map(renamed.__getitem__, bits(mask))) for mask in range(nodes + 1)]
        row_of = np.array([place[ordered(moved[a], moved[b], moved[z])] for a, b, z in place])
        fits = np.bitwise_and.reduce(packed[row_of[required]])
        for triplet_rows in denied:
            fits &= ~np.bitwise_and.reduce(packed[row_of[triplet_rows]])
        for subset in _maximal(np.unpackbits(fits, count=holds.shape[1]) > 0, len(pairs)):
            if (statements := holds[row_of, subset].tobytes()) not in seen:
                seen.add(statements)
                arrows = enumerate(combinations(order, 2))
                edges = [(a, mark, b) for number, (a, b) in arrows if (subset >> number) & 1]
                yield BitmaskGraph(nodes, edges)


def _maximal(fits: Mask, edges: int) -> list[int]:
    """The subsets of the edges that fit, and that no longer fit with any one edge more."""
    subsets = np.flatnonzero(fits)
    for edge in bits((1 << edges) - 1):
        subsets = subsets[((subsets & edge) > 0) | ~fits[subsets | edge]]
    maximal: list[int] = subsets.tolist()
    return maximal


def _separations(nodes: int, pairs: list[tuple[int, int]], mark: int) -> dict[Triplet, Mask]:
    """For each elementary statement, in which subsets of the edges between `pairs` it holds."""
    every = np.arange(1 << len(pairs))
    present = {pair: ((every >> edge) & 1) > 0 for edge, pair in enumerate(pairs)}
    rows: dict[Triplet, Mask] = {}
    for source in bits(nodes):
        for z in subsets(nodes ^ source):
            if later := bits(higher_bits(nodes, source) & ~z):
                reached = _reached(present, source, z, mark)
                rows |= {(source, other, z): ~reached[other] for other in later}
    return rows


def _reached(
    present: dict[tuple[int, int], Mask], source: int, z: int, mark: int
) -> dict[int, Mask]:
    """Run Bayes-ball in all the graphs at once. For each node, in which graphs it is reached."""
    size = len(next(iter(present.values())))
    nodes = {node for pair in present for node in pair}
    by_tail = {node: np.full(size, node == source) for node in nodes}
    by_head = {node: np.zeros(size, np.bool_) for node in nodes}
    arrival = by_head if mark == ARROW else by_tail
    count, before = 0, -1
    while count != before:
        for (a, b), edge in reversed(present.items()):
            by_tail[a] |= edge & (by_head[b] if b & z else by_tail[b])
        for (a, b), edge in present.items():
            if not a & z:
                arrival[b] |= edge & (by_tail[a] | by_head[a])
        states = [*by_tail.values(), *by_head.values()]
        count, before = sum(int(np.count_nonzero(state)) for state in states), count
    return {node: by_tail[node] | by_head[node] for node in nodes}
