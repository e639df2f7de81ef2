"""Open a graph or a model for the page, which gets text and positions but no CPTs or factors."""

import pickle
import warnings
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from perpend.drawing import Places, places_for
from perpend.errors import PerpendError
from perpend.formats import contents, errors_in, read_stream, suffix_of
from perpend.formats.models.reading import either
from perpend.graphs import Graph, Scene, core_of, example, graph_of, in_node_order, plain_text
from perpend.messages import Text
from perpend.models import Model, example_model

Opened = tuple[dict[str, Any], bytes | None]
"""What the page is sent, and the pickled model, if any, which stays on the server."""


def scene_of(graph: Graph) -> Scene:
    """The scene of a whole graph. One that is too large for the page is refused."""
    try:
        return Scene.of(core_of(graph))
    except PerpendError as error:
        raise PerpendError(Text("explore.large", **error.args[0].blanks)) from None


def with_positions(graph: Graph, positions: Places) -> Graph:
    """The same graph with other positions for its nodes."""
    core = core_of(graph)
    return Graph(core.index, core.written, replace(core.marks, positions=positions))


def opened(value: Model | Graph) -> Opened:
    """The exposure, the outcome and the adjusted nodes make the first question."""
    graph = graph_of(value)
    scene = scene_of(graph)
    places = list(places_for(scene).items()) if graph.positions else []
    x = in_node_order(graph, graph.exposure - graph.selected)
    y = in_node_order(graph, graph.outcome - graph.exposure - graph.selected)
    given = in_node_order(graph, graph.adjusted - graph.selected - {*x, *y}) if x else []
    text = plain_text(with_positions(graph, {})) + "\n"
    model = pickle.dumps(value) if isinstance(value, Model) else None
    return {"text": text, "places": places, "ask": {"x": x, "y": y, "given": given}}, model


def from_example(name: str) -> Opened:
    scene_of(example(name))  # Refuse a huge example before its model is built.
    return opened(example_model(name))


def from_file(name: str, data: bytes) -> Opened:
    read = partial(contents, partial(read_stream, BytesIO(data)), suffix_of(Path(name)))
    with errors_in(name[:100]), warnings.catch_warnings(record=True, action="always") as caught:
        found, model = opened(either(read, lenient=True))
    return found | {"warnings": [str(each.message) for each in caught]}, model
