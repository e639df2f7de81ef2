"""The commands about a whole graph: moralize, info."""

from collections.abc import Sequence
from itertools import islice

import click

from perpend import reasoning
from perpend.cli._inputs import graph_command, limit_option, nodes_in
from perpend.cli._output import say, say_json
from perpend.graphs import Graph, Summary, core_of, edge_listing, graph_notes, listing
from perpend.messages import Listing, Text


@graph_command
@click.option("--ancestors-of", metavar="NODES", multiple=True)
@click.option("--cliques", is_flag=True)
@limit_option
def moralize(
    g: Graph, as_json: bool, ancestors_of: Sequence[str], cliques: bool, limit: int
) -> None:
    moral = reasoning.moralize(g, nodes_in(g, ancestors_of) if ancestors_of else None)
    notes = graph_notes(core_of(g))
    every = map(moral._in_order, reasoning.cliques(moral) if cliques else ())
    listed = list(islice(every, limit or None))
    complete = next(every, None) is None
    if as_json:
        extra = {"cliques": listed, "cliques_complete": complete} if cliques else {}
        say_json(moral.to_dict() | extra | {"notes": [str(note) for note in notes]})
        return

    edges, added = len(moral._edges.mark), reasoning.marriage_count(moral)
    most = limit or max(edges, len(moral.nodes))
    lines: list[object] = [Text("moral.title", nodes=len(moral.nodes), edges=edges, added=added)]
    sections = {
        "moral.added": Listing(reasoning.each_marriage(moral), added, most).rows(),
        "info.node_list": listing(moral.nodes, most).lines(),
        "info.edge_list": edge_listing(moral, most).lines(),
        "moral.cliques": [f"  {Text('list.set', items=listing(c, most))}" for c in listed],
    }
    for title, section in sections.items():
        lines += ["", Text(title), *section] if section else []
    if not complete or max(edges, len(moral.nodes)) > most:
        lines += ["", Text("cli.limit", limit=limit)]
    say([*lines, *notes])


@graph_command
def info(g: Graph, as_json: bool) -> None:
    if as_json:
        say_json(Summary(g).to_dict())
    else:
        say([Summary(g)])
