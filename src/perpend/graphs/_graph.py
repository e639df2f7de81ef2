"""The graph as users see it: an immutable value of named nodes, edges and marks."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Protocol, Self

from perpend._support.arrays import Flags, ints
from perpend._support.results import Drawable
from perpend.errors import PerpendError
from perpend.graphs._core import Core, edge_text, make_core
from perpend.graphs._marks import FLAGS, Edge, Marks, edge_key
from perpend.graphs._question import positions
from perpend.graphs._scene import Scene
from perpend.graphs.arrays import Edges
from perpend.graphs.notation._writer import dagitty_text
from perpend.messages import Listing, Text


class Graph(Drawable):
    """An immutable graph. Make one with `graph`, `read_graph` or `example`.

    Graphs are equal when their nodes, edges and node flags are, in whatever order they came.
    `str(g)` is arrow notation that `graph` and dagitty read back.
    """

    def __new__(cls, *parts: object, **named: object) -> Self:
        if not (parts and isinstance(parts[-1], Marks)):
            raise PerpendError(Text("graph.constructor"))
        return super().__new__(cls)

    def __init__(self, index: dict[str, int], edges: Edges, marks: Marks) -> None:
        self._edges = edges.distinct()
        self._marks = marks
        self._flags = {flag: frozenset(names) for flag, names in marks.flags.items()}
        self._core = make_core(index, self._edges, marks)

    @property
    def nodes(self) -> tuple[str, ...]:
        """The names, in the order of their first mention."""
        return self._core.names

    @property
    def edges(self) -> tuple[Edge, ...]:
        """Each edge as `(a, mark, b)`, the mark being "->", "<->" or "--"."""
        return self._named_edges

    @property
    def kind(self) -> str:
        """One of "dag", "admg" (with `<->`), "undirected" or "pdag" (arrows and lines)."""
        return self._core.kind

    @property
    def latent(self) -> frozenset[str]:
        """The nodes that cannot be observed."""
        return self._flags["latent"]

    @property
    def selected(self) -> frozenset[str]:
        """The nodes that the data were selected on. Every answer conditions on them."""
        return self._flags["selected"]

    @property
    def exposure(self) -> frozenset[str]:
        return self._flags["exposure"]

    @property
    def outcome(self) -> frozenset[str]:
        return self._flags["outcome"]

    @property
    def adjusted(self) -> frozenset[str]:
        """The nodes marked as adjusted for. Adjustment sets hold them; other questions do not."""
        return self._flags["adjusted"]

    @property
    def positions(self) -> Mapping[str, tuple[float, float]]:
        """Where the source placed its nodes; y grows downward."""
        return MappingProxyType(self._marks.positions)

    def to_dict(self) -> dict[str, Any]:
        """The graph as JSON values."""
        return {
            "kind": self.kind,
            "nodes": list(self.nodes),
            "edges": [list(edge) for edge in self.edges],
            **{flag: in_node_order(self, self._flags[flag]) for flag in FLAGS},
        }

    @cached_property
    def _named_edges(self) -> tuple[Edge, ...]:
        return self._core.named_edges(self._edges)

    def _identity(self) -> tuple[object, ...]:
        edges = frozenset(map(edge_key, self.edges))
        return frozenset(self.nodes), edges, self._flags, self._marks.ancestral

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return self is other or self._identity() == other._identity()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((frozenset(self.nodes), len(self._edges.mark)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self._core.index, self._edges, self._marks)

    def __repr__(self) -> str:
        counts = f"{len(self.nodes):,} nodes, {len(self._edges.mark):,} edges"
        return f"<{type(self).__name__}: {self.kind}, {counts}>"

    def _picture_(self) -> Scene:
        return Scene.with_roles(self._core)

    def _picture_of_nodes_(self, nodes: list[str]) -> Scene:
        return Scene.with_roles(self._core, self._core.named(positions(self._core, nodes)))

    def __str__(self) -> str:
        return dagitty_text(self.kind, self.nodes, self.edges, self._marks)


class HasGraph(Protocol):
    @property
    def graph(self) -> Graph: ...


GraphLike = Graph | HasGraph


def edge_listing(graph: Graph, most: int) -> Listing:
    names, edges = graph.nodes, graph._edges
    return Listing(
        (edge_text(names, edges, place) for place in range(len(edges.mark))), len(edges.mark), most
    )


def rewired(graph: Graph, edges: Edges, kept: Flags | None = None) -> Graph:
    """The nodes of `graph`, or the `kept` ones, with their marks and with other edges."""
    index = graph._core.index
    if kept is not None:
        index = {name: place for place, name in enumerate(graph._core.named(kept.nonzero()[0]))}
        first, mark, second = edges.take(kept[edges.first] & kept[edges.second])
        number = ints(kept.cumsum() - 1)
        edges = Edges(number[first], mark, number[second])
    return Graph(index, edges, graph._marks.of_part(index))


def graph_of(value: object) -> Graph:
    """The graph itself, or that of a model or of another library's object that stands in for it."""
    if (graph := as_graph(value)) is None:
        raise PerpendError(Text("graph.expected", type=type(value).__name__))
    return graph


def as_graph(value: object) -> Graph | None:
    """As `graph_of`, but None for a value that has no graph."""
    found = value if isinstance(value, Graph) else getattr(value, "graph", None)
    if isinstance(found, Graph):
        return found
    from perpend.graphs._networkx import from_peer  # It builds graphs, so it imports this file.

    builder = from_peer(value)
    return None if builder is None else builder.build()


def core_of(graph: Graph) -> Core:
    """The array form, through which other packages read a graph."""
    return graph._core


def flags_of(graph: Graph) -> Mapping[str, frozenset[str]]:
    """The nodes that have each of the `FLAGS`."""
    return graph._flags


def in_node_order(graph: Graph, names: Iterable[str]) -> list[str]:
    return sorted(names, key=graph._core.index.__getitem__)


def graph_scene(graph: Graph, title: object) -> Scene:
    scene = graph._picture_()
    scene.title = title
    return scene


def queryable_core(value: object) -> Core:
    """The array form of a graph or its stand-in. Raises if the graph has no separation rule."""
    core = (value if type(value) is Graph else graph_of(value))._core
    if core.refusal is not None:
        raise PerpendError(core.refusal)
    return core
