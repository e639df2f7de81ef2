"""A graph or a model from elsewhere, as the page takes it: text, places, and tables kept here."""

import pickle
import warnings
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from perpend.drawing import places_for
from perpend.errors import PerpendError
from perpend.formats import contents, errors_in, read_stream, suffix_of
from perpend.formats.models.reading import either
from perpend.graphs import Graph, Scene, core_of, example, graph_of, in_node_order, plain_text
from perpend.messages import Text
from perpend.models import Model, example_model

Opened = tuple[dict[str, Any], bytes | None]


def scene_of(graph: Graph) -> Scene:
    try:
        return Scene.of(core_of(graph))
    except PerpendError as error:
        raise PerpendError(Text("explore.large", **error.args[0].blanks)) from None


def opened(value: Model | Graph) -> Opened:
    graph = graph_of(value)
    scene = scene_of(graph)
    places = list(places_for(scene).items()) if graph.positions else []
    unplaced = Graph(
        core_of(graph).index, core_of(graph).written, replace(core_of(graph).marks, positions={})
    )
    x, y = (
        in_node_order(graph, side - graph.selected)
        for side in (graph.exposure, graph.outcome - graph.exposure)
    )
    ask = {
        "x": x,
        "y": y,
        "given": in_node_order(graph, graph.adjusted - graph.selected - {*x, *y}) if x else [],
    }
    tables = pickle.dumps(value) if isinstance(value, Model) else None
    return {"text": plain_text(unplaced) + "\n", "places": places, "ask": ask}, tables


def from_example(name: str) -> Opened:
    scene_of(example(name))
    return opened(example_model(name))


def from_file(name: str, data: bytes) -> Opened:
    read = partial(contents, partial(read_stream, BytesIO(data)), suffix_of(Path(name)))
    with errors_in(name[:100]), warnings.catch_warnings(record=True, action="always") as said:
        found, tables = opened(either(read, lenient=True))
    return found | {"warnings": [str(each.message) for each in said]}, tables
