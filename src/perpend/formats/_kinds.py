"""`read_graph`: tell the format of a file, and hand it to its reader."""

import os
import re
from pathlib import Path

from perpend.errors import PerpendError
from perpend.formats._bif import looks_like_bif, parse_bif
from perpend.formats._source import errors_in, read_file
from perpend.graphs import Graph, graph
from perpend.messages import Text

# Some of these would pass for arrow notation, and come out as lone nodes or wrong edges.
_OTHER_SUFFIXES = {
    ".csv": "CSV",
    ".tsv": "TSV",
    ".dot": "DOT",
    ".gv": "DOT",
    ".gml": "GML",
    ".graphml": "GraphML",
    ".json": "JSON",
    ".net": "Hugin NET",
    ".uai": "UAI",
    ".xdsl": "XDSL",
    **dict.fromkeys((".xml", ".xmlbif", ".xbif", ".bifxml"), "XML"),
}
_OTHER_OPENINGS = {"Tetrad": re.compile(r"\s*Graph Nodes:"), "XML": re.compile(r"\s*<[?!A-Za-z]")}


def read_graph(path: str | os.PathLike[str], *, encoding: str | None = None) -> Graph:
    """The graph in a file of arrow notation (dagitty) or BIF, gzipped or not.

    UTF-8 and UTF-16 with a byte order mark are recognised; name any other `encoding`.
    """
    file = path_of(path)
    with errors_in(file):
        return parse_graph(read_file(file, encoding), suffix_of(file))


def path_of(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise PerpendError(Text("file.path", type=type(path).__name__))
    return Path(path)


def suffix_of(file: Path) -> str:
    """In lower case, and the one before any .gz."""
    return Path(file.name.lower().removesuffix(".gz")).suffix


def is_bif(text: str, suffix: str) -> bool:
    """Otherwise it is arrow notation. Raises if the suffix or the opening shows another format."""
    if suffix in _OTHER_SUFFIXES:
        raise PerpendError(Text("file.format", format=_OTHER_SUFFIXES[suffix]))
    for name, opening in _OTHER_OPENINGS.items():
        if opening.match(text):
            raise PerpendError(Text("file.format", format=name))
    return suffix == ".bif" or looks_like_bif(text)


def parse_graph(text: str, suffix: str = "") -> Graph:
    return parse_bif(text).build() if is_bif(text, suffix) else graph(text)
