"""GML, by networkx. Edges refer to ids, and a node's name is its label."""

import re
from collections.abc import Iterator

from perpend._support.extras import need
from perpend._support.text_positions import error_on_line
from perpend.errors import PerpendError
from perpend.formats.graphs._attributed import (
    Attributes,
    Link,
    assembled,
    ends_of_blocks,
    plain_heads,
)
from perpend.formats.graphs._networkx_files import for_file
from perpend.graphs import Builder, Graph, names_of
from perpend.messages import Text

_TOKENS = re.compile(r'#[^\n]*+|"[^"]*+"?|(?P<open>\[)|(?P<close>\])')
_GRAPH = re.compile(r'#[^\n]*+|"[^"]*+"|\bgraph\s*+(\[)')
_PLACE = re.compile(r"(.*) at \((\d+), \d+\)", re.DOTALL)
_NUMBERED = re.compile(r"(node|edge) #(\d+)")
_ARROWS = {"none": (0, 0), "last": (0, 1), "first": (1, 0), "both": (1, 1)}


def read(text: str) -> Builder:
    networkx = need("networkx", "formats")
    list(ends_of_blocks(text, _TOKENS))
    # networkx wants ASCII. Unless told otherwise, it refuses a second edge between two nodes, and
    # forgets which end is the source.
    start = next((found.end() for found in _GRAPH.finditer(text) if found[1]), 0)
    told = " multigraph 1 directed 1 " * bool(start)
    plain = (text[:start] + told + text[start:]).encode("ascii", "xmlcharrefreplace")
    directed = bool(re.search(r"\bdirected\s++1\b", re.sub(r'#[^\n]*+|"[^"]*+"', "", text)))
    try:
        found = networkx.parse_gml(plain.decode().split("\n"), label=None)
    except networkx.NetworkXError as error:
        raise _placed(text, str(error)) from None
    except (AttributeError, IndexError, TypeError, ValueError):
        raise PerpendError(Text("gml.shape")) from None
    names_of(found)
    nodes = {
        str(key): _of_node(own) for key, own in found.nodes(data=True) if not own.get("isGroup")
    }
    drawn = bool(re.match(r'\s*Creator\s+"yFiles"', text))
    links = [_link(str(a), str(b), own, directed, drawn) for a, b, own in found.edges.data()]
    if any(end not in nodes for link in links for end in link[:2]):
        raise PerpendError(Text("foreign.group"))
    return assembled(nodes, links, True)


def _placed(text: str, reason: str) -> PerpendError:
    line = None
    if place := _PLACE.fullmatch(reason):
        reason, line = place[1], min(int(place[2]), text.rstrip().count("\n") + 1)
    elif item := _NUMBERED.match(reason):
        starts = [found.start() for found in re.finditer(rf"\b{item[1]}\s*\[", text)]
        line = next((text.count("\n", 0, start) + 1 for start in starts[int(item[2]) :]), None)
    cause = Text("file.invalid", format="GML", reason=reason[:150])
    return error_on_line(line, cause) if line else PerpendError(cause)


def _scalars(own: Attributes) -> Attributes:
    return {key: value for key, value in own.items() if not isinstance(value, dict | list)}


def _graphics(own: Attributes) -> Attributes:
    return own["graphics"] if isinstance(own.get("graphics"), dict) else {}


def _of_node(own: Attributes) -> Attributes:
    kept, graphics = _scalars(own), _graphics(own)
    if "label" not in kept and ("name" in kept or "label" in own):  # networkx makes "[]" a list.
        kept["label"] = own["label"] if "label" in own else kept.pop("name")
    return kept | ({"pos": (graphics["x"], graphics["y"])} if graphics.keys() >= {*"xy"} else {})


def _link(source: str, target: str, own: Attributes, directed: bool, drawn: bool) -> Link:
    """In yEd, and wherever arrowheads are named, an edge is what is drawn."""
    graphics = _graphics(own)
    heads = plain_heads(directed)
    if str(graphics.get("arrow")) in _ARROWS:
        first, last = _ARROWS[graphics["arrow"]]
        heads = "normal" if first else "none", "normal" if last else "none"
    elif (drawn and graphics) or graphics.keys() & {"sourceArrow", "targetArrow"}:
        heads = str(graphics.get("sourceArrow", "none")), str(graphics.get("targetArrow", "none"))
    return Link(source, target, heads, _scalars(own))


def lines(graph: Graph) -> Iterator[str]:
    made = for_file(graph, lambda x, y: {"graphics": {"x": x, "y": y}}, labels=False)
    return (f"{line}\n" for line in need("networkx", "formats").generate_gml(made))
