"""`draw`: which picture a value gets."""

import os
from collections.abc import Callable
from html import escape
from typing import Any

from perpend._support.arguments import Nodes, node_names
from perpend._support.files import path_of
from perpend.drawing import _charts, _scenes
from perpend.drawing._picture import Picture, check_suffix
from perpend.drawing._scene import Scene
from perpend.errors import PerpendError
from perpend.graphs import Graph, graph_of, positions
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


def _picture(value: Any, nodes: Nodes | None) -> Picture:
    kinds, nodes = _kinds(value), None if nodes is None else node_names(nodes)
    if nodes == []:
        raise PerpendError(Text("question.empty", side="nodes"))
    if "Posterior" in kinds:
        core = value._model.graph._core
        return Picture(*_charts.posterior_chart(value, core.named(positions(core, nodes))))
    maker = next((_MAKERS[kind] for kind in kinds if kind in _MAKERS), None)
    if maker and nodes is None:
        return maker(value)
    if maker or (kinds and not isinstance(getattr(value, "graph", value), Graph)):
        key = "draw.nodes" if maker else "draw.nothing"
        raise PerpendError(Text(key, type=type(value).__name__))
    graph = graph_of(value)
    kept = None if nodes is None else graph._core.named(positions(graph._core, nodes))
    return Picture._of(_scenes.graph_scene(graph, kept=kept))


def _kinds(value: object) -> list[str]:
    """By name, so that drawing a graph loads neither inference nor learning."""
    return [kind.__name__ for kind in type(value).__mro__ if kind.__module__.startswith("perpend.")]


def _by(make: Callable[[Any], Scene]) -> Callable[[Any], Picture]:
    return lambda value: Picture._of(make(value))


def _route(route: Any) -> Picture:
    return Picture._of(*_scenes.route_scenes(route), title=route._question.verdict(route.separated))


def _comparison(result: Any) -> Picture:
    title = Text("draw.equivalent" if result.equivalent else "draw.different")
    return Picture._of(*_scenes.comparison_scenes(result), title=title)


def _implication(result: Any) -> Picture:
    if result.counterexample is None:
        raise PerpendError(Text("draw.no_counterexample"))
    return Picture._of(_scenes.graph_scene(result.counterexample, Text("draw.counterexample")))


_MAKERS: dict[str, Callable[[Any], Picture]] = {
    "Picture": lambda picture: picture,
    "Scene": Picture._of,
    "Explanation": _by(_scenes.verdict_scene),
    "Path": _by(_scenes.path_scene),
    "Verification": _by(_scenes.verification_scene),
    "Twin": _by(lambda twin: _scenes.graph_scene(twin.graph, Text(f"draw.twin.{twin.exact}"))),
    "MoralRoute": _route,
    "Comparison": _comparison,
    "Implication": _implication,
    "Blanket": _by(_scenes.blanket_scene),
    "AdjustmentCheck": _by(_scenes.adjustment_scene),
    "Obstacle": _by(_scenes.obstacle_scene),
    "LearnedGraph": _by(_scenes.learnt_scene),
    "Selection": lambda result: Picture(*_charts.selection_chart(result)),
    "Falsification": lambda result: Picture(*_charts.falsification_chart(result)),
    "Distribution": lambda result: Picture(*_charts.distribution_chart(result)),
}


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
