"""`graph`: one door for arrow text, networkx graphs and lists of edges."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from perpend._support.arguments import Nodes, node_names
from perpend.errors import PerpendError
from perpend.graphs._builder import Builder
from perpend.graphs._examples import is_example
from perpend.graphs._graph import Graph, GraphLike
from perpend.graphs._marks import Edge
from perpend.graphs._networkx import from_peer
from perpend.graphs.arrays import STEP_MARKS
from perpend.graphs.notation._parser import parse_notation
from perpend.messages import Text

_FILE_NAME = re.compile(
    r"[^\s<>{};]*\.(?:bif|gz|txt|dag|dagitty|dot|gv|gml|graphml|[ct]sv|net|xml|xmlbif|xbif|bifxml|xdsl|uai|tetrad)",
    re.IGNORECASE,
)


def graph(
    source: str | GraphLike | Iterable[Any],
    *,
    nodes: Nodes = (),
    latent: Nodes = (),
    selected: Nodes = (),
) -> Graph:
    """Build a graph, and check it once.

    `source` is arrow notation; a graph or a model, also of networkx, pgmpy or pyAgrum; or an
    iterable of edges, each `(parent, child)` or `(a, mark, b)`. `nodes` adds nodes that no edge
    mentions; `latent` and `selected` add those flags.

    >>> graph("rain -> wet <- sprinkler").edges
    (('rain', '->', 'wet'), ('sprinkler', '->', 'wet'))
    >>> graph([("U", "X"), ("U", "Y")], latent="U").latent
    frozenset({'U'})
    """
    builder = _read(getattr(source, "graph", None) if _is_model(source) else source)
    for name in node_names(nodes):
        builder.node(name)
    builder.flag("latent", node_names(latent))
    builder.flag("selected", node_names(selected))
    return builder.build()


def edges_in(source: object) -> list[Edge]:
    """The edges of anything that `graph` takes, whether or not they make a graph."""
    if hasattr(source, "build"):  # What the reader of a format gives.
        return (source if isinstance(source, Builder) else _read(source.build())).named_edges()
    return _read(getattr(source, "graph", None) if _is_model(source) else source).named_edges()


def _is_model(source: object) -> bool:
    return not isinstance(source, Graph) and isinstance(getattr(source, "graph", None), Graph)


def _read(source: object) -> Builder:
    if isinstance(source, str):
        if is_example(source) or _FILE_NAME.fullmatch(source):
            raise PerpendError(Text("notation.not_text", text=source[:100]))
        return parse_notation(source)
    if isinstance(source, Graph):
        return Builder.like(source)
    if (builder := from_peer(source)) is not None:
        return builder
    if isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        builder = Builder()
        builder.edges(_edges(sorted(source, key=repr) if isinstance(source, Set) else source))
        return builder
    raise PerpendError(Text("graph.source", type=type(source).__name__))


def _edges(items: Iterable[object]) -> Iterator[Edge]:
    for number, item in enumerate(items):
        match item:
            case (str() as a, str() as b):
                yield a, "->", b
            case (str() as a, str() as mark, str() as b) if mark in STEP_MARKS:
                yield a, mark, b
            case _:
                raise PerpendError(Text("graph.edge_item", number=number, value=repr(item)[:60]))
