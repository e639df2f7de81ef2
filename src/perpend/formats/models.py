"""Reading and writing models. It is apart from the package's other names, since it loads more."""

import os

from perpend.errors import PerpendError, warn
from perpend.formats._bif_tables import parse_bif_model
from perpend.formats._bif_writer import bif_lines
from perpend.formats._csv_writer import table_lines as table_lines
from perpend.formats._read import is_bif, parse_graph, path_of, suffix_of
from perpend.formats._source import errors_in, read_file
from perpend.formats._target import write_file as write_file
from perpend.graphs import Graph, graph_of
from perpend.messages import Text
from perpend.models import BayesianNetwork, Model

GRAPH_SUFFIXES = (".txt", ".dag", ".dagitty")


def read_model(path: str | os.PathLike[str], *, encoding: str | None = None) -> BayesianNetwork:
    """The Bayesian network in a BIF file, gzipped or not. `encoding` is as in `read_graph`."""
    file = path_of(path)
    with errors_in(file):
        text = read_file(file, encoding)
        if not is_bif(text, suffix_of(file)):
            raise PerpendError(Text("file.no_model"))
        return parse_bif_model(text)


def parse_either(text: str, suffix: str, lenient: bool) -> Model | Graph:
    """A model if the text has tables. If they are at fault, the `lenient` get its graph."""
    if not is_bif(text, suffix):
        return parse_graph(text, suffix)
    try:
        return parse_bif_model(text)
    except PerpendError as error:
        if not lenient:
            raise
        graph = parse_graph(text, suffix)
        warn(Text("bif.graph_only", cause=error))
        return graph


def write(value: Model | Graph, path: str | os.PathLike[str]) -> None:
    """Write a Bayesian network to a .bif file, or a graph to a .txt, .dag or .dagitty one.

    A further .gz packs it. The file is written whole or not at all, and whatever the format
    cannot hold gets a warning.
    """
    file, graph = path_of(path), graph_of(value)
    suffix = suffix_of(file)
    with errors_in(file):
        if suffix in GRAPH_SUFFIXES:
            if isinstance(value, Model):
                warn(Text("write.graph_only"))
            write_file(file, [f"{graph}\n"])
        elif suffix != ".bif":
            raise PerpendError(Text("write.suffix", choices=", ".join((".bif", *GRAPH_SUFFIXES))))
        elif isinstance(value, BayesianNetwork):
            write_file(file, bif_lines(value))
        else:
            raise PerpendError(Text("write.not_bayesian"))
