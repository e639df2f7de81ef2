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
from perpend.reasoning._families import Families, Part, ancestral_part


def moralize(g: GraphLike, ancestors_of: Nodes | None = None) -> "MoralGraph":
    """The undirected graph that joins each node to its parents, and those to each other.

    Every separation in it holds in `g`, but not the reverse. With `ancestors_of`, only those
    nodes, the selected ones and their ancestors are kept; for the nodes of one question, that
    decides the question exactly. Latent and selected nodes stay, with their flags.

    >>> import perpend as pp
    >>> pp.moralize(pp.example("melon")).marriages
    (Marriage(a='i1', b='i2', children=('i4',)),)
    """
    core = queryable_core(g)
    of = None if ancestors_of is None else positions(core, ancestors_of)
    if of == []:
        raise PerpendError(Text("question.empty", side="ancestors_of"))
    return MoralGraph(ancestral_part(core, of), core_of(graph_of(g)).marks)


@dataclass(frozen=True, slots=True)
class Marriage:
    """An edge that moralising adds."""

    a: str
    b: str
    children: tuple[str, ...]
    """The children that both have. Failing that, the colliders on a path of `<->` between them."""

    def to_dict(self) -> dict[str, Any]:
        return {"a": self.a, "b": self.b, "children": list(self.children)}

    def __str__(self) -> str:
        edge = chain((self.a, self.b), ["--"])
        return str(Text("moral.marriage", edge=edge, children=listing(self.children, 12)))


class MoralGraph(Graph):
    """The result of `moralize`: an undirected graph that knows which of its edges were added."""

    def __init__(self, part: Part, marks: Marks) -> None:
        self._part = part
        self._married = Families(part).marriages()
        old = part.edges
        first, second = map(
            np.concatenate, zip((old.first, old.second), self._married, strict=True)
        )
        index = {name: number for number, name in enumerate(part.names)}
        edges = Edges(first, np.full(len(first), UNDIRECTED, np.uint8), second)
        super().__init__(index, edges, marks.of_part(index))

    @cached_property
    def marriages(self) -> tuple[Marriage, ...]:
        """The added edges, each with the children behind it."""
        return tuple(each_marriage(self))

    def to_dict(self) -> dict[str, Any]:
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
    return len(moral._married[0])


def each_marriage(moral: MoralGraph) -> Iterator[Marriage]:
    names = moral.nodes
    csr = adjacency(len(names), moral._part.edges)
    for a, b in zip(*(ends.data for ends in moral._married), strict=True):
        yield marriage_of(names, csr, a, b)


def marriage_of(names: tuple[str, ...], csr: Ints, a: int, b: int) -> Marriage:
    """For two nodes that moralising marries."""
    children = _shared_children(csr, a, b) or _colliders_between(csr, a, b)
    return Marriage(names[a], names[b], tuple(names[child] for child in children))


def _shared_children(csr: Ints, a: int, b: int) -> list[int]:
    few, many = sorted((slots(csr, node, CHILDREN) for node in (a, b)), key=len)
    return [csr.item(slot) >> 1 for slot in few if _holds(csr, many, csr.item(slot))]


def _holds(csr: Ints, row: range, state: int) -> bool:
    slot = bisect_left(csr.data, state, row.start, row.stop)
    return slot < row.stop and csr.item(slot) == state


def _colliders_between(csr: Ints, a: int, b: int) -> list[int]:
    """The inner nodes of a shortest path from `a` to `b` that are all colliders. One must exist."""
    first = [node for row in (CONFOUNDED, CHILDREN) for node in neighbours(csr, a, row).tolist()]
    came_from, queue = dict.fromkeys([a, *first], a), deque(first)
    while True:
        node = queue.popleft()
        if any(_holds(csr, slots(csr, b, row), 2 * node + 1) for row in (CONFOUNDED, CHILDREN)):
            break
        for other in neighbours(csr, node, CONFOUNDED).tolist():
            if other not in came_from:
                came_from[other] = node
                queue.append(other)
    colliders = [node]
    while came_from[colliders[-1]] != a:
        colliders.append(came_from[colliders[-1]])
    return colliders[::-1]
