"""The notations that `graph` takes as text too."""

from perpend.errors import warn
from perpend.graphs import Builder, Graph, core_of, parse_model_string, parse_notation
from perpend.messages import Text


def read(text: str) -> Builder:
    return parse_notation(text)


def read_model_string(text: str) -> Builder:
    return parse_model_string(text)


def lines(graph: Graph) -> list[str]:
    if reserved := [name for name in ("graph", "node") if name in core_of(graph).index]:
        warn(Text("write.reserved", name=reserved[0]))
    return [f"{graph}\n"]
