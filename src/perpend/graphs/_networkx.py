"""Graphs from networkx objects. networkx itself is never imported."""

from typing import Any

from perpend.errors import PerpendError
from perpend.graphs._builder import Builder
from perpend.graphs._marks import FLAGS
from perpend.graphs._names import show
from perpend.messages import Text


def is_networkx(value: object) -> bool:
    return all(hasattr(value, member) for member in ("is_directed", "is_multigraph", "adj"))


def from_networkx(source: Any) -> Builder:
    """Arrows from a directed graph and lines from an undirected one; a node's name is its str.

    A true node attribute such as `latent` sets that flag, and so does pgmpy's `latents`.
    """
    builder = Builder()
    names = {node: str(node) for node in source}
    seen: dict[str, object] = {}
    for node, attributes in source.nodes(data=True):
        name = names[node]
        if seen.setdefault(name, node) is not node:
            both = {"first": repr(seen[name]), "second": repr(node)}
            raise PerpendError(Text("graph.same_name", name=show(name), **both))
        builder.node(name)
        for flag in FLAGS:
            if attributes.get(flag):
                builder.flag(flag, [name])
        if attributes.get("pos") is not None:
            builder.place(name, attributes["pos"])
    builder.flag("latent", map(str, getattr(source, "latents", ())))
    mark = "->" if source.is_directed() else "--"
    builder.edges((names[a], mark, names[b]) for a, b in source.edges())
    return builder
