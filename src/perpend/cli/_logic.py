"""The commands that start from statements: prove, design."""

import re
from collections.abc import Sequence
from os.path import isfile

import click

from perpend.cli._inputs import command, file_option, limit_option, read_source, source_name
from perpend.cli._output import say, say_json, say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.errors import PerpendError
from perpend.formats import errors_in
from perpend.graphs import graph_lines, parse_claims, parse_names
from perpend.messages import Head, Listing, Text
from perpend.reasoning import logic
from perpend.reasoning.equivalence import count_equivalent

_MOST_FURTHER = 12
_FILE_NAME = re.compile(r"[\w./\\-]+\.txt")

positive_option = click.option("--positive", is_flag=True)


@command
@click.argument("statement", metavar="STATEMENT")
@click.option("--from", "premises", metavar="STATEMENTS", multiple=True)
@file_option
@positive_option
@draw_option
def prove(
    as_json: bool,
    encoding: str | None,
    statement: str,
    premises: Sequence[str],
    file: str | None,
    positive: bool,
) -> None:
    if not "".join(premises).strip() and file is None:
        raise click.UsageError(str(Text("usage.premises")))
    texts = _statements(premises, file, encoding)
    result = logic.implies(texts, statement, positive=positive)
    drawn(lambda: result if result.counterexample else None)
    say_result(result, as_json)


@command
@click.argument("words", nargs=-1, metavar="[STATEMENT ...]")
@file_option
@click.option("--nodes", metavar="NODES", multiple=True)
@click.option("--kind", metavar="|".join(logic.FAMILIES))
@positive_option
@limit_option
@draw_option
def design(
    as_json: bool,
    encoding: str | None,
    words: Sequence[str],
    file: str | None,
    nodes: Sequence[str],
    kind: str | None,
    positive: bool,
    limit: int,
) -> None:
    texts = _statements(words, file, encoding)
    more = [name for word in nodes for name in parse_names(word, commas=True)]
    found = Head(logic.graphs_for(texts, nodes=more, kind=kind, positive=positive), limit)
    graphs = list(found)
    drawn(lambda: next(iter(graphs), None))
    if as_json:
        say_json({"graphs": [g.to_dict() for g in graphs], "complete": found.complete()})
        return
    if not graphs:
        say([Text("design.none", kind=Text(f"kind.{kind}" if kind else "design.either"))])
        return

    first = graphs[0]
    family = Text(f"kind.{kind}" if kind else "design.either")
    lines: list[object] = [
        Text("design.inexact", kind=family) if first.further else Text("design.exact")
    ]
    lines += [] if first.exhaustive else [Text("design.heuristic", limit=logic.EXHAUSTIVE)]
    for candidate in graphs:
        lines += ["", _heading(candidate), *graph_lines(candidate)]
        if further := candidate.further:
            most = _MOST_FURTHER if limit else len(further)
            lines += [f"  {Text('design.further')}", *Listing(further, len(further), most).rows(4)]
    say(lines + ([] if found.complete() else ["", Text("cli.limit", limit=limit)]))


def _heading(candidate: logic.CandidateGraph) -> Text:
    if not candidate.edges:
        return Text("design.empty")
    if candidate.kind == "undirected":
        return Text("design.undirected")
    count = count_equivalent(candidate)
    return Text("design.class", count=count) if count > 1 else Text("design.dag")


def _statements(words: Sequence[str], file: str | None, encoding: str | None) -> list[str]:
    """The file is parsed here too, so that an error in it names it."""
    if file is None:
        for word in words:
            if isfile(word) or _FILE_NAME.fullmatch(word):  # noqa: PTH113  (pathlib raises on long text)
                raise click.UsageError(str(Text("usage.statements_file", name=word)))
        return list(words)
    with errors_in(source_name(file)):
        text = read_source(file, encoding)
        if not parse_claims(text):
            raise PerpendError(Text("claims.none"))
    return [*words, text]
