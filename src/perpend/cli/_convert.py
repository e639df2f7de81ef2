"""The command `convert`, and the printing of a graph or a model in a format."""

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
    suffix = suffix_of(Path(target))
    chosen = None
    if to is not None or target != "-":
        with errors_in(target if to is None else "--to"):
            chosen = format_to_write(suffix, to, "graph")
    graph_suffices = chosen is None or chosen.holds == "graph"
    value = load_either(lenient=graph_suffices)
    if graph_suffices and not names_file(click.get_current_context().params["source"]):
        value = graph_of(value)  # A built-in example is a graph as much as a model.
    if chosen is None:
        to = _usual_format(value)
    if target == "-":
        say_written(value, to, as_json)
        return
    write(value, target, format=to)
    graph, kind = graph_of(value), format_to_write(suffix, to, held_by(value))
    counts = {"nodes": len(graph.nodes), "edges": len(core_of(graph).written.mark)}
    if as_json:
        name = next(name for name, each in FORMATS.items() if each is kind)
        say_json({"file": target, "format": name, **counts})
    else:
        say([Text("convert.written", file=target, format=kind.title, **counts)])


def _usual_format(value: object) -> str:
    if isinstance(value, Graph):
        return "dagitty"
    return "bif" if isinstance(value, BayesianNetwork) else "uai"


def say_written(value: object, to: str | None, as_json: bool) -> None:
    """Print the value in the format `to`. If any of it cannot be written, nothing is printed."""
    text = "".join(pieces_of(value, format_to_write("", to, held_by(value)))).removeprefix("\ufeff")
    if as_json:
        say_json({"format": str(to).lower(), "text": text})
    else:
        say_text(["\t".join(map(printable, line.split("\t"))) + "\n" for line in text.splitlines()])
