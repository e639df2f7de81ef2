"""A graph as networkx is to write it, in GML or GraphML."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from perpend.formats._changes import renamed, report_left_out
from perpend.formats.graphs._attributed import named_by_labels
from perpend.graphs import FLAGS, Graph, to_networkx
from perpend.messages import printable

_IS_KEY = re.compile(r"[A-Za-z][0-9A-Za-z_]*").fullmatch
_TAKEN = {"id", "source", "target", "key", "graphics", "name", "x", "y", "isGroup", "SUID"}


def for_file(
    graph: Graph, placed: Callable[[float, float], Mapping[str, Any]], labels: bool
) -> Any:
    """`placed` gives the attributes for a position, and `labels` says if nodes may keep theirs."""
    words = renamed(graph.nodes, printable if labels else _as_label)
    made = to_networkx(graph)
    if tuple(words) != graph.nodes:
        from networkx import relabel_nodes

        made = relabel_nodes(made, dict(zip(graph.nodes, words, strict=True)))
    labels = labels and not named_by_labels(dict(made.nodes(data="label")))
    lost: dict[str, None] = {}

    def settle(own: dict[str, Any], with_label: bool) -> None:
        for key, value in list(own.items()):
            if key in _TAKEN or not _IS_KEY(key) or (key == "label" and not with_label):
                lost[key] = None
                del own[key]
            elif isinstance(value, str):
                own[key] = printable(value)

    for _, own in made.nodes(data=True):
        place = own.pop("pos") if isinstance(own.get("pos"), tuple) else None
        settle(own, labels)
        own.update(placed(*place) if place else {})
    for *_, own in made.edges(data=True):
        settle(own, True)
    report_left_out(graph, *FLAGS, "positions", "attributes", "header", keys=lost)
    return made


def _as_label(name: str) -> str:
    return " ".join(printable(name).split()) or "_"
