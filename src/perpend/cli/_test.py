"""The command `test`: one statement, or all that a graph implies, against a table."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from perpend import data, learning
from perpend._support.arguments import positive_number
from perpend._support.names import show
from perpend.cli._data import edges_named, report, tiers_named, tiers_option
from perpend.cli._inputs import COUNT, format_option, is_file, load_graph, with_flags
from perpend.cli._model_options import seed_option
from perpend.cli._output import say_result
from perpend.cli._pictures import draw_option, drawn
from perpend.cli._table_options import columns_in, headers_in, load_table, reading_command
from perpend.data import Table
from perpend.errors import PerpendError, warn
from perpend.formats import suffix_of
from perpend.graphs import Claim, is_example, parse_statement
from perpend.messages import Text

REJECTED = 1
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".data")


@reading_command
@click.argument("first", metavar="GRAPH TABLE")
@click.argument("words", nargs=-1, metavar="or TABLE QUESTION")
@click.option("--given", "-g", metavar="COLUMNS", multiple=True)
@click.option("--method", metavar="|".join(data.METHODS), default="auto")
@click.option("--alpha", metavar="X", type=float, default=data.ALPHA)
@click.option("--strict", is_flag=True)
@click.option("--forbid", metavar="EDGES", multiple=True)
@tiers_option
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
    forbid: Sequence[str],
    tiers: Sequence[str],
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
        if given or first == words[0] == "-":
            raise click.UsageError(str(Text("usage.test_graph")))
        if _is_table(first) and not _is_table(words[0]):
            raise click.UsageError(str(Text("usage.test")))
        g, table = with_flags(load_graph(first)), load_table(words[0])
        found = learning.falsify(
            g,
            table,
            alpha=alpha,
            seed=seed,
            method=method,
            forbidden=edges_named("--forbid", forbid),
            tiers=tiers_named(headers_in(table), tiers),
        )
        report(found, as_json, limit)
        if strict and found.untestable:
            warn(Text("falsify.unchecked", count=len(found.untestable)))
        return REJECTED if strict and found.rejected else 0

    if latent or selected or formats or forbid or tiers:
        raise click.UsageError(str(Text("usage.test_statement")))
    table = load_table(first)
    result = data.ci_test(table, *_question(table, words, given)[:3], method=method, seed=seed)
    drawn(lambda: None)
    decision = data.Decision(result, alpha)
    say_result(decision, as_json)
    if strict and result.p_value is None:
        warn(Text("falsify.unchecked", count=1))
    return REJECTED if strict and decision.rejected else 0


def _is_table(word: str) -> bool:
    return suffix_of(Path(word)) in _TABLE_SUFFIXES


def _is_graph(word: str) -> bool:
    return is_example(word) or any(arrow in word for arrow in ("->", "<-", "→", "←"))


def _is_source(word: str) -> bool:
    """Whether the word names a table's file, and is not a statement."""
    if word == "-" or is_file(word):
        return True
    try:
        parse_statement(word)
    except PerpendError:
        return bool(Path(word).suffix) and " " not in Path(word).suffix
    return False


def _question(table: Table, words: Sequence[str], given: Sequence[str]) -> Claim:
    known = headers_in(table)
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
