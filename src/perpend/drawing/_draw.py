"""`draw`: ask a value what its picture shows, and turn that into shapes."""

import os
from html import escape

from perpend._support.arguments import Nodes, node_names
from perpend._support.charts import BarChart, MarginalsChart
from perpend._support.files import path_of
from perpend._support.results import Depiction, Drawable
from perpend.drawing._charts import bar_chart, marginals_chart
from perpend.drawing._diagram import diagram
from perpend.drawing._picture import Picture, check_suffix
from perpend.errors import PerpendError
from perpend.graphs import Graph, Panels, Scene, as_graph
from perpend.messages import Text

_MOST_UNASKED = 150
"""Nodes of a graph that a notebook draws without being asked."""


def draw(
    value: object, path: str | os.PathLike[str] | None = None, *, nodes: Nodes | None = None
) -> Picture:
    """The picture of a graph, a model or a result; with a `path`, it is saved there too.

    `nodes` keeps only those of a graph, or of the result of `infer`.

    >>> import perpend as pp
    >>> pp.draw(pp.explain(pp.example("diamond"), "B", "C", given="A"))
    <Picture: B and C are d-separated given A.>
    """
    if path is not None:
        check_suffix(path_of(path))
    picture = _picture(value, nodes)
    if path is not None:
        picture.save(path)
    return picture


def _picture(value: object, nodes: Nodes | None) -> Picture:
    if isinstance(value, Picture) and nodes is None:
        return value
    depiction = value if isinstance(value, Depiction) else _depiction(value, nodes)
    match depiction:
        case Scene():
            return Picture(depiction.title, diagram([depiction], ""))
        case Panels():
            return Picture(depiction.title, diagram(depiction.scenes, depiction.title))
        case BarChart():
            return Picture(depiction.title, bar_chart(depiction))
        case MarginalsChart():
            return Picture(depiction.title, marginals_chart(depiction))
    raise NotImplementedError(type(depiction))


def _depiction(value: object, nodes: Nodes | None) -> Depiction:
    if not isinstance(value, Drawable):
        if (graph := as_graph(value)) is None:
            raise PerpendError(Text("draw.nothing", type=type(value).__name__))
        value = graph
    if nodes is None:
        return value._picture_()
    if not (names := node_names(nodes)):
        raise PerpendError(Text("question.empty", side="nodes"))
    return value._picture_of_nodes_(names)


def in_notebook(value: object, with_text: bool) -> str | None:
    """SVG, or HTML with the value's text below it. None where just the text is to be shown."""
    graph = getattr(value, "graph", value)
    if isinstance(graph, Graph) and len(graph.nodes) > _MOST_UNASKED:
        return None
    try:
        svg = draw(value).svg
    except PerpendError:
        return None
    return (
        f'<div style="overflow-x:auto">{svg}</div><pre>{escape(str(value))}</pre>'
        if with_text
        else svg
    )
