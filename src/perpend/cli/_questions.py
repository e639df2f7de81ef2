"""The commands that ask about nodes: check, paths, blanket."""

from collections.abc import Sequence

import click

from perpend import separation
from perpend.cli._inputs import (
    file_option,
    given_option,
    graph_command,
    limit_option,
    nodes_in,
    question_in,
    read_source,
    source_name,
)
from perpend.cli._output import say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.formats import errors_in
from perpend.graphs import Graph, parse_statements, queryable_core
from perpend.messages import Text
from perpend.reasoning.reports.answer import Answer
from perpend.reasoning.reports.claims import CheckedClaims
from perpend.reasoning.reports.paths import PathList

FALSE_CLAIM = 1


@graph_command
@click.argument("words", nargs=-1, metavar="[QUESTION]")
@given_option
@click.option("--moral", is_flag=True)
@file_option
@draw_option
def check(
    g: Graph,
    as_json: bool,
    words: Sequence[str],
    given: Sequence[str],
    moral: bool,
    file: str | None,
) -> int | None:
    if file is not None:
        if words or given or moral:
            raise click.UsageError(str(Text("usage.file_alone")))
        return _check_file(g, file, as_json)
    result = Answer(g, question_in(g, words, given), moral)
    drawn(lambda: result)
    say_result(result, as_json)
    return None


def _check_file(g: Graph, file: str, as_json: bool) -> int:
    """Check a file with one claim a line, and return the exit code."""
    shared = click.get_current_context().params
    if file == shared["source"] == "-":
        raise click.UsageError(str(Text("usage.stdin_twice")))
    drawn(lambda: g)
    queryable_core(g)  # A graph that takes no questions is refused here, and the file not blamed.
    with errors_in(source_name(file)):
        result = CheckedClaims(g, parse_statements(read_source(file, shared["encoding"])))
    say_result(result, as_json)
    return 0 if result.holds else FALSE_CLAIM


@graph_command
@click.argument("words", nargs=-1, metavar="QUESTION")
@given_option
@click.option("--open", "open_only", is_flag=True)
@limit_option
@draw_option
def paths(
    g: Graph, as_json: bool, words: Sequence[str], given: Sequence[str], open_only: bool, limit: int
) -> None:
    x, y, z, _ = question_in(g, words, given)
    result = PathList(g, x, y, z, open_only)
    drawn(lambda: result.scene(limit))
    say_result(result, as_json, limit)


@graph_command
@click.argument("words", nargs=-1, required=True, metavar="NODE")
@draw_option
def blanket(g: Graph, as_json: bool, words: Sequence[str]) -> None:
    names = nodes_in(g, [" ".join(words)])
    if len(names) != 1:
        raise click.UsageError(str(Text("usage.one_node", words=" ".join(words)[:60])))
    result = separation.blanket(g, names[0])
    drawn(lambda: result)
    say_result(result, as_json)
