"""Graphs to and from the objects of networkx, which pgmpy's are too, and from those of pyAgrum."""

from collections.abc import Iterator
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from perpend._extras import need
from perpend.errors import PerpendError, warn
from perpend.graphs._attributes import foreign_mark
from perpend.graphs._builder import Builder
from perpend.graphs._graph import GraphLike, graph_of
from perpend.graphs._marks import FLAGS, Edge, edge_key
from perpend.graphs._names import show
from perpend.messages import Text


def from_peer(value: Any) -> Builder | None:
    """None unless it is such an object. No library is imported to tell."""
    if all(hasattr(value, member) for member in ("is_directed", "is_multigraph", "adj")):
        return _from_networkx(value)
    if type(value).__module__.lower().startswith("pyagrum") and hasattr(value, "variable"):
        builder = Builder()
        names = {node: value.variable(node).name() for node in sorted(value.nodes())}
        for name in names.values():
            builder.node(name)
        mark, pairs = ("->", value.arcs()) if hasattr(value, "arcs") else ("--", value.edges())
        builder.edges((names[a], mark, names[b]) for a, b in sorted(pairs))
        return builder
    return None


def names_of(source: Any) -> dict[Any, str]:
    """A node's name is its str."""
    names, seen = {node: str(node) for node in source}, dict[str, object]()
    for node, name in names.items():
        if seen.setdefault(name, node) is not node:
            both = {"first": repr(seen[name]), "second": repr(node)}
            raise PerpendError(Text("graph.same_name", name=show(name), **both))
    return names


def _from_networkx(source: Any) -> Builder:
    """A true node attribute such as `latent` sets that flag, and so does pgmpy's `latents`."""
    builder, names = Builder(), names_of(source)
    for node, attributes in source.nodes(data=True):
        builder.node(name := names[node])
        for flag in FLAGS:
            value = attributes.get(flag)
            if isinstance(value, Real | np.bool_) and value in (0, 1):
                builder.flag(flag, [name] if value else [])
            elif value is not None:
                warn(Text("graph.flag_value", flag=flag, name=show(name)))
        with suppress(PerpendError):  # Any other `pos` is the user's own business.
            if "pos" in attributes:
                builder.place(name, attributes["pos"])
    for flag, member in (("latent", "latents"), ("exposure", "exposures"), ("outcome", "outcomes")):
        builder.flag(flag, map(str, getattr(source, member, ())))
    builder.edges(_edges(source, names))
    return builder


def _edges(source: Any, names: dict[Any, str]) -> Iterator[Edge]:
    """Arrows or lines as the graph is directed or not, unless an edge has a `mark` of its own.

    pgmpy's ADMG calls that `type`, and its PDAG lists its lines.
    """
    usual, lines = "->" if source.is_directed() else "--", getattr(source, "undirected_edges", ())
    for a, b, own in source.edges(data=True):
        is_line = (a, b) in lines or (b, a) in lines
        mark = "--" if is_line else own and foreign_mark(own.get("mark", own.get("type")))
        yield names[a], mark or usual, names[b]


def to_networkx(g: GraphLike) -> Any:
    """As a DiGraph, or as a Graph if it has only lines. Flags and `pos` are node attributes.

    networkx has one kind of edge a graph. So among arrows, a line or a `<->` becomes an edge each
    way with the attribute `mark`, which `graph` reads back.
    """
    networkx, graph = need("networkx", "formats"), graph_of(g)
    marks, mixed = graph._marks, graph.kind in ("admg", "pdag")
    doubled = len({frozenset(edge[::2]) for edge in graph.edges}) < len(graph.edges)
    directed = networkx.MultiDiGraph if doubled else networkx.DiGraph
    made = networkx.Graph() if graph.kind == "undirected" else directed()
    if mixed:
        warn(Text("write.mixed"))

    def kept(own: dict[str, str | None] | None) -> dict[str, Any]:
        return {key: True if value is None else value for key, value in (own or {}).items()}

    for name in graph.nodes:
        own = kept(marks.of_nodes.get(name)) | {f: True for f in FLAGS if name in marks.flags[f]}
        own |= {"pos": marks.positions[name]} if name in marks.positions else {}
        made.add_nodes_from([(name, own)])
    for a, mark, b in graph.edges:
        own = kept(marks.of_edges.get(edge_key((a, mark, b))))
        own.pop("mark", None)
        own |= {"mark": mark} if mixed or foreign_mark(own.get("type")) else {}
        made.add_edges_from([(a, b, own), *[(b, a, own)] * (mixed and mark != "->")])
    return made
