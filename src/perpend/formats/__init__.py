"""Files: one module a format."""

from perpend.formats._read import parse_graph, read_graph, suffix_of
from perpend.formats._source import errors_in, read_file, read_stream

__all__ = ["errors_in", "parse_graph", "read_file", "read_graph", "read_stream", "suffix_of"]
