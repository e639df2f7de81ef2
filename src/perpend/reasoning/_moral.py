"""The moral graph: marry the parents of each child, then drop the arrows."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from perpend.errors import PerpendError
from perpend.graphs import (
    Graph,
    GraphLike,
    Marks,
    Nodes,
    chain,
    core_of,
    graph_of,
    listing,
    positions,
)
from perpend.graphs.arrays import CHILDREN, LINE, Edges, Ints, adjacency, neighbours
from perpend.messages import Text
from perpend.reasoning._families import Families, Part, ancestral_part
from perpend.separation import colliders_between


def moralize(g: GraphLike, ancestors_of: Nodes | None = None) -> "MoralGraph":
    """The undirected graph that joins each node to its parents, and those to each other.

    Every separation in it holds in `g`, but not the reverse. With `ancestors_of`, only those
    nodes, the selected ones and their ancestors are kept; for the nodes of one question, that
    decides the question exactly. Latent and selected nodes stay, with their flags.

    >>> import perpend as pp
    >>> pp.moralize(pp.example("melon")).marriages
    (Marriage(a='i1', b='i2', children=('i4',)),)
    """
    core = core_of(g)
    of = None if ancestors_of is None else positions(core, ancestors_of)
    if of == []:
        raise PerpendError(Text("question.empty", side="ancestors_of"))
    return MoralGraph(ancestral_part(core, of), graph_of(g)._marks)


class Marriage(NamedTuple):
    """An edge that moralising adds."""

    a: str
    b: str
    children: tuple[str, ...]
    """The children that both have. Failing that, the colliders on a path of `<->` between them."""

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
        edges = Edges(first, np.full(len(first), LINE, np.uint8), second)
        super().__init__(index, edges, marks.of_part(index))

    @cached_property
    def marriages(self) -> tuple[Marriage, ...]:
        """The added edges, each with the children behind it."""
        return tuple(each_marriage(self))

    def to_dict(self) -> dict[str, Any]:
        marriages = [{"a": a, "b": b, "children": list(cs)} for a, b, cs in self.marriages]
        return super().to_dict() | {"marriages": marriages}

    def __reduce__(self) -> tuple[Any, ...]:
        return MoralGraph, (self._part, self._marks)


def marriage_count(moral: MoralGraph) -> int:
    return len(moral._married[0])


def each_marriage(moral: MoralGraph) -> Iterator[Marriage]:
    names = moral.nodes
    csr = adjacency(len(names), moral._part.edges)
    for a, b in zip(*(ends.data for ends in moral._married), strict=True):
        children = _shared_children(csr, a, b) or colliders_between(csr, a, b)
        yield Marriage(names[a], names[b], tuple(names[child] for child in children))


def _shared_children(csr: Ints, a: int, b: int) -> list[int]:
    few, many = sorted((neighbours(csr, node, CHILDREN) for node in (a, b)), key=len)
    return sorted(set(few.tolist()).intersection(many.tolist()))
