"""The notations that `graph` takes as text too."""

from perpend.graphs import Builder, Graph, parse_model_string, parse_notation


def read(text: str) -> Builder:
    return parse_notation(text)


def read_model_string(text: str) -> Builder:
    return parse_model_string(text)


def lines(graph: Graph) -> list[str]:
    return [f"{graph}\n"]
