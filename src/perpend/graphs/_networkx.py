"""Graphs to and from the objects of networkx, which pgmpy's are too, and from those of pyAgrum."""

import re
from collections.abc import Iterator
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from perpend._support.extras import need
from perpend._support.names import show
from perpend.errors import PerpendError, warn
from perpend.graphs._builder import Builder
from perpend.graphs._graph import GraphLike, graph_of
from perpend.graphs._marks import FLAGS, Edge, edge_key
from perpend.graphs.notation._attributes import keep_foreign, own_mark
from perpend.messages import Text

_PGMPY = re.compile(
    r"P?DAG|ADMG|UndirectedGraph|NaiveBayes|(?!Dynamic)\w*(?:Bayesian|Markov)Network"
)
"""Its other graphs, such as MAG, keep what their edges mean outside networkx's view."""
_IS_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]+)?").fullmatch


def from_peer(value: Any) -> Builder | None:
    """None unless it is such an object. No library is imported to tell."""
    library, kind = type(value).__module__.lower().partition(".")[0], type(value).__name__
    if library == "pyagrum" and kind in ("BayesNet", "MarkovRandomField"):
        builder = Builder()
        names = {node: value.variable(node).name() for node in sorted(value.nodes())}
        for name in names.values():
            builder.node(name)
        mark, pairs = ("->", value.arcs()) if kind == "BayesNet" else ("--", value.edges())
        builder.edges((names[a], mark, names[b]) for a, b in sorted(pairs))
        return builder
    if library == "pyagrum" or (library == "pgmpy" and not _PGMPY.fullmatch(kind)):
        raise PerpendError(Text("peer.kind", type=kind))
    if all(hasattr(value, member) for member in ("is_directed", "is_multigraph", "adj")):
        return _from_networkx(value)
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
    nodes = {names[node]: dict(own) for node, own in source.nodes(data=True)}
    for name, own in nodes.items():
        builder.node(name)
        if (place := own.pop("pos", None)) is not None:
            with suppress(PerpendError):  # Any other `pos` is the user's own business.
                builder.place(name, place)
    for flag, member in (("latent", "latents"), ("exposure", "exposures"), ("outcome", "outcomes")):
        builder.flag(flag, map(str, getattr(source, member, ())))
    marked: list[tuple[Edge, dict[str, Any]]] = []
    builder.edges(_edges(source, names, marked))
    keep_foreign(builder, ((name, _scalars(own)) for name, own in nodes.items() if own), marked)
    return builder


def _scalars(own: dict[Any, Any]) -> dict[str, Any]:
    return {str(key): v for key, v in own.items() if isinstance(v, str | Real | np.bool_)}


def _edges(
    source: Any, names: dict[Any, str], marked: list[tuple[Edge, dict[str, Any]]]
) -> Iterator[Edge]:
    """Arrows or lines as the graph is directed or not, unless an edge's attributes say otherwise.

    pgmpy's PDAG lists its lines. The edges that have attributes are also put in `marked`.
    """
    directed, lines = source.is_directed(), getattr(source, "undirected_edges", ())
    for a, b, own in source.edges(data=True):
        own = _scalars(own) if own else own
        mark = "--" if (a, b) in lines or (b, a) in lines else own and own_mark(own, directed)
        a, mark, b = (b, "->", a) if mark == "<-" else (a, mark, b)
        edge = names[a], mark or ("->" if directed else "--"), names[b]
        marked += [(edge, own)] * bool(own)
        yield edge


def _typed(value: str | None) -> object:
    number = value and _IS_NUMBER(value)
    if not number:
        return True if value is None else value
    return float(number[0]) if number[1] else int(number[0])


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

    if marks.ancestral:
        warn(Text("write.left_out", what=Text("write.ancestral", header=marks.ancestral)))

    def kept(own: dict[str, str | None] | None) -> dict[str, Any]:
        return {k: str(v) if k == "label" else _typed(v) for k, v in (own or {}).items()}

    for name in graph.nodes:
        own = kept(marks.of_nodes.get(name)) | {f: True for f in FLAGS if name in marks.flags[f]}
        own |= {"pos": marks.positions[name]} if name in marks.positions else {}
        made.add_nodes_from([(name, own)])
    for a, mark, b in graph.edges:
        own = kept(marks.of_edges.get(edge_key((a, mark, b))))
        own.pop("mark", None)
        own |= {"mark": mark} if mixed or "type" in own else {}
        made.add_edges_from([(a, b, own), *[(b, a, own)] * (mixed and mark != "->")])
    return made
