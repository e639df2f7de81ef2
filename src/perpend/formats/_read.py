"""`read_graph`, and the way from a file to its format's reader."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from perpend._support.files import errors_in, path_of
from perpend.formats._kinds import opening_format, suffix_of, told_format
from perpend.formats._source import read_file
from perpend.graphs import Graph


def read_graph(
    path: str | os.PathLike[str], *, format: str | None = None, encoding: str | None = None
) -> Graph:
    """The graph in a file of any format of graphs or models, gzipped or not.

    The suffix tells the format, or else the opening does; `format` overrides both. UTF-8, UTF-16,
    GBK and Windows-1252 are recognised; `encoding` names another, or settles a doubt.
    """
    file = path_of(path)
    with errors_in(file):
        found: Graph = contents(partial(read_file, file, encoding), suffix_of(file), format).build()
    return found


def contents(text_of: Callable[[], str], suffix: str = "", format: str | None = None) -> Any:
    """What the reader of the format gives. A foreign suffix is refused before the text is read."""
    told, text = told_format(suffix, format), text_of()
    return (told or opening_format(text)).read(text)
