"""The commands that start from statements: prove, design."""

import re
from collections.abc import Sequence
from os.path import isfile

import click

from perpend.cli._inputs import command, file_option, limit_option, read_source, source_name
from perpend.cli._output import say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.errors import PerpendError
from perpend.formats import errors_in
from perpend.graphs import parse_claims, parse_names
from perpend.messages import Text
from perpend.reasoning import logic
from perpend.reasoning.reports.design import Design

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
    result = Design(texts, more, kind, positive)
    drawn(lambda: result.best)
    say_result(result, as_json, limit)


def _statements(words: Sequence[str], file: str | None, encoding: str | None) -> list[str]:
    """Collect the statements. A file is parsed here too, so that an error in it names the file."""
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
