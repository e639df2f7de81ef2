"""`compare`: a graph against another, or against all that are equivalent to it."""

from itertools import chain

import click

from perpend.cli._inputs import graph_command, limit_option, second_graph
from perpend.cli._output import say, say_json
from perpend.cli._pictures import draw_option, drawn
from perpend.graphs import (
    Graph,
    edge_listing,
    graph_lines,
    graph_notes,
    graph_scene,
    queryable_core,
    unlisted_notes,
)
from perpend.graphs.arrays import MAX_EDGES
from perpend.messages import Head, Text, big_number, digits
from perpend.reasoning import equivalence


@graph_command
@click.argument("other", required=False, metavar="[OTHER]")
@click.option("--list", "members", is_flag=True)
@limit_option
@draw_option
def compare(g: Graph, as_json: bool, other: str | None, members: bool, limit: int) -> None:
    if other is None:
        _alone(g, as_json, members, limit)
        return
    if members:
        raise click.UsageError(str(Text("usage.list_alone")))
    result = equivalence.compare(g, second_graph(other))
    drawn(lambda: result)
    if as_json:
        say_json(result._values(limit))
    else:
        say(result._lines(limit))


def _alone(g: Graph, as_json: bool, members: bool, limit: int) -> None:
    core, twin = queryable_core(g), equivalence.twin(g)
    dags = equivalence.equivalent_dags(g) if members else ()
    count = None if core.has_confounding else equivalence.count_equivalent(g)
    pattern = equivalence.cpdag(g) if count else None
    drawn(lambda: graph_scene(pattern, Text("draw.class")) if pattern else g)
    notes = [Text("class.confounded")] if count is None else []
    notes += [Text("class.flags")] * bool(count and not core.observed.all())
    notes += [Text("class.whole")] * (core.kind == "pdag" and pattern != g)
    notes += [note for note in graph_notes(core) if note.key != "note.oriented"] + unlisted_notes(
        core
    )
    if as_json:
        values = {
            "count": None if count is None else digits(count),
            "cpdag": pattern and pattern.to_dict(),
            "twin": twin.to_dict(),
            "notes": list(map(str, notes)),
        }
        head = Head(map(Graph.to_dict, dags), limit)
        say_json({**values, "dags": head, "complete": head.complete} if members else values)
        return

    most = max(limit, 200) if limit else MAX_EDGES
    start: list[object] = []
    if count and pattern:
        title = Text("class.count", count=big_number(count)) if count > 1 else Text("class.alone")
        start = [title, *graph_lines(pattern, most), ""]
    rows = (edge_listing(dag, most) if dag.edges else Text("route.no_edge") for dag in dags)
    listed = Head(rows, limit).section(Text("class.members"))
    say(chain(start, listed, [""] * bool(members and count), twin._lines(most), notes))
