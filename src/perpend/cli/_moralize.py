"""`moralize`: the moral graph, its cliques, and what it loses."""

from collections.abc import Sequence

import click

from perpend.cli._inputs import graph_command, limit_option, nodes_in
from perpend.cli._output import say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.graphs import Graph
from perpend.messages import Text
from perpend.reasoning.reports.moralization import Moralization


@graph_command
@click.option("--ancestors-of", metavar="NODES", multiple=True)
@click.option("--cliques", is_flag=True)
@click.option("--lost", is_flag=True)
@limit_option
@draw_option
def moralize(
    g: Graph, as_json: bool, ancestors_of: Sequence[str], cliques: bool, lost: bool, limit: int
) -> None:
    if lost and ancestors_of:
        raise click.UsageError(str(Text("usage.lost_alone")))
    nodes = nodes_in(g, ancestors_of) if ancestors_of else None
    result = Moralization(g, nodes, with_cliques=cliques, with_losses=lost)
    drawn(lambda: result)
    say_result(result, as_json, limit)
