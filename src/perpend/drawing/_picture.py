"""`draw`: the picture of a graph or of an answer."""

import os
from collections.abc import Callable
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from perpend._files import errors_in, path_of, write_bytes
from perpend.drawing import _charts, _scenes
from perpend.drawing._diagram import diagram
from perpend.drawing._scene import Scene
from perpend.drawing._shapes import Figure, Placed
from perpend.drawing._svg import svg_of
from perpend.errors import PerpendError
from perpend.graphs import Graph, Nodes, Question, graph_of, positions
from perpend.messages import Text

_SUFFIXES = (".svg", ".png", ".pdf")
_MARGIN = 14
_MOST_UNASKED = 150
"""Nodes of a graph that a notebook draws without being asked."""

Drawn = tuple[object, Figure]


class Picture:
    """What `draw` gives. A notebook shows it, and `str` is its SVG."""

    def __init__(self, title: object, figure: Figure) -> None:
        self._title = str(title or Text("draw.graph"))
        size = figure.width + 2 * _MARGIN, figure.height + 2 * _MARGIN
        self._figure = Figure(*size, [Placed(_MARGIN, _MARGIN, figure.shapes)])

    @classmethod
    def _of(cls, *scenes: Scene, title: object = "") -> "Picture":
        return cls(title or scenes[0].title, diagram(scenes, title))

    @cached_property
    def svg(self) -> str:
        return svg_of(self._figure, self._title)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As SVG, PNG or PDF, by the suffix. The file is written whole or not at all."""
        file = path_of(path)
        kind = check_suffix(file)
        with errors_in(file):
            if kind == "svg":
                write_bytes(file, [self.svg.encode()])
            else:
                from perpend.drawing._painted import painted

                write_bytes(file, [painted(self._figure, kind)])

    def _repr_svg_(self) -> str:
        return self.svg

    def __str__(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self._title}>"


def check_suffix(file: Path) -> str:
    if file.suffix.lower() not in _SUFFIXES:
        with errors_in(file):
            raise PerpendError(Text("draw.suffix", choices=", ".join(_SUFFIXES)))
    return file.suffix.lower()[1:]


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
    kinds = _kinds(value)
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
    if kept == ():
        raise PerpendError(Text("question.empty", side="nodes"))
    return Picture._of(_scenes.graph_scene(graph, kept=kept))


def _kinds(value: object) -> list[str]:
    """By name, so that drawing a graph loads neither inference nor learning."""
    return [kind.__name__ for kind in type(value).__mro__ if kind.__module__.startswith("perpend.")]


def _verdict(result: Any) -> Picture:
    return Picture._of(_scenes.verdict_scene(result))


def _path(path: Any) -> Picture:
    core, ends = path._core, path._positions[[0, -1]].tolist()
    given = [node for node in path._conditioned.tolist() if node not in core.selected_set]
    title = Text("draw.open_path" if path.open else "draw.blocked_path")
    return Picture._of(
        _scenes.paths_scene(Question(core, ends[:1], ends[1:], given), title, [path])
    )


def _verification(result: Any) -> Picture:
    from perpend.separation import Explanation

    scene = _scenes.verdict_scene(Explanation(result._question))
    scene.notes.append(Text("draw.gap", gap=result.gap))
    return Picture._of(scene)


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
    "Explanation": _verdict,
    "Path": _path,
    "Verification": _verification,
    "MoralRoute": _route,
    "Comparison": _comparison,
    "Implication": _implication,
    "Blanket": lambda result: Picture._of(_scenes.blanket_scene(result)),
    "AdjustmentCheck": lambda result: Picture._of(_scenes.adjustment_scene(result)),
    "Obstacle": lambda result: Picture._of(_scenes.obstacle_scene(result)),
    "LearnedGraph": lambda result: Picture._of(
        _scenes.graph_scene(result.cpdag, Text("draw.learnt"))
    ),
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
