"""The commands `learn` and `select`."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from perpend import learning
from perpend.cli._data import edges_named, report
from perpend.cli._inputs import COUNT
from perpend.cli._output import say
from perpend.cli._pictures import draw_option
from perpend.cli._rows import table_command
from perpend.cli._tables import seed_option
from perpend.data import Table
from perpend.formats import errors_in, format_to_write, suffix_of
from perpend.formats.writing import write
from perpend.learning import selection
from perpend.messages import Text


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
        required=edges_named("--require", require),
        forbidden=edges_named("--forbid", forbid),
        max_parents=max_parents,
        penalty=penalty,
        effort=effort,
    )
    if kind and output is not None:
        write(result.graph if kind.holds == "graph" else learning.fit(result, result.table), output)
    report(result, as_json, limit)
    if output is not None and not as_json:
        say([Text("learn.written", file=output)])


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
    report(result, as_json, limit)
