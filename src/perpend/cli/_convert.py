"""`convert`: a graph or a model in another format. And how any command writes a value."""

from pathlib import Path

import click

from perpend.cli._inputs import names_file, source_command
from perpend.cli._model_options import load_either
from perpend.cli._output import say, say_json, say_text
from perpend.formats import FORMATS, errors_in, format_to_write, suffix_of
from perpend.formats.writing import held_by, pieces_of, write
from perpend.graphs import Graph, core_of, graph_of
from perpend.messages import Text, printable
from perpend.models import BayesianNetwork


@source_command
@click.argument("target", default="-", metavar="[FILE]")
@click.option("--to", metavar="FORMAT")
def convert(as_json: bool, target: str, to: str | None) -> None:
    chosen = to is not None or target != "-"
    with errors_in(target if to is None else "--to"):
        kind = format_to_write(suffix_of(Path(target)), to, "graph") if chosen else None
    only_graph = kind is None or kind.holds == "graph"
    value = load_either(lenient=only_graph)
    if only_graph and not names_file(click.get_current_context().params["source"]):
        value = graph_of(value)  # An example is a graph as much as a model.
    if kind is None:
        held = "bif" if isinstance(value, BayesianNetwork) else "uai"
        to = "dagitty" if isinstance(value, Graph) else held
    if target == "-":
        say_written(value, to, as_json)
        return
    write(value, target, format=to)
    graph, kind = graph_of(value), format_to_write(suffix_of(Path(target)), to, held_by(value))
    counts = {"nodes": len(graph.nodes), "edges": len(core_of(graph).written.mark)}
    if as_json:
        name = next(name for name, each in FORMATS.items() if each is kind)
        say_json({"file": target, "format": name, **counts})
    else:
        say([Text("convert.written", file=target, format=kind.title, **counts)])


def say_written(value: object, to: str | None, as_json: bool) -> None:
    """Nothing is printed unless all can be."""
    text = "".join(pieces_of(value, format_to_write("", to, held_by(value)))).removeprefix("\ufeff")
    if as_json:
        say_json({"format": str(to).lower(), "text": text})
    else:
        say_text(["\t".join(map(printable, line.split("\t"))) + "\n" for line in text.splitlines()])
