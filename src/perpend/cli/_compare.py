"""`compare`: compare two graphs, or describe the Markov equivalence class of one."""

import click

from perpend._support.results import Result
from perpend.cli._inputs import graph_command, limit_option, second_graph
from perpend.cli._output import say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.graphs import Graph
from perpend.messages import Text
from perpend.reasoning import equivalence
from perpend.reasoning.reports.equivalence_class import EquivalenceClass


@graph_command
@click.argument("other", required=False, metavar="[OTHER]")
@click.option("--list", "members", is_flag=True)
@limit_option
@draw_option
def compare(g: Graph, as_json: bool, other: str | None, members: bool, limit: int) -> None:
    result: Result
    if other is None:
        result = EquivalenceClass(g, with_members=members)
    elif members:
        raise click.UsageError(str(Text("usage.list_alone")))
    else:
        result = equivalence.compare(g, second_graph(other))
    drawn(lambda: result)
    say_result(result, as_json, limit)
