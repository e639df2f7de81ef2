"""`moralize`: the moral graph, its cliques, and what it loses."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

import click

from perpend import reasoning
from perpend._support.names import in_braces, listing
from perpend.cli._inputs import graph_command, limit_option, nodes_in
from perpend.cli._output import say, say_json
from perpend.cli._pictures import draw_option, drawn
from perpend.graphs import (
    Graph,
    core_of,
    edge_listing,
    graph_notes,
    in_node_order,
    queryable_core,
    unlisted_notes,
)
from perpend.messages import Head, Listing, Text
from perpend.reasoning.equivalence import MoralLoss, losses_to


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
    moral = reasoning.moralize(g, nodes_in(g, ancestors_of) if ancestors_of else None)
    drawn(lambda: moral)
    notes = graph_notes(queryable_core(g))
    notes += unlisted_notes(queryable_core(g)) if lost else []
    every = map(partial(in_node_order, moral), reasoning.cliques(moral) if cliques else ())
    losses = losses_to(queryable_core(g), moral, patient=not limit)
    if as_json:
        values: dict[str, object] = moral.to_dict()
        lists = {
            "cliques": cliques and Head(every, limit),
            "lost": lost and Head(map(MoralLoss.to_dict, losses), limit),
        }
        for name, head in lists.items():
            values |= {name: head, f"{name}_complete": head.complete} if head else {}
        say_json(values | {"notes": [str(note) for note in notes]})
        return

    edges, added = len(core_of(moral).written.mark), reasoning.marriage_count(moral)
    most = limit or max(edges, len(moral.nodes))
    lines: list[object] = [Text("moral.title", nodes=len(moral.nodes), edges=edges, added=added)]
    sections = {
        "moral.added": Listing(reasoning.each_marriage(moral), added, most).rows(),
        "info.node_list": listing(moral.nodes, most).lines(),
        "info.edge_list": edge_listing(moral, most).lines(),
    }
    for title, section in sections.items():
        lines += ["", Text(title), *section] if section else []
    if max(edges, len(moral.nodes)) > most:
        lines.append(Text("cli.limit", limit=limit))
    parts: list[Iterable[object]] = [lines]
    if cliques:
        sets = (in_braces(clique, most) for clique in every)
        parts += [[""], Head(sets, limit).section(Text("moral.cliques"))]
    if lost:
        parts += [[""], Head(losses, limit).section(Text("loss.title"), Text("loss.none"))]
    say(chain(*parts, notes))
