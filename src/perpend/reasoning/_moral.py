"""The moral graph: marry the parents of each child, then drop the arrows."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from perpend._support.arguments import Nodes
from perpend._support.arrays import Ints
from perpend._support.names import listing
from perpend.errors import PerpendError
from perpend.graphs import (
    Graph,
    GraphLike,
    Marks,
    Scene,
    chain,
    core_of,
    edge_key,
    graph_of,
    positions,
    queryable_core,
)
from perpend.graphs.arrays import (
    CHILDREN,
    CONFOUNDED,
    UNDIRECTED,
    Edges,
    adjacency,
    neighbours,
    slots,
)
from perpend.messages import Text
from perpend.reasoning._families import AncestralPart, Families, ancestral_part


def moralize(g: GraphLike, ancestors_of: Nodes | None = None) -> "MoralGraph":
    """Build the moral graph: join the parents of each child, and make every edge undirected.

    It is the graph of the Markov random field that a Bayesian network turns into. Every separation
    in it holds in `g`, but not the reverse. With ``<->``, the ends of every path of colliders are
    joined. Latent and selected nodes stay, with their flags.

    Parameters
    ----------
    g : Graph
        The graph. A model stands in for its graph.
    ancestors_of : str or iterable of str, optional
        Keep only these nodes, the selected ones, and their ancestors. For the nodes of one
        question, separation in the result decides that question exactly.

    Returns
    -------
    MoralGraph
        An undirected graph that knows which of its edges were added.

    Raises
    ------
    PerpendError
        If `ancestors_of` is empty or names an unknown node, or the moral graph would have too
        many edges to hold.

    Notes
    -----
    The time is linear in the graph and in the number of pairs of parents, which is quadratic in
    the size of a family.

    References
    ----------
    .. [1] S. L. Lauritzen, A. P. Dawid, B. N. Larsen and H.-G. Leimer (1990). Independence
       properties of directed Markov fields. Networks 20(5), 491-505.
    .. [2] T. Richardson (2003). Markov properties for acyclic directed mixed graphs. Scandinavian
       Journal of Statistics 30(1), 145-157.

    Examples
    --------
    >>> import perpend as pp
    >>> pp.moralize(pp.example("melon")).marriages
    (Marriage(a='i1', b='i2', children=('i4',)),)
    >>> pp.moralize(pp.example("diamond"), ancestors_of=["B", "C"]).nodes
    ('A', 'B', 'C')
    """
    core = queryable_core(g)
    of = None if ancestors_of is None else positions(core, ancestors_of)
    if of == []:
        raise PerpendError(Text("question.empty", side="ancestors_of"))
    return MoralGraph(ancestral_part(core, of), core_of(graph_of(g)).marks)


@dataclass(frozen=True, slots=True)
class Marriage:
    """An edge that moralising adds between two parents.

    Attributes
    ----------
    a, b : str
        The two nodes, in the graph's order.
    children : tuple of str
        The children that both have. If there is none, the colliders on a path of ``<->``
        between them.

    Examples
    --------
    >>> import perpend as pp
    >>> (marriage,) = pp.moralize(pp.example("diamond")).marriages
    >>> marriage.a, marriage.b, marriage.children
    ('B', 'C', ('D',))
    """

    a: str
    b: str
    children: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The marriage as JSON values.

        Returns
        -------
        dict
            The keys are ``a``, ``b`` and ``children``.
        """
        return {"a": self.a, "b": self.b, "children": list(self.children)}

    def __str__(self) -> str:
        edge = chain((self.a, self.b), ["--"])
        return str(Text("moral.marriage", edge=edge, children=listing(self.children, 12)))


class MoralGraph(Graph):
    """An undirected `Graph` that knows which of its edges `moralize` added.

    Attributes
    ----------
    marriages : tuple of Marriage
        The added edges, each with the children that caused it.

    Examples
    --------
    >>> import perpend as pp
    >>> moral = pp.moralize(pp.graph("a -> c <- b"))
    >>> moral.kind
    'undirected'
    >>> print(*moral.marriages)
    a — b, because of c
    """

    def __init__(self, part: AncestralPart, marks: Marks) -> None:
        self._part = part
        self._married = Families(part).marriages()
        first = np.concatenate([part.edges.first, self._married[0]])
        second = np.concatenate([part.edges.second, self._married[1]])
        index = {name: number for number, name in enumerate(part.names)}
        edges = Edges(first, np.full(len(first), UNDIRECTED, np.uint8), second)
        super().__init__(index, edges, marks.of_part(index))

    @cached_property
    def marriages(self) -> tuple[Marriage, ...]:
        """The added edges, each with the children that caused it."""
        return tuple(each_marriage(self))

    def to_dict(self) -> dict[str, Any]:
        """The graph as JSON values.

        Returns
        -------
        dict
            The keys are those of a `Graph`, and ``marriages``.
        """
        return super().to_dict() | {"marriages": [each.to_dict() for each in self.marriages]}

    def __reduce__(self) -> tuple[Any, ...]:
        return MoralGraph, (self._part, core_of(self).marks)

    def _picture_(self) -> Scene:
        return self._mark_marriages(super()._picture_())

    def _picture_of_nodes_(self, nodes: list[str]) -> Scene:
        return self._mark_marriages(super()._picture_of_nodes_(nodes))

    def _mark_marriages(self, scene: Scene) -> Scene:
        """Style the added edges, and have the scene laid out by the original arrows."""
        core = core_of(self)
        for a, b in zip(*map(core.named, self._married), strict=True):
            if a in scene.nodes and b in scene.nodes:
                scene.edges[edge_key((a, "--", b))] = "married"
        edges = core.named_edges(self._part.edges)
        scene.skeleton = [edge for edge in edges if scene.nodes.keys() >= {edge[0], edge[2]}]
        return scene


def marriage_count(moral: MoralGraph) -> int:
    """How many edges were added. Unlike `marriages`, it builds none of them."""
    return len(moral._married[0])


def each_marriage(moral: MoralGraph) -> Iterator[Marriage]:
    """The added edges, one at a time."""
    names = moral.nodes
    csr = adjacency(len(names), moral._part.edges)
    for a, b in zip(*(ends.data for ends in moral._married), strict=True):
        yield marriage_of(names, csr, a, b)


def marriage_of(names: tuple[str, ...], csr: Ints, a: int, b: int) -> Marriage:
    """The marriage of `a` and `b`, which must be two nodes that moralising joins."""
    children = _shared_children(csr, a, b) or _colliders_between(csr, a, b)
    return Marriage(names[a], names[b], tuple(names[child] for child in children))


def _shared_children(csr: Ints, a: int, b: int) -> list[int]:
    few, many = sorted((slots(csr, node, CHILDREN) for node in (a, b)), key=len)
    return [csr.item(slot) >> 1 for slot in few if _row_has(csr, many, csr.item(slot))]


def _row_has(csr: Ints, row: range, state: int) -> bool:
    """Whether a row of the adjacency array, which is sorted, holds `state`."""
    slot = bisect_left(csr.data, state, row.start, row.stop)
    return slot < row.stop and csr.item(slot) == state


def _colliders_between(csr: Ints, a: int, b: int) -> list[int]:
    """The inner nodes of a shortest path from `a` to `b` that are all colliders. One must exist."""
    first = [node for row in (CONFOUNDED, CHILDREN) for node in neighbours(csr, a, row).tolist()]
    came_from, queue = dict.fromkeys([a, *first], a), deque(first)
    while True:
        node = queue.popleft()
        if any(_row_has(csr, slots(csr, b, row), 2 * node + 1) for row in (CONFOUNDED, CHILDREN)):
            break
        for other in neighbours(csr, node, CONFOUNDED).tolist():
            if other not in came_from:
                came_from[other] = node
                queue.append(other)
    colliders = [node]
    while came_from[colliders[-1]] != a:
        colliders.append(came_from[colliders[-1]])
    return colliders[::-1]
