"""What DOT, GML and GraphML share: nodes with ids and attributes, and edges told by their heads."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from perpend._support.names import show
from perpend._support.text_positions import error_at
from perpend.errors import PerpendError, warn
from perpend.graphs import MAX_NESTING, Builder, chain, keep_foreign, own_mark
from perpend.messages import Text

_IS_SERIAL = re.compile(r"(?:n?[0-9]+)(?:::n[0-9]+)*").fullmatch
_MARKS = {(False, True): "->", (True, False): "<-", (True, True): "<->", (False, False): "--"}
_CIRCLES = re.compile("dot|circle")

Attributes = dict[str, Any]


class Link(NamedTuple):
    source: str
    target: str
    heads: tuple[str, str]
    """What is drawn at the source and at the target: "none", or the name of a shape."""
    attributes: Attributes
    oriented: bool = True
    """Whether the source is known from the target."""


def plain_heads(directed: bool) -> tuple[str, str]:
    return "none", "normal" if directed else "none"


def named_by_labels(labels: Mapping[str, object]) -> bool:
    """Whether the ids are mere serial numbers, and labels say what the nodes are."""
    return all(map(_IS_SERIAL, labels)) and any(label is not None for label in labels.values())


def assembled(nodes: dict[str, Attributes], links: Iterable[Link], by_labels: bool) -> Builder:
    """A node's `label`, and its `pos` with y growing downward, are taken from its attributes."""
    names = {key: key for key in nodes}
    if by_labels or named_by_labels({key: own.get("label") for key, own in nodes.items()}):
        labels = {key: " ".join(str(own.get("label", "")).split()) for key, own in nodes.items()}
        names = {key: label or key for key, label in labels.items()}
        name, count = Counter(names.values()).most_common(1)[0] if names else ("", 0)
        if count > 1:
            warn(Text("foreign.same_label", name=show(name)))
            names = {key: key for key in nodes}
        else:
            for own in nodes.values():
                own.pop("label", None)
    builder, edges = Builder(), []
    for key, own in nodes.items():
        builder.node(names[key])
        with suppress(PerpendError):  # Some other `pos` stays an attribute.
            builder.place(names[key], own.get("pos"))
            del own["pos"]
    for source, target, heads, own, oriented in links:
        a, b = names[source], names[target]
        if any(map(_CIRCLES.search, heads)):
            raise PerpendError(Text("foreign.circle", edge=chain([a, b], ["--"])))
        mark = own_mark(own, oriented) or _MARKS[heads[0] != "none", heads[1] != "none"]
        edges.append(((b, "->", a) if mark == "<-" else (a, mark, b), own))
    builder.edges(edge for edge, _ in edges)
    keep_foreign(builder, ((names[key], own) for key, own in nodes.items()), edges)
    return builder


def ends_of_blocks(text: str, tokens: re.Pattern[str]) -> Iterator[int]:
    """Where the outermost blocks end. Refuses deep nesting before a library's parser meets it.

    `tokens` finds brackets as the groups `open` and `close`, and passes over all that hides one.
    """
    depth = 0
    for token in tokens.finditer(text):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if depth > MAX_NESTING:
            raise error_at(text, token.start(), Text("limit.nesting", limit=MAX_NESTING))
        if depth == 0 and token.lastgroup == "close":
            yield token.end()
