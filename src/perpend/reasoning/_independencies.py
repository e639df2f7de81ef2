"""From a graph to the statements that it implies about its observed nodes."""

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np

from perpend.errors import PerpendError
from perpend.graphs import (
    Core,
    GraphLike,
    Question,
    Statement,
    core_of,
    lineage,
    unchecked_statement,
)
from perpend.graphs.arrays import CHILDREN, PARENTS, Flags
from perpend.messages import Text
from perpend.separation import Cuts, boundary, separable_pairs

KINDS = ("testable", "local", "all")

Solver = Callable[[list[int], list[int]], list[int] | None]
"""Finds a set that holds the first nodes and lacks the second."""


def independencies(g: GraphLike, kind: str = "testable") -> Iterator[Statement]:
    """The statements that `g` implies about its observed nodes, lazily.

    - "testable": one for each pair that can be separated, with a small minimal separator.
    - "local": the local Markov statements, from which the rest follow.
    - "all": each pair, with every set that separates it.

    >>> import perpend as pp
    >>> list(pp.independencies(pp.graph("p -> k <- q; k -> d")))
    [<Statement: p ⊥ q>, <Statement: p ⊥ d | k>, <Statement: q ⊥ d | k>]
    """
    core = core_of(g)
    if kind not in KINDS:
        raise PerpendError(Text("choice.unknown", value=repr(kind)[:60], choices=", ".join(KINDS)))
    if kind == "testable":
        return separable_pairs(core)
    return _distinct(map(statement_of, local_questions(core))) if kind == "local" else _all(core)


def statement_of(question: Question) -> Statement:
    sides = question.x, question.y, question.given
    return unchecked_statement(frozenset(question.core.named(side)) for side in sides)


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
    listed = np.flatnonzero(others).tolist()
    widest = boundary(core, node, listed)
    if widest == boundary(core, node, []):
        yield widest, others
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


def every_solution(among: Flags, solve: Solver, first: list[int] | None) -> Iterator[list[int]]:
    """`first`, then every other subset of `among` that `solve` could give (Lawler's partition).

    The others are split by the first node on which they differ from a known one. Each part either
    is empty, which one call of `solve` tells, or gives a set that splits it in turn.
    """
    if first is None:
        return
    yield first
    nodes = np.flatnonzero(among).tolist()[::-1]
    stack = [(frozenset(first), iter(range(len(nodes) - 1, -1, -1)))]
    while stack:
        known, places = stack[-1]
        place = next(places, None)
        if place is None:
            stack.pop()
            continue
        flipped, decided = known ^ {nodes[place]}, nodes[: place + 1]
        taken = [node for node in decided if node in flipped]
        found = solve(taken, [node for node in decided if node not in flipped])
        if found is not None:
            yield found
            stack.append((frozenset(found), iter(range(len(nodes) - 1, place, -1))))
