"""GML, read and written by networkx. Edges refer to ids, and a node's name is its label."""

import re
from collections.abc import Iterator
from typing import Any

from perpend._support.extras import need
from perpend._support.numerals import NUMERAL
from perpend._support.text_positions import error_on_line
from perpend.errors import PerpendError
from perpend.formats.graphs._attributed import (
    Attributes,
    DrawnEdge,
    build_graph,
    ends_of_blocks,
    plain_heads,
)
from perpend.formats.graphs._networkx_files import networkx_to_write
from perpend.graphs import Builder, Graph, names_of
from perpend.messages import Text

_COMMENT_OR_STRING = r'#[^\n]*+|"[^"]*+"'
_BRACKETS = re.compile(rf"{_COMMENT_OR_STRING}?|(?P<open>\[)|(?P<close>\])")
_GRAPH = re.compile(rf"{_COMMENT_OR_STRING}|\bgraph\s*+(\[)")
_VALUES = re.compile(rf"{_COMMENT_OR_STRING}|(?<=\s)({NUMERAL})")
_PLACE_IN_REASON = re.compile(r"(.*) at \((\d+), \d+\)", re.DOTALL)
_ITEM_IN_REASON = re.compile(r"(node|edge) #(\d+)")
_HEADS = {
    "none": ("none", "none"),
    "last": ("none", "normal"),
    "first": ("normal", "none"),
    "both": ("normal", "normal"),
}


def read(text: str) -> Builder:
    found = _parsed(text)
    names_of(found)  # Refuses ids that differ only in type, as 1 and "1" do.
    nodes = {
        str(key): _node_attributes(written)
        for key, written in found.nodes(data=True)
        if not written.get("isGroup")
    }
    directed = bool(re.search(r"\bdirected\s++1\b", re.sub(_COMMENT_OR_STRING, "", text)))
    from_yed = bool(re.match(r'\s*Creator\s+"yFiles"', text))
    edges = [
        DrawnEdge(str(source), str(target), _heads(written, directed, from_yed), _scalars(written))
        for source, target, written in found.edges.data()
    ]
    if any(edge.source not in nodes or edge.target not in nodes for edge in edges):
        raise PerpendError(Text("foreign.group"))
    return build_graph(nodes, edges, by_labels=True)


def _parsed(text: str) -> Any:
    """The text as a networkx MultiDiGraph, whatever kind of graph it declares.

    As any other kind, networkx refuses a second edge between two nodes, or forgets which end of
    an edge is the source.
    """
    networkx = need("networkx", "formats")
    list(ends_of_blocks(text, _BRACKETS))  # Refuses deep nesting.
    prepared = _VALUES.sub(_with_decimal_point, text)
    if start := next((found.end() for found in _GRAPH.finditer(prepared) if found[1]), 0):
        prepared = f"{prepared[:start]} multigraph 1 directed 1 {prepared[start:]}"
    prepared = prepared.encode("ascii", "xmlcharrefreplace").decode()  # networkx wants ASCII.
    try:
        return networkx.parse_gml(prepared.split("\n"), label=None)
    except networkx.NetworkXError as error:
        raise _error_with_line(text, str(error)) from None
    except (AttributeError, IndexError, TypeError, ValueError):
        raise PerpendError(Text("gml.shape")) from None


def _with_decimal_point(token: re.Match[str]) -> str:
    """igraph writes `1e-05`, which networkx splits into the number 1 and a key `e`."""
    numeral = token[1]
    if numeral is None or "." in numeral:
        return token[0]
    return numeral.lower().replace("e", ".0e")


def _error_with_line(text: str, reason: str) -> PerpendError:
    """networkx gives a fault's line, or else the number of its node or edge."""
    line = None
    if place := _PLACE_IN_REASON.fullmatch(reason):
        reason, line = place[1], min(int(place[2]), text.rstrip().count("\n") + 1)
    elif item := _ITEM_IN_REASON.match(reason):
        starts = [found.start() for found in re.finditer(rf"\b{item[1]}\s*\[", text)]
        if (number := int(item[2])) < len(starts):
            line = text.count("\n", 0, starts[number]) + 1
    cause = Text("file.invalid", format="GML", reason=reason[:150])
    return error_on_line(line, cause) if line else PerpendError(cause)


def _scalars(written: Attributes) -> Attributes:
    return {key: value for key, value in written.items() if not isinstance(value, dict | list)}


def _graphics(written: Attributes) -> Attributes:
    return written["graphics"] if isinstance(written.get("graphics"), dict) else {}


def _node_attributes(written: Attributes) -> Attributes:
    attributes, graphics = _scalars(written), _graphics(written)
    if "label" in written:  # It may be no scalar, since networkx makes a list of "[]".
        attributes["label"] = written["label"]
    elif "name" in attributes:
        attributes["label"] = attributes.pop("name")
    if "x" in graphics and "y" in graphics:
        attributes["pos"] = graphics["x"], graphics["y"]
    return attributes


def _heads(written: Attributes, directed: bool, from_yed: bool) -> tuple[str, str]:
    """In yEd, and wherever arrowheads are named, an edge is what is drawn."""
    graphics = _graphics(written)
    if heads := _HEADS.get(str(graphics.get("arrow"))):
        return heads
    if (from_yed and graphics) or graphics.keys() & {"sourceArrow", "targetArrow"}:
        return str(graphics.get("sourceArrow", "none")), str(graphics.get("targetArrow", "none"))
    return plain_heads(directed)


def lines(graph: Graph) -> Iterator[str]:
    peer = networkx_to_write(graph, lambda x, y: {"graphics": {"x": x, "y": y}}, keep_labels=False)
    return (f"{line}\n" for line in need("networkx", "formats").generate_gml(peer))
