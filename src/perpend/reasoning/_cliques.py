"""Maximal cliques, by Bron and Kerbosch's search with Tomita's pivot, on a stack of its own."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from perpend.graphs import Core, GraphLike, queryable_core
from perpend.graphs.arrays import NEIGHBOURS, neighbours, row_sizes
from perpend.reasoning._moral import moralize

Around = Callable[[int], frozenset[int]]


def cliques(g: GraphLike) -> Iterator[frozenset[str]]:
    """The maximal cliques of an undirected graph, or of any other graph's moral graph; lazily.

    >>> import perpend as pp
    >>> sorted(sorted(clique) for clique in pp.cliques(pp.example("melon")))
    [['i1', 'i2', 'i4'], ['i1', 'i3'], ['i2', 'i5']]
    """
    core = queryable_core(g)
    return _cliques(core if core.kind == "undirected" else queryable_core(moralize(g)))


def _cliques(core: Core) -> Iterator[frozenset[str]]:
    @lru_cache(maxsize=1 << 16)
    def around(node: int) -> frozenset[int]:
        return frozenset(neighbours(core.csr, node, NEIGHBOURS).tolist())

    # Each clique is found from its member of least degree, so that no hub starts a large search.
    finished: set[int] = set()
    for node in np.argsort(row_sizes(core.csr)[:, NEIGHBOURS], kind="stable").tolist():
        candidates, excluded = set(around(node) - finished), finished & around(node)
        for clique in _grow(around, node, candidates, excluded):
            yield frozenset(core.named(clique))
        finished.add(node)


def _grow(
    around: Around, seed: int, candidates: set[int], excluded: set[int]
) -> Iterator[list[int]]:
    """The maximal cliques of `seed` and some `candidates` that no `excluded` node would extend."""
    if not candidates and not excluded:
        yield [seed]
    clique = [seed]
    stack = [(candidates, excluded, _branches(around, candidates, excluded))]
    while stack:
        candidates, excluded, branches = stack[-1]
        if not branches:
            stack.pop()
            clique.pop()
            continue
        node = branches.pop()
        inner, outer = candidates & around(node), excluded & around(node)
        candidates.remove(node)
        excluded.add(node)
        if inner:
            clique.append(node)
            stack.append((inner, outer, _branches(around, inner, outer)))
        elif not outer:
            yield [*clique, node]


def _branches(around: Around, candidates: set[int], excluded: set[int]) -> list[int]:
    """The candidates to try: those outside the neighbourhood that covers the most of them."""
    fewest = candidates
    for pivots, least in ((excluded, 0), (candidates, 1)):
        for pivot in pivots:
            if len(fewest) <= least:
                break
            fewest = min(fewest, candidates - around(pivot), key=len)
    return sorted(fewest, reverse=True)
