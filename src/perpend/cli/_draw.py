"""`draw`: the picture of a graph, or of a question on it."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from perpend import drawing
from perpend.cli._inputs import given_option, graph_command, nodes_in, question_in
from perpend.cli._output import say, say_json, say_text
from perpend.graphs import Graph, core_of
from perpend.messages import Text
from perpend.separation import explain


@graph_command
@click.argument("words", nargs=-1, metavar="[QUESTION] [FILE]")
@given_option
@click.option("--nodes", metavar="NODES", multiple=True)
@click.option("--output", "-o", metavar="FILE")
def draw(
    g: Graph,
    as_json: bool,
    words: Sequence[str],
    given: Sequence[str],
    nodes: Sequence[str],
    output: str | None,
) -> None:
    if output is None and words and words[-1] not in core_of(g).index and _is_file_name(words[-1]):
        *words, output = words
    if output is None and sys.stdout.isatty() and not as_json:
        raise click.UsageError(str(Text("usage.missing", name="--output FILE")))
    if output is not None:
        drawing.check_suffix(Path(output))
    if words and nodes:
        raise click.UsageError(str(Text("usage.nodes_alone")))
    value: object
    if words:
        value = explain(g, *question_in(g, words, given)[:3])
    else:
        value = g._picture_of_nodes_(_known(g, nodes)) if nodes else g._picture_()
        value.mark(_known(g, given), "observed")
    picture = drawing.draw(value, output)
    if as_json:
        say_json({"file": output, "svg": None if output else picture.svg})
    elif output is None:
        say_text([picture.svg])
    else:
        say([Text("learn.written", file=output)])


def _is_file_name(word: str) -> bool:
    return word.lower().endswith((".svg", ".png", ".pdf", ".jpg", ".jpeg", ".eps", ".gif"))


def _known(g: Graph, words: Sequence[str]) -> list[str]:
    return [g.nodes[core_of(g).position(name)] for name in nodes_in(g, words)]
