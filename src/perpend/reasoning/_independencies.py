"""From a graph to the statements that it implies about its observed nodes."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from perpend._support.arguments import one_of
from perpend._support.arrays import Flags
from perpend.graphs import (
    Core,
    GraphLike,
    Question,
    Statement,
    lineage,
    queryable_core,
    statement_of,
)
from perpend.graphs.arrays import CHILDREN, PARENTS
from perpend.separation import Cuts, boundary, every_solution, separable_pairs

KINDS = ("testable", "local", "all")


def independencies(g: GraphLike, kind: str = "testable") -> Iterator[Statement]:
    """The statements that `g` implies about its observed nodes, lazily.

    - "testable": one for each pair that can be separated, with a small minimal separator.
    - "local": the local Markov statements, from which the rest follow.
    - "all": each pair, with every set that separates it.

    >>> import perpend as pp
    >>> list(pp.independencies(pp.graph("p -> k <- q; k -> d")))
    [<Statement: p ⊥ q>, <Statement: p ⊥ d | k>, <Statement: q ⊥ d | k>]
    """
    core = queryable_core(g)
    one_of(kind, KINDS)
    if kind == "testable":
        return separable_pairs(core)
    return _distinct(map(statement_of, local_questions(core))) if kind == "local" else _all(core)


def _distinct(statements: Iterator[Statement]) -> Iterator[Statement]:
    """Only a statement about two single nodes can come twice, once from each of them."""
    seen = set()
    for statement in statements:
        if statement not in seen:
            yield statement
        if len(statement.y) == 1:
            seen.add(statement)


def local_questions(core: Core) -> Iterator[Question]:
    """Each node against the nodes that are not below it, given its blanket among their ancestors.

    In a DAG that blanket is the parents, and with lines alone the neighbours. With hidden or
    selected nodes it can differ from one of those nodes to the next, and each gives a statement.
    """
    everywhere = np.ones(len(core.names), np.bool_)
    above_selection = (
        everywhere if core.kind == "undirected" else lineage(core.csr, core.selected, PARENTS) >= 0
    )
    for node in np.flatnonzero(core.observed).tolist():
        others = (
            above_selection if above_selection[node] else lineage(core.csr, [node], CHILDREN) < 0
        )
        others = others & core.observed
        others[node] = False
        for given, apart in _by_blanket(core, node, others):
            apart[[node, *given]] = False
            if apart.any():
                yield Question(core, [node], np.flatnonzero(apart).tolist(), given)


def _by_blanket(core: Core, node: int, others: Flags) -> Iterator[tuple[list[int], Flags]]:
    narrowest = boundary(core, node, [])
    others[narrowest] = False  # Nothing separates these from the node.
    listed = np.flatnonzero(others).tolist()
    if boundary(core, node, listed) == narrowest:
        yield narrowest, others
        return
    groups: dict[tuple[int, ...], list[int]] = {}
    for other in listed:
        given = boundary(core, node, [other])
        if other not in given:
            groups.setdefault(tuple(given), []).append(other)
    for blanket, members in groups.items():
        above = lineage(core.csr, [node, *members, *core.selected.tolist()], PARENTS) >= 0
        yield list(blanket), above & core.observed


def _all(core: Core) -> Iterator[Statement]:
    for a, b in combinations(np.flatnonzero(core.observed).tolist(), 2):
        cuts = Cuts(Question(core, [a], [b], []))
        for given in every_solution(cuts.usable, cuts.completed, cuts.closest()):
            yield statement_of(Question(core, [a], [b], given))
