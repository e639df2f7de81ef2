"""A graph as text in dagitty's own syntax, with none of Perpend's widenings."""

import re
from collections.abc import Iterable

import numpy as np

from perpend.errors import warn
from perpend.graphs._marks import FLAGS, Attributes, Edge, Marks, edge_key
from perpend.graphs._names import quote, show
from perpend.messages import Text, printable

_HEADERS = {"dag": "dag", "admg": "dag", "undirected": "graph", "pdag": "pdag"}
_IS_BARE = re.compile(r"(?!(?:graph|node|\.+)\Z)[0-9A-Za-z_.]+").fullmatch


def dagitty_text(kind: str, nodes: Iterable[str], edges: Iterable[Edge], marks: Marks) -> str:
    lines = [(marks.ancestral or _HEADERS[kind]) + " {"]
    if marks.of_graph:
        lines.append("graph" + _attributes(marks.of_graph))
    for name in nodes:
        if printable(name) != name:
            warn(Text("name.rewritten", name=show(name)))
        attributes: Attributes = {flag: None for flag in FLAGS if name in marks.flags[flag]}
        if name in marks.positions:  # dagitty misreads an exponent.
            x, y = (np.format_float_positional(c, trim="-") for c in marks.positions[name])
            attributes["pos"] = f"{x},{y}"
        lines.append(_word(name) + _attributes(attributes | marks.of_nodes.get(name, {})))
    for a, mark, b in edges:
        attributes = marks.of_edges.get(edge_key((a, mark, b)), {})
        lines.append(f"{_word(a)} {mark} {_word(b)}{_attributes(attributes)}")
    return "\n".join([*lines, "}"])


def _word(text: str) -> str:
    if _IS_BARE(text):
        return text
    quoted = quote(printable(text))
    # A last backslash would escape the closing quote, so an escaped line break goes between them.
    return quoted[:-1] + '\\\n"' if text.endswith("\\") else quoted


def _attributes(attributes: Attributes) -> str:
    items = (_word(k) if v is None else f"{_word(k)}={_word(v)}" for k, v in attributes.items())
    return f" [{','.join(items)}]" if attributes else ""
