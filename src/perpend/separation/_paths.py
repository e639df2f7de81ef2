"""The paths between X and Y, shortest first, each found only when it is asked for.

This is Lawler's partition of the paths by where they first leave a path already found. Each
branch waits in a heap under a lower bound on its length, and is searched only when it comes to
the top. So the work between two paths is polynomial, however many paths the graph has, and the
open ones are found without passing over the blocked.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from perpend._support.arguments import Nodes
from perpend._support.arrays import Bytes, Mask, ints
from perpend._support.lazy import LazyList
from perpend.graphs import GraphLike, Question, ask, chain, queryable_core
from perpend.graphs.arrays import NEIGHBOURS
from perpend.separation._nodes_on_paths import nodes_on_paths
from perpend.separation._path import Path
from perpend.separation._search import (
    COLLIDE,
    DEPTH,
    GOAL,
    THROUGH,
    Evidence,
    Reach,
    between,
    way_to,
)


def paths(
    g: GraphLike, x: Nodes, y: Nodes, given: Nodes = (), *, open_only: bool = False
) -> Iterator[Path]:
    """List the paths between `x` and `y`, shortest first, each judged open or blocked.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x, y : node or iterable of nodes
        The two sides of the question. Neither may be empty.
    given : node or iterable of nodes, optional
        The nodes that are conditioned on, besides the graph's selected nodes.
    open_only : bool, default False
        Whether to leave out the blocked paths.

    Returns
    -------
    iterator of Path
        Each path is found only when it is asked for. It repeats no node, and only its ends are in
        `x` or `y`.

    Raises
    ------
    PerpendError
        If a node is unknown, a side is empty or holds a selected node, the three sets overlap, or
        no separation criterion covers the graph.

    Notes
    -----
    A graph can have exponentially many paths, but the time from one to the next is polynomial
    [1]_. With `open_only`, no time is spent on the blocked ones.

    References
    ----------
    .. [1] E. L. Lawler, "A Procedure for Computing the K Best Solutions to Discrete Optimization
       Problems and Its Application to the Shortest Path Problem", Management Science 18(7), 1972.

    Examples
    --------
    >>> import perpend as pp
    >>> found = pp.paths(pp.example("diamond"), "B", "C")
    >>> found
    <iterator of paths: B ← A → C (open); B → D ← C (blocked)>
    >>> [path.nodes for path in found if path.open]
    [('B', 'A', 'C')]
    """
    question = ask(queryable_core(g), x, y, given)
    evidence = Evidence(question.core, question.conditioned)
    found = list_paths(question, evidence, nodes_on_paths(question), open_only)
    return LazyList(found, "paths", _in_short)


def _in_short(path: Path) -> str:
    return f"{chain(path.nodes, path.marks)} ({'open' if path.open else 'blocked'})"


def list_paths(
    question: Question, evidence: Evidence, inside: Mask, open_only: bool
) -> Iterator[Path]:
    """The paths of a checked question. `inside` is its `nodes_on_paths`."""
    gates = inside * (evidence.gates if open_only else np.uint8(THROUGH | COLLIDE))
    for start, slots in _Branches(question, between(question, gates)):
        yield Path(evidence, start, slots)


class _Branch(NamedTuple):
    """The paths that leave `start` by `trunk[:kept]` and then by `slot`."""

    start: int
    trunk: list[int]
    kept: int
    slot: int
    rest: list[int] | None = None
    """How the shortest of them goes on, once that is known."""

    def slots(self) -> list[int]:
        return [*self.trunk[: self.kept], self.slot, *(self.rest or ())]


class _Branches:
    """Yields the first node and the slots of each path that the gates let through."""

    def __init__(self, question: Question, gates: Bytes) -> None:
        self._csr = question.core.csr
        self._gates = gates
        self._heap: list[tuple[int, int, int, _Branch]] = []
        self._ticket = count()

        backward = Reach.of_nodes(self._csr, gates & ~np.uint8(GOAL), question.y)
        to_goal = np.full(len(gates), len(backward.log), np.int32)
        np.minimum.at(to_goal, backward.nodes, backward.log[:, DEPTH])
        to_goal[(to_goal == len(backward.log)) | (gates == 0)] = -1
        self._to_goal = to_goal.data

        for start in sorted(question.x):
            for slot in range(self._csr[4 * start], self._csr[4 * start + 4]):
                self._add(_Branch(start, [], 0, slot))

    def __iter__(self) -> Iterator[tuple[int, list[int]]]:
        while self._heap:
            branch = heappop(self._heap)[-1]
            if branch.rest is None:
                self._solve(branch)
            else:
                slots = branch.slots()
                yield branch.start, slots
                self._split(branch, slots)

    def _add(self, branch: _Branch) -> None:
        """Queue a branch. At equal length, solved ones go first, then those nearest to Y."""
        left = self._to_goal[self._csr.item(branch.slot) >> 1]
        if left >= 0:
            heappush(self._heap, (branch.kept + 1 + left, left, next(self._ticket), branch))

    def _solve(self, branch: _Branch) -> None:
        """Find the shortest path of a branch, if it has one, and queue it under its true length."""
        states = self._csr[ints(branch.slots())]
        gates = self._gates.copy()
        gates[states[:-1] >> 1] = 0
        reach = Reach(self._csr, gates, states[-1:], free=False)
        if reach.found:
            rest = way_to(reach.log)[1]
            entry = (len(states) + len(rest), -1, next(self._ticket), branch._replace(rest=rest))
            heappush(self._heap, entry)

    def _split(self, branch: _Branch, slots: list[int]) -> None:
        """Divide the branch's other paths by where they leave this one."""
        csr, gates = self._csr.data, self._gates.data
        used = {csr[slot] >> 1 for slot in slots[: branch.kept]}
        for kept in range(branch.kept + 1, len(slots)):
            node, by_head = divmod(csr[slots[kept - 1]], 2)
            used.add(node)
            for slot in range(csr[4 * node], csr[4 * node + 4]):
                collides = by_head and slot < csr[4 * node + NEIGHBOURS]
                passes = gates[node] & (COLLIDE if collides else THROUGH)
                if passes and slot != slots[kept] and csr[slot] >> 1 not in used:
                    self._add(_Branch(branch.start, slots, kept, slot))
