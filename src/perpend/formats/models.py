"""Reading and writing models. It is apart from the package's other names, since it loads more."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from perpend.errors import PerpendError, warn
from perpend.formats._csv_writer import table_lines as table_lines
from perpend.formats._csv_writer import with_mark as with_mark
from perpend.formats._kinds import Format, format_to_write, path_of, suffix_of
from perpend.formats._read import contents
from perpend.formats._source import errors_in, read_file
from perpend.formats._target import write_file as write_file
from perpend.formats._uai_task import parse_evidence as parse_evidence
from perpend.graphs import Builder, Graph, graph_of
from perpend.inference import Posterior
from perpend.messages import Text
from perpend.models import BayesianNetwork, MarkovNetwork, Model, has_tables, model_of


def read_model(
    path: str | os.PathLike[str], *, format: str | None = None, encoding: str | None = None
) -> BayesianNetwork | MarkovNetwork:
    """The model in a BIF, XMLBIF, Hugin NET, XDSL or UAI file. Options are as in `read_graph`."""
    file = path_of(path)
    with errors_in(file), _without_collector():
        found = contents(partial(read_file, file, encoding), suffix_of(file), format)
        if isinstance(found, Builder):
            raise PerpendError(Text("file.no_model"))
        model: BayesianNetwork | MarkovNetwork = found.model()
        del found
    return model


@contextmanager
def _without_collector() -> Iterator[None]:
    """A reader makes many small objects and no cycles. Seeking some would take half its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read_evidence(path: str | os.PathLike[str], model: Model) -> dict[str, str]:
    """A UAI evidence file as the `given` of `infer`. It numbers nodes and states from 0."""
    file, known = path_of(path), model_of(model)
    with errors_in(file):
        return parse_evidence(read_file(file), known)


def either(found: Any, lenient: bool) -> Model | Graph:
    """A model if these `contents` have tables. If those are faulty, the `lenient` get a graph."""
    value: Model | Graph
    try:
        value = found.build() if isinstance(found, Builder) else found.model()
    except PerpendError as error:
        if not lenient or isinstance(found, Builder):
            raise
        value = found.build()
        warn(Text("file.graph_only", cause=error))
    return value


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
