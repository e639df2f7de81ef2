"""GraphML, with yEd's drawings: there a node is named by its label, and an edge is what is drawn.

networkx is not the reader, since it takes an edge with two arrowheads for an arrow.
"""

from collections.abc import Iterator

from perpend._support.extras import need
from perpend._support.names import show, suggestion
from perpend.formats._xml import Element, parse_xml
from perpend.formats.graphs._attributed import (
    Attributes,
    Link,
    assembled,
    named_by_labels,
    plain_heads,
)
from perpend.formats.graphs._networkx_files import for_file
from perpend.graphs import Builder, Graph
from perpend.messages import Text

_MOST_KEYS = 500


def read(text: str) -> Builder:
    root = parse_xml(text, "graphml")
    keys, top = root.all("key"), root.one("graph")
    if len(keys) > _MOST_KEYS:
        raise keys[_MOST_KEYS].error(Text("limit.keys", limit=_MOST_KEYS))
    names = {key.needs("id"): key.attributes.get("attr.name", key.needs("id")) for key in keys}

    def defaults(owner: str) -> Attributes:
        meant = (key for key in keys if key.attributes.get("for", "all") in (owner, "all"))
        return {names[k.needs("id")]: d.text for k in meant for d in k.all("default")}

    def data(item: Element, usual: Attributes) -> Attributes:
        own = {
            names.get(d.needs("key"), d.needs("key")): d.text
            for d in item.all("data")
            if not d.children
        }
        return {key: value for key, value in (usual | own).items() if key and value}

    nodes: dict[str, Attributes] = {}
    groups, edges, of_nodes, of_edges = set(), [], defaults("node"), defaults("edge")
    for item, directed in _items(top):
        if item.tag == "hyperedge":
            raise item.error(Text("file.unsupported", what=Text("what.hyperedge")))
        if item.tag == "edge":
            edges.append((item, directed))
        elif item.all("graph"):
            groups.add(item.needs("id"))
        elif (
            nodes.setdefault(item.needs("id"), own := _of_node(item, data(item, of_nodes)))
            is not own
        ):
            raise item.error(Text("declared.twice", name=show(item.needs("id"))))
    if named_by_labels({key: own.get("name") for key, own in nodes.items()}):  # As igraph has it.
        for own in nodes.values():
            own |= {"label": own.pop("name")} if "name" in own else {}

    links = []
    for edge, directed in edges:
        source, target = edge.needs("source"), edge.needs("target")
        for end in (source, target):
            if end not in nodes:
                unknown = Text("declared.not", name=show(end), hint=suggestion(end, nodes))
                raise edge.error(Text("foreign.group") if end in groups else unknown)
        links.append(Link(source, target, _heads(edge, directed), data(edge, of_edges)))
    return assembled(nodes, links, False)


def _items(graph: Element) -> Iterator[tuple[Element, bool]]:
    """Also of the graphs inside groups, each with whether edges are directed there."""
    directed = graph.attributes.get("edgedefault", "directed").lower() == "directed"
    for item in graph.all("node", "edge", "hyperedge"):
        yield item, directed
        for inner in item.all("graph"):
            yield from _items(inner)


def _of_node(node: Element, own: Attributes) -> Attributes:
    if "SUID" in own:  # In Cytoscape, this is what the mouse had selected.
        own.pop("selected", None)
    if label := next((each.text for each in node.below("nodelabel") if each.text), None):
        own["label"] = label
    if own.keys() >= {"x", "y"}:
        own["pos"] = own.pop("x"), own.pop("y")
    for box in node.below("geometry"):
        try:
            x, y, wide, high = (float(box.attributes[k]) for k in ("x", "y", "width", "height"))
        except (KeyError, ValueError):
            continue
        own["pos"] = x + wide / 2, y + high / 2
    return own


def _heads(edge: Element, directed: bool) -> tuple[str, str]:
    for arrows in edge.below("arrows"):
        return arrows.attributes.get("source", "none"), arrows.attributes.get("target", "none")
    return plain_heads(edge.attributes.get("directed", str(directed)).lower() in ("true", "1"))


def lines(graph: Graph) -> Iterator[str]:
    made = for_file(graph, lambda x, y: {"x": x, "y": y}, labels=True)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    for line in need("networkx", "formats").generate_graphml(made, named_key_ids=False):
        yield f"{line}\n"
