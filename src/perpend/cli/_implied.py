"""The commands whose text other commands read back: independencies, project."""

from collections.abc import Iterable, Iterator

import click

from perpend import reasoning
from perpend._support.names import listing
from perpend.cli._inputs import graph_command, limit_option
from perpend.cli._output import say, say_json
from perpend.cli._pictures import draw_option, drawn
from perpend.graphs import (
    Core,
    Graph,
    Statement,
    graph_notes,
    in_node_order,
    queryable_core,
    unlisted_notes,
)
from perpend.messages import Head, Text


@graph_command
@click.option("--kind", metavar="|".join(reasoning.KINDS), default="testable")
@limit_option
@draw_option
def independencies(g: Graph, as_json: bool, kind: str, limit: int) -> None:
    every, core = reasoning.independencies(g, kind), queryable_core(g)
    drawn(lambda: g)
    notes = _caveat(core) if kind == "local" else []
    notes += graph_notes(core) + unlisted_notes(core)
    if as_json:
        head = Head(map(Statement.to_dict, every), limit)
        listed = {"kind": kind, "statements": head, "complete": head.complete}
        say_json(listed | {"notes": list(map(str, notes))})
    else:
        say(_statement_lines([Text(f"independencies.{kind}"), *notes], Head(every, limit), limit))


def _statement_lines(title: list[Text], head: Head[Statement], limit: int) -> Iterator[object]:
    yield from _comments(title)
    statements = iter(head)
    yield next(statements, f"# {Text('independencies.none')}")
    yield from statements
    if not head.complete():
        yield from _comments([Text("cli.limit", limit=limit)])


def _caveat(core: Core) -> list[Text]:
    if core.kind == "undirected":
        return [Text("independencies.positive")]
    return [Text("independencies.plain" if core.plain else "independencies.compositional")]


@graph_command
@draw_option
def project(g: Graph, as_json: bool) -> None:
    projected = reasoning.project_latents(g)
    drawn(lambda: projected)
    removed = in_node_order(g, frozenset(g.nodes).difference(projected.nodes))
    if as_json:
        say_json(projected.to_dict() | {"removed": removed})
    else:
        title = Text("project.title", names=listing(removed)) if removed else Text("project.none")
        say([*_comments([title]), projected])


def _comments(texts: Iterable[Text]) -> list[str]:
    return [f"# {line}" for text in texts for line in str(text).split("\n")]
