"""`write`: a graph, a model or an answer, in a format that can hold it."""

import os
from collections.abc import Iterable
from typing import Any

from perpend._support.files import errors_in, path_of, write_file
from perpend.errors import PerpendError, warn
from perpend.formats._kinds import Format, format_to_write, suffix_of
from perpend.formats.tables._csv_writer import table_lines as table_lines
from perpend.formats.tables._csv_writer import with_mark as with_mark
from perpend.graphs import Graph, causal_graph_of, chain, graph_of, warn_of_doubtful_arrows
from perpend.inference import Posterior
from perpend.messages import Listing, Text
from perpend.models import BayesianNetwork, has_tables, model_of

_ARROWS_OR_LINES = "GML", "GraphML"
"""The formats that cannot hold directed and undirected edges together."""


def write(value: object, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Write a graph or a model, or the result of `infer` as MAR or PR.

    The suffix tells the format unless `format` does, and a further .gz packs it. The file is
    written whole or not at all, and whatever the format cannot hold gets a warning.
    """
    file, held = path_of(path), held_by(value)
    with errors_in(file):
        write_file(file, pieces_of(value, format_to_write(suffix_of(file), format, held)))


def held_by(value: object) -> str:
    return "answer" if isinstance(value, Posterior) else "model" if has_tables(value) else "graph"


def pieces_of(value: object, kind: Format) -> Iterable[str]:
    if kind.holds == "answer":
        return kind.pieces(value)
    if kind.holds == "graph":
        if hasattr(value, "reversible"):  # What `learn` gives.
            value = _with_open_directions(value, kind)
        if has_tables(value):
            warn(Text("write.graph_only"))
        return kind.pieces(graph_of(value))
    if not has_tables(value):
        graph_of(value)
        raise PerpendError(Text("write.no_tables", format=kind.title))
    model = model_of(value)
    if kind.holds == "network" and not isinstance(model, BayesianNetwork):
        raise PerpendError(Text("write.not_bayesian", format=kind.title))
    return kind.pieces(model)


def _with_open_directions(learned: Any, kind: Format) -> Graph:
    if kind.title not in _ARROWS_OR_LINES:
        return causal_graph_of(learned)
    warn_of_open_directions(learned)
    return graph_of(learned)


def warn_of_open_directions(learned: Any) -> None:
    """For a file that gives every edge of a learnt network a direction."""
    if edges := learned.reversible:
        listed = Listing((chain(edge, ["->"]) for edge in edges), len(edges), 8)
        warn(Text("learn.arbitrary", edges=listed))
    warn_of_doubtful_arrows(learned)
