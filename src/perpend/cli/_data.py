"""The command `columns`, and what the other commands on tables share."""

import re
from collections.abc import Collection, Sequence
from os.path import isfile

import click

from perpend._support.results import Result
from perpend.cli._inputs import contents_of
from perpend.cli._output import say_result
from perpend.cli._pictures import drawn
from perpend.cli._table_options import columns_in, table_command
from perpend.data import Table
from perpend.formats import errors_in
from perpend.graphs import edges_in

tiers_option = click.option("--tiers", "--tier", "tiers", metavar="COLUMNS", multiple=True)


@table_command
def columns(table: Table, as_json: bool) -> None:
    say_result(table, as_json)


def edges_named(option: str, words: Sequence[str]) -> list[tuple[str, str, str]]:
    """Each word is arrow text, or a file of edges, which need not make a graph."""
    edges = []
    for word in words:
        in_file = isfile(word)  # noqa: PTH113  (pathlib raises on long text)
        with errors_in(word if in_file else option):
            edges += edges_in(contents_of(word) if in_file else word)
    return edges


def tiers_named(known: Collection[str], words: Sequence[str]) -> list[list[str]]:
    """Each word is one tier, or several with semicolons between them."""
    tiers = []
    for word in words:
        parts = [word] if word in known else re.split("[;；]", word)
        tiers += [columns_in(known, [part.strip()]) for part in parts if part.strip()]
    return tiers


def report(result: Result, as_json: bool, limit: int) -> None:
    """Print a result, and draw it if --draw was given."""
    drawn(lambda: result)
    say_result(result, as_json, limit)
