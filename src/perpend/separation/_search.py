"""Breadth-first Bayes-ball that remembers its paths. Explanations, paths and blankets use it.

Each node has a *gate*: bits that say whether a walk may pass it as a collider, as a non-collider,
or both. When colliders pass at the ancestors of Z and non-colliders pass outside Z, the shortest
walk to a node is an open path, because cutting a loop out of an open walk leaves it open.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from perpend._jit import FAR, NEAR, Kernel
from perpend._jit.intrinsics import prefetch
from perpend._support.arguments import Nodes
from perpend._support.arrays import Bytes, Ints, Mask, ints
from perpend.graphs import Core, GraphLike, Question, ask_from, nearest_descendants, queryable_core
from perpend.graphs.arrays import NEIGHBOURS, node_count, work_of

THROUGH, COLLIDE, GOAL = 1, 2, 4
"""The bits of a gate: pass as a chain or fork, pass as a collider, stop the search here."""

STATE, SLOT, BEFORE, DEPTH = range(4)
"""The columns of a search's log: the state, the edge and the row it came by, and its distance."""


class Evidence:
    """What conditioning on some nodes does to every node of the graph."""

    def __init__(self, core: Core, conditioned: Ints) -> None:
        self.core, self.conditioned = core, conditioned
        self.opener = nearest_descendants(core.csr, conditioned)
        """The nearest conditioned descendant of each node, or -1."""
        self.gates: Bytes = np.where(
            self.opener < 0, np.uint8(THROUGH), np.uint8(THROUGH | COLLIDE)
        )
        self.gates[conditioned] = COLLIDE


class Reach:
    """The states that the search reaches from `seeds`, in order of distance, up to the first goal.

    A seed leaves by any edge if it is `free`, and otherwise as its gate allows.
    """

    def __init__(self, csr: Ints, gates: Bytes, seeds: Ints, free: bool = True) -> None:
        states = 2 * node_count(csr)
        self.seen: Mask = np.zeros(states, np.bool_)
        log = np.empty((states, 4), np.int32)
        size, self.found = _breadth_first_search.for_work(work_of(csr))(
            csr, gates, seeds, free, self.seen, log
        )
        self.log: Ints = log[:size]
        """A row for each state reached. If a goal was `found`, it is in the last."""

    @classmethod
    def of_nodes(cls, csr: Ints, gates: Bytes, nodes: Sequence[int]) -> "Reach":
        return cls(csr, gates, 2 * ints(sorted(nodes)))

    @cached_property
    def nodes(self) -> Ints:
        return self.log[:, STATE] >> 1


def way_to(log: Ints, row: int = -1) -> tuple[int, list[int]]:
    """The seed node and the slots that lead to a row of a search's log."""
    cells, slots = log.data, []
    row %= len(log)
    while cells[row, BEFORE] >= 0:
        slots.append(cells[row, SLOT])
        row = cells[row, BEFORE]
    return cells[row, STATE] >> 1, slots[::-1]


@Kernel
def _breadth_first_search(
    csr: Ints, gates: Bytes, seeds: Ints, free: bool, seen: Mask, log: Ints
) -> tuple[int, bool]:
    """Fill in `seen` and `log`. Returns the number of rows, and whether a goal was reached."""
    size = 0
    for seed in seeds:
        seen[seed] = True
        log[size, STATE], log[size, BEFORE], log[size, DEPTH] = seed, -1, 0
        size += 1
        if gates[seed >> 1] & GOAL:
            return size, True
    done = 0
    while done < size:
        if done + FAR < size:
            prefetch(csr, 4 * (log[done + FAR, STATE] >> 1))
            prefetch(csr, csr[4 * (log[done + NEAR, STATE] >> 1)])
        node, by_head = log[done, STATE] >> 1, log[done, STATE] & 1
        gate = THROUGH | COLLIDE if free and done < len(seeds) else gates[node]
        past_head = gate & (COLLIDE if by_head else THROUGH)
        start = csr[4 * node] if past_head else csr[4 * node + NEIGHBOURS]
        stop = csr[4 * node + 4] if gate & THROUGH else csr[4 * node + NEIGHBOURS]
        for slot in range(start, stop):
            state = csr[slot]
            if not seen[state]:
                seen[state] = True
                log[size, STATE], log[size, SLOT] = state, slot
                log[size, BEFORE], log[size, DEPTH] = done, log[done, DEPTH] + 1
                size += 1
                if gates[state >> 1] & GOAL:
                    return size, True
        done += 1
    return size, False


def between(question: Question, gates: Bytes) -> Bytes:
    """The gates with Y as the goal, and no way back through X."""
    gates = gates.copy()
    gates[question.x] = 0
    gates[question.y] = GOAL
    return gates


def connected(g: GraphLike, x: Nodes, given: Nodes = ()) -> frozenset[str]:
    """Find every node that is connected to `x` given some nodes.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x : node or iterable of nodes
        The nodes that the paths start from.
    given : node or iterable of nodes, optional
        The nodes that are conditioned on, besides the graph's selected nodes.

    Returns
    -------
    frozenset of str
        The nodes with an open path to `x`, latent ones too. It holds no node of `x`, and no given
        or selected node.

    Raises
    ------
    PerpendError
        If a node is unknown, `x` is empty or holds a given or selected node, or no separation
        criterion covers the graph.

    Notes
    -----
    This is one Bayes-ball search [1]_, in time linear in the graph.

    References
    ----------
    .. [1] R. D. Shachter, "Bayes-Ball: The Rational Pastime", Proceedings of UAI, 1998.

    Examples
    --------
    >>> import perpend as pp
    >>> sorted(pp.connected(pp.example("melon"), "i3"))
    ['i1', 'i4']
    """
    question = ask_from(queryable_core(g), x, given)
    return frozenset(question.core.named(np.flatnonzero(reached_from(question))))


def reached_from(question: Question) -> Mask:
    """Which nodes have an open path to X. Y plays no part."""
    core, conditioned = question.core, question.conditioned
    # A walk passes a collider by going down to a given descendant and back, so none is marked.
    gates = np.full(len(core.names), THROUGH, np.uint8)
    gates[conditioned] = COLLIDE
    seen = Reach.of_nodes(core.csr, gates, question.x).seen
    reached = seen[0::2] | seen[1::2]
    reached[conditioned] = reached[question.x] = False
    return reached
