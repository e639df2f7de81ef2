"""The commands about a whole graph: moralize, info."""

from collections.abc import Sequence

import click

from perpend import reasoning
from perpend.cli._inputs import graph_command, limit_option, nodes_in
from perpend.cli._output import say, say_json, say_result
from perpend.graphs import (
    Graph,
    Summary,
    core_of,
    edge_listing,
    graph_notes,
    in_braces,
    listing,
    unlisted_notes,
)
from perpend.messages import Head, Listing, Text
from perpend.reasoning.equivalence import moral_losses


@graph_command
@click.option("--ancestors-of", metavar="NODES", multiple=True)
@click.option("--cliques", is_flag=True)
@click.option("--lost", is_flag=True)
@limit_option
def moralize(
    g: Graph, as_json: bool, ancestors_of: Sequence[str], cliques: bool, lost: bool, limit: int
) -> None:
    if lost and ancestors_of:
        raise click.UsageError(str(Text("usage.lost_alone")))
    moral = reasoning.moralize(g, nodes_in(g, ancestors_of) if ancestors_of else None)
    notes = graph_notes(core_of(g))
    every = map(moral._in_order, reasoning.cliques(moral) if cliques else ())
    listed = Head(every, limit or None)
    losses = Head(moral_losses(g) if lost else (), limit or None)
    notes += unlisted_notes(core_of(g)) if lost else []
    if as_json:
        extra: dict[str, object] = {}
        if cliques:
            extra |= {"cliques": listed.items, "cliques_complete": listed.complete}
        if lost:
            extra |= {"lost": [s.to_dict() for s in losses.items], "lost_complete": losses.complete}
        say_json(moral.to_dict() | extra | {"notes": [str(note) for note in notes]})
        return

    edges, added = len(moral._edges.mark), reasoning.marriage_count(moral)
    most = limit or max(edges, len(moral.nodes))
    lines: list[object] = [Text("moral.title", nodes=len(moral.nodes), edges=edges, added=added)]
    sections = {
        "moral.added": Listing(reasoning.each_marriage(moral), added, most).rows(),
        "info.node_list": listing(moral.nodes, most).lines(),
        "info.edge_list": edge_listing(moral, most).lines(),
        "moral.cliques": [f"  {in_braces(clique, most)}" for clique in listed.items],
        "loss.title": [f"  {loss}" for loss in losses.items],
    }
    for title, section in sections.items():
        lines += ["", Text(title), *section] if section else []
    if lost and not losses.items:
        lines += ["", Text("loss.none")]
    if not (listed.complete and losses.complete) or max(edges, len(moral.nodes)) > most:
        lines += ["", Text("cli.limit", limit=limit)]
    say([*lines, *notes])


@graph_command
def info(g: Graph, as_json: bool) -> None:
    say_result(Summary(g), as_json)
