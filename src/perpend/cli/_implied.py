"""The commands whose text other commands read back: independencies, project."""

from collections.abc import Iterable
from itertools import islice

import click

from perpend import reasoning
from perpend.cli._inputs import graph_command, limit_option
from perpend.cli._output import say, say_json
from perpend.graphs import Core, Graph, core_of, graph_notes, listing, unlisted_notes
from perpend.messages import Head, Text

_PAGE = 200


@graph_command
@click.option("--kind", metavar="|".join(reasoning.KINDS), default="testable")
@limit_option
def independencies(g: Graph, as_json: bool, kind: str, limit: int) -> None:
    every, core = reasoning.independencies(g, kind), core_of(g)
    notes = _caveat(core) if kind == "local" else []
    notes += graph_notes(core) + unlisted_notes(core)
    if as_json:
        head = Head(every, limit or None)
        statements = [statement.to_dict() for statement in head.items]
        listed = {"kind": kind, "statements": statements, "complete": head.complete}
        say_json(listed | {"notes": list(map(str, notes))})
        return

    shown = islice(every, limit or None)
    page = list(islice(shown, _PAGE))
    title = [Text(f"independencies.{kind}")] + [Text("independencies.none")] * (not page)
    reading = say(_comments(title + notes))
    while page and reading:
        reading = say(page)
        page = list(islice(shown, _PAGE))
    if reading and next(every, None) is not None:
        say(_comments([Text("cli.limit", limit=limit)]))


def _caveat(core: Core) -> list[Text]:
    if core.kind == "undirected":
        return [Text("independencies.positive")]
    plain = core.observed.all() and not core.has_confounding
    return [] if plain else [Text("independencies.compositional")]


@graph_command
def project(g: Graph, as_json: bool) -> None:
    projected = reasoning.project_latents(g)
    removed = g._in_order(frozenset(g.nodes).difference(projected.nodes))
    if as_json:
        say_json(projected.to_dict() | {"removed": removed})
    else:
        title = Text("project.title", names=listing(removed)) if removed else Text("project.none")
        say([*_comments([title]), projected])


def _comments(texts: Iterable[Text]) -> list[str]:
    return [f"# {line}" for text in texts for line in str(text).split("\n")]
