"""A graph as text in dagitty's own syntax, with none of Perpend's widenings; or with them."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

import numpy as np

from perpend._support.names import quote, show
from perpend.errors import warn
from perpend.graphs._marks import FLAGS, Attributes, Edge, Marks, edge_key
from perpend.messages import Text, printable

_HEADERS = {"dag": "dag", "admg": "dag", "undirected": "graph", "pdag": "pdag"}
_IS_BARE = re.compile(r"(?!(?:graph|node|\.+)\Z)[0-9A-Za-z_.]+").fullmatch


def dagitty_text(kind: str, nodes: Iterable[str], edges: Sequence[Edge], marks: Marks) -> str:
    header = (marks.ancestral or _HEADERS[kind]) + " {"
    return "\n".join([header, *_lines(nodes, edges, marks, _word, ()), "}"])


def plain_text(graph: Any) -> str:
    """As a person would type it: names bare in any script, and no line or header that is idle."""
    marks, joined = graph._marks, {end for edge in graph.edges for end in edge[::2]}
    lines = _lines(graph.nodes, graph.edges, marks, _plain_word, joined)
    return "\n".join([f"{marks.ancestral} {{", *lines, "}"] if marks.ancestral else lines)


def _plain_word(text: str) -> str:
    return text if not text.isascii() and show(text) == text else _word(text)


def _lines(
    nodes: Iterable[str],
    edges: Iterable[Edge],
    marks: Marks,
    word: Callable[[str], str],
    implied: Container[str],
) -> list[str]:
    lines = []
    if marks.of_graph:
        lines.append("graph" + _attributes(marks.of_graph))
    for name in nodes:
        if printable(name) != name:
            warn(Text("name.rewritten", name=show(name)))
        attributes: Attributes = {flag: None for flag in FLAGS if name in marks.flags[flag]}
        if name in marks.positions:  # dagitty misreads an exponent.
            x, y = (np.format_float_positional(c, trim="-") for c in marks.positions[name])
            attributes["pos"] = f"{x},{y}"
        listed = _attributes(attributes | marks.of_nodes.get(name, {}))
        lines += [word(name) + listed] * bool(listed or name not in implied)
    for a, mark, b in edges:
        attributes = marks.of_edges.get(edge_key((a, mark, b)), {})
        lines.append(f"{word(a)} {mark} {word(b)}{_attributes(attributes)}")
    return lines


def _word(text: str) -> str:
    if _IS_BARE(text):
        return text
    quoted = quote(printable(text))
    # A last backslash would escape the closing quote, so an escaped line break goes between them.
    return quoted[:-1] + '\\\n"' if text.endswith("\\") else quoted


def _attributes(attributes: Attributes) -> str:
    items = (_word(k) if v is None else f"{_word(k)}={_word(v)}" for k, v in attributes.items())
    return f" [{','.join(items)}]" if attributes else ""
