"""`compare`: a graph against another, or against all that are equivalent to it."""

from decimal import Decimal

import click

from perpend.cli._inputs import graph_command, limit_option, second_graph
from perpend.cli._output import say, say_json
from perpend.graphs import Graph, core_of, edge_listing, graph_lines, graph_notes, unlisted_notes
from perpend.graphs.arrays import MAX_EDGES
from perpend.messages import Head, Text
from perpend.reasoning import equivalence

_MOST_DIGITS = 30


@graph_command
@click.argument("other", required=False, metavar="[OTHER]")
@click.option("--list", "members", is_flag=True)
@limit_option
def compare(g: Graph, as_json: bool, other: str | None, members: bool, limit: int) -> None:
    if other is None:
        _alone(g, as_json, members, limit)
        return
    if members:
        raise click.UsageError(str(Text("usage.list_alone")))
    result = equivalence.compare(g, second_graph(other))
    if as_json:
        say_json(result.to_dict(limit or None))
    else:
        say(result._lines(limit or None))


def _alone(g: Graph, as_json: bool, members: bool, limit: int) -> None:
    core, twin = core_of(g), equivalence.twin(g)
    dags = Head(equivalence.equivalent_dags(g) if members else (), limit or None)
    count = None if core.has_confounding else equivalence.count_equivalent(g)
    pattern = equivalence.cpdag(g) if count else None
    notes = [Text("class.confounded")] if count is None else []
    notes += [Text("class.flags")] * bool(count and not core.observed.all())
    notes += graph_notes(core) + unlisted_notes(core)
    if as_json:
        # As text, since a count can have more digits than readers of JSON keep.
        values = {
            "count": None if count is None else f"{Decimal(count):f}",
            "cpdag": pattern and pattern.to_dict(),
            "twin": twin.to_dict(),
            "notes": list(map(str, notes)),
        }
        listed = {"dags": [dag.to_dict() for dag in dags.items], "complete": dags.complete}
        say_json(values | listed if members else values)
        return

    most = max(limit, 200) if limit else MAX_EDGES
    lines: list[object] = []
    if count and pattern:
        lines += [Text("class.count", count=_number(count)), *graph_lines(pattern, most), ""]
    if dags.items:
        rows = (
            edge_listing(dag, most) if dag.edges else Text("route.no_edge") for dag in dags.items
        )
        cut = [] if dags.complete else [Text("cli.limit", limit=limit)]
        lines += [Text("class.members"), *(f"  {row}" for row in rows), *cut, ""]
    say([*lines, *twin._lines(most), *notes])


def _number(count: int) -> object:
    if count < 10**_MOST_DIGITS:
        return f"{count:,}"
    return Text("class.about", number=f"{Decimal(count):.3e}")
