"""Reading models. It is apart from the package's other names, since it loads more."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from perpend._support.files import errors_in, path_of
from perpend.errors import PerpendError, warn
from perpend.formats._kinds import suffix_of
from perpend.formats._read import contents
from perpend.formats._source import read_file
from perpend.formats.models._uai_task import parse_evidence as parse_evidence
from perpend.graphs import Builder, Graph
from perpend.messages import Text
from perpend.models import BayesianNetwork, MarkovNetwork, Model, model_of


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


@_without_collector()
def either(read: Callable[[], Any], lenient: bool) -> Model | Graph:
    """A model if the `contents` read have tables. If faulty ones, the `lenient` get a graph."""
    found = read()
    value: Model | Graph
    try:
        value = found.build() if isinstance(found, Builder) else found.model()
    except PerpendError as error:
        if not lenient or isinstance(found, Builder):
            raise
        value = found.build()
        warn(Text("file.graph_only", cause=error))
    return value
