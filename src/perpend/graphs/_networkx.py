"""Graphs from networkx objects. networkx itself is never imported."""

from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from perpend.errors import PerpendError, warn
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
            value = attributes.get(flag)
            if isinstance(value, Real | np.bool_) and value in (0, 1):
                builder.flag(flag, [name] if value else [])
            elif value is not None:
                warn(Text("graph.flag_value", flag=flag, name=show(name)))
        with suppress(PerpendError):  # Any other `pos` is the user's own business.
            if "pos" in attributes:
                builder.place(name, attributes["pos"])
    builder.flag("latent", map(str, getattr(source, "latents", ())))
    mark = "->" if source.is_directed() else "--"
    builder.edges((names[a], mark, names[b]) for a, b in source.edges())
    return builder
