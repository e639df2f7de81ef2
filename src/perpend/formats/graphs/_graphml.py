"""GraphML, with yEd's drawings: there a node is named by its label, and an edge is what is drawn.

networkx is not the reader, since it takes an edge with two arrowheads for a directed edge.
"""

from collections.abc import Iterator
from contextlib import suppress

from perpend._support.extras import need
from perpend._support.names import show, suggestion
from perpend.formats._xml import Element, parse_xml
from perpend.formats.graphs._attributed import (
    Attributes,
    DrawnEdge,
    build_graph,
    label_by_igraph_names,
    plain_heads,
)
from perpend.formats.graphs._networkx_files import networkx_to_write
from perpend.graphs import Builder, Graph
from perpend.messages import Text

_MAX_KEYS = 500


class _Keys:
    """The `<key>` elements, which declare the attributes of nodes and edges."""

    def __init__(self, keys: list[Element]) -> None:
        if len(keys) > _MAX_KEYS:
            raise keys[_MAX_KEYS].error(Text("limit.keys", limit=_MAX_KEYS))
        self._names: dict[str, str] = {}
        self._defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
        for key in keys:
            name = self._names[key.needs("id")] = key.attributes.get("attr.name", key.needs("id"))
            for tag, defaults in self._defaults.items():
                if key.attributes.get("for", "all") in (tag, "all"):
                    defaults.update((name, default.text) for default in key.all("default"))

    def attributes_of(self, item: Element) -> Attributes:
        """The plain attributes of a node or an edge that are not empty, defaults included."""
        attributes = dict(self._defaults[item.tag])
        for data in item.all("data"):
            if not data.children:
                key = data.needs("key")
                attributes[self._names.get(key, key)] = data.text
        return {name: value for name, value in attributes.items() if name and value}


def read(text: str) -> Builder:
    root = parse_xml(text, "graphml")
    top, keys = root.one("graph"), _Keys(root.all("key"))
    nodes: dict[str, Attributes] = {}
    groups, edge_items = set(), []
    for item, directed in _items(top):
        if item.tag == "hyperedge":
            raise item.error(Text("file.unsupported", what=Text("what.hyperedge")))
        if item.tag == "edge":
            edge_items.append((item, directed))
        elif item.all("graph"):
            groups.add(item.needs("id"))
        elif item.needs("id") in nodes:
            raise item.error(Text("declared.twice", name=show(item.needs("id"))))
        else:
            nodes[item.needs("id")] = _with_drawing(item, keys.attributes_of(item))
    label_by_igraph_names(nodes)

    edges = []
    for item, directed in edge_items:
        source, target = item.needs("source"), item.needs("target")
        for end in (source, target):
            if end not in nodes:
                unknown = Text("declared.not", name=show(end), hint=suggestion(end, nodes))
                raise item.error(Text("foreign.group") if end in groups else unknown)
        edges.append(DrawnEdge(source, target, _heads(item, directed), keys.attributes_of(item)))
    return build_graph(nodes, edges)


def _items(graph: Element) -> Iterator[tuple[Element, bool]]:
    """The nodes and edges, also those inside groups, each with whether its graph is directed."""
    directed = graph.attributes.get("edgedefault", "directed").lower() == "directed"
    for item in graph.all("node", "edge", "hyperedge"):
        yield item, directed
        for inner in item.all("graph"):
            yield from _items(inner)


def _with_drawing(node: Element, attributes: Attributes) -> Attributes:
    """The attributes, with the label and the position that a drawing program gave the node."""
    if "SUID" in attributes:  # In Cytoscape, `selected` is what the mouse had selected.
        attributes.pop("selected", None)
    if label := next((each.text for each in node.below("nodelabel") if each.text), None):
        attributes["label"] = label
    if "x" in attributes and "y" in attributes:
        attributes["pos"] = attributes.pop("x"), attributes.pop("y")
    for box in node.below("geometry"):
        with suppress(KeyError, ValueError):
            x, y, width, height = (
                float(box.attributes[key]) for key in ("x", "y", "width", "height")
            )
            attributes["pos"] = x + width / 2, y + height / 2
    return attributes


def _heads(edge: Element, directed: bool) -> tuple[str, str]:
    if arrows := next(edge.below("arrows"), None):
        return arrows.attributes.get("source", "none"), arrows.attributes.get("target", "none")
    return plain_heads(edge.attributes.get("directed", str(directed)).lower() in ("true", "1"))


def lines(graph: Graph) -> Iterator[str]:
    peer = networkx_to_write(graph, lambda x, y: {"x": x, "y": y}, keep_labels=True)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    for line in need("networkx", "formats").generate_graphml(peer, named_key_ids=False):
        yield f"{line}\n"
