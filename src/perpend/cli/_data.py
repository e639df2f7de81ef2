"""The commands that work on a table: columns, test, learn, select."""

import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from os.path import isfile
from pathlib import Path
from typing import Any

import click

from perpend import data, learning
from perpend._arguments import positive_number
from perpend.cli._inputs import COUNT, contents_of, format_option, is_file, load_graph, with_flags
from perpend.cli._output import say, say_json, say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.cli._rows import columns_in, load_table, reading_command, table_command
from perpend.cli._tables import seed_option
from perpend.data import Table
from perpend.errors import PerpendError, warn
from perpend.formats import errors_in, format_to_write, suffix_of
from perpend.formats.writing import write
from perpend.graphs import Claim, edges_in, is_example, parse_statement, show
from perpend.learning import selection
from perpend.messages import Text

REJECTED = 1
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".data")


@table_command
def columns(table: Table, as_json: bool) -> None:
    say_result(table, as_json)


@reading_command
@click.argument("first", metavar="GRAPH TABLE")
@click.argument("words", nargs=-1, metavar="or TABLE QUESTION")
@click.option("--given", "-g", metavar="COLUMNS", multiple=True)
@click.option("--method", metavar="|".join(data.METHODS), default="auto")
@click.option("--alpha", metavar="X", type=float, default=data.ALPHA)
@click.option("--strict", is_flag=True)
@click.option("--latent", metavar="NODES", multiple=True)
@click.option("--selected", metavar="NODES", multiple=True)
@format_option
@seed_option
@click.option("--limit", metavar="N", type=COUNT, default=20)
@draw_option
def test(
    as_json: bool,
    first: str,
    words: Sequence[str],
    given: Sequence[str],
    method: str,
    alpha: float,
    strict: bool,
    latent: Sequence[str],
    selected: Sequence[str],
    formats: Sequence[str],
    seed: int,
    limit: int,
) -> int:
    alpha = positive_number("--alpha", alpha, 0.5)
    if not words or (len(words) == 1 and _is_graph(words[0]) and not is_file(words[0])):
        raise click.UsageError(str(Text("usage.test")))
    if len(words) == 1 and _is_source(words[0]):
        if given or method != "auto" or first == words[0] == "-":
            raise click.UsageError(str(Text("usage.test_graph")))
        if _is_table(first) and not _is_table(words[0]):
            raise click.UsageError(str(Text("usage.test")))
        g = with_flags(load_graph(first))
        report = learning.falsify(g, load_table(words[0]), alpha=alpha, seed=seed)
        _report(report, as_json, limit)
        if strict and report.untestable:
            warn(Text("falsify.unchecked", count=len(report.untestable)))
        return REJECTED * (strict and bool(report.rejected))

    if latent or selected or formats:
        raise click.UsageError(str(Text("usage.test_statement")))
    table = load_table(first)
    result = data.ci_test(table, *_question(table, words, given)[:3], method=method, seed=seed)
    drawn(lambda _: None)
    rejected = result.p_value is not None and result.p_value <= alpha
    if as_json:
        read = result._read().to_dict()
        say_json(
            result.to_dict()
            | {"alpha": alpha, "rejected": [result.statement.to_dict()] * rejected, "table": read}
        )
    else:
        say(result._lines(alpha))
    if strict and result.p_value is None:
        warn(Text("falsify.unchecked", count=1))
    return REJECTED * (strict and rejected)


def _is_table(word: str) -> bool:
    return suffix_of(Path(word)) in _TABLE_SUFFIXES


def _is_graph(word: str) -> bool:
    return is_example(word) or any(arrow in word for arrow in ("->", "<-", "→", "←"))


def _is_source(word: str) -> bool:
    """Rather than a statement."""
    if word == "-" or is_file(word):
        return True
    try:
        parse_statement(word)
    except PerpendError:
        return bool(Path(word).suffix) and " " not in Path(word).suffix
    return False


def _question(table: Table, words: Sequence[str], given: Sequence[str]) -> Claim:
    known = table._columns
    if len(words) == 2:
        claim = Claim(tuple(columns_in(known, words[:1])), tuple(columns_in(known, words[1:])), ())
    else:
        claim = parse_statement(_quoted(" ".join(words), known))
    if not claim.independent:
        raise PerpendError(Text("statement.dependence", statement=claim))
    return claim._replace(given=(*claim.given, *columns_in(known, given)))


def _quoted(text: str, known: Iterable[str]) -> str:
    """Headers have spaces and brackets, so a column's exact name is one name without quotes too."""
    odd = sorted((name for name in known if show(name) != name and name in text), key=len)
    if not odd:
        return text
    names = "|".join(map(re.escape, reversed(odd)))
    pattern = rf'"[^"]*"|“[^”]*”|(?<![^\W_])({names})(?![^\W_])'
    return re.sub(pattern, lambda match: show(match[1]) if match[1] else match[0], text)


@table_command
@click.option("--require", metavar="EDGES", multiple=True)
@click.option("--forbid", metavar="EDGES", multiple=True)
@click.option("--max-parents", metavar="N", type=COUNT)
@click.option("--penalty", metavar="X", type=float, default=1.0)
@click.option("--effort", metavar="X", type=float, default=1.0)
@click.option("--output", "-o", metavar="FILE")
@seed_option
@click.option("--limit", metavar="N", type=COUNT, default=200)
@draw_option
def learn(
    table: Table,
    as_json: bool,
    require: Sequence[str],
    forbid: Sequence[str],
    max_parents: int | None,
    penalty: float,
    effort: float,
    output: str | None,
    seed: int,
    limit: int,
) -> None:
    with errors_in(output):
        kind = None if output is None else format_to_write(suffix_of(Path(output)), None, "graph")
    result = learning.learn(
        table,
        seed,
        required=_edges("--require", require),
        forbidden=_edges("--forbid", forbid),
        max_parents=max_parents,
        penalty=penalty,
        effort=effort,
    )
    if kind and output is not None:
        write(result.graph if kind.holds == "graph" else learning.fit(result, result.table), output)
    _report(result, as_json, limit)
    if output is not None and not as_json:
        say([Text("learn.written", file=output)])


def _edges(option: str, words: Sequence[str]) -> list[tuple[str, str, str]]:
    """Each word is arrow text, or a file of edges, which need not make a graph."""
    edges = []
    for word in words:
        in_file = isfile(word)  # noqa: PTH113  (pathlib raises on long text)
        with errors_in(word if in_file else option):
            edges += edges_in(contents_of(word) if in_file else word)
    return edges


@table_command
@click.option("--target", "-t", metavar="COLUMN", required=True)
@click.option("--resamples", metavar="N", type=COUNT, default=100)
@click.option("--method", metavar="|".join(selection.METHODS), default="subsample")
@click.option("--threshold", metavar="X", type=float, default=0.5)
@click.option("--penalty", metavar="X", type=float, default=1.0)
@click.option("--compare", is_flag=True)
@click.option("--jobs", metavar="N", type=COUNT)
@click.option("--scheduler", metavar="ADDRESS")
@seed_option
@click.option("--limit", metavar="N", type=COUNT, default=10)
@draw_option
def select(
    table: Table,
    as_json: bool,
    target: str,
    resamples: int,
    jobs: int | None,
    scheduler: str | None,
    seed: int,
    limit: int,
    **options: Any,
) -> None:
    with nullcontext() if scheduler is None else selection.on_cluster(scheduler):
        result = selection.select(table, target, resamples, seed, n_jobs=jobs, **options)
    _report(result, as_json, limit)


def _report(result: Any, as_json: bool, limit: int) -> None:
    drawn(lambda _: result)
    if as_json:
        say_json(result.to_dict())
    else:
        say(result._lines(limit or sys.maxsize))
