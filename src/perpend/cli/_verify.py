"""`verify`: a verdict beside its numbers, or a model against the graph that was meant."""

from collections.abc import Sequence

import click

from perpend import inference
from perpend.cli._inputs import (
    given_option,
    limit_option,
    question_in,
    second_graph,
    source_command,
)
from perpend.cli._model_options import load_either, seed_option
from perpend.cli._output import say, say_json
from perpend.cli._pictures import draw_option, drawn
from perpend.errors import PerpendError, warn
from perpend.formats.writing import write
from perpend.graphs import Graph, graph_of
from perpend.messages import Text
from perpend.models import Model, factors_of


@source_command
@click.argument("words", nargs=-1, metavar="[QUESTION]")
@given_option
@click.option("--output", "-o", metavar="FILE")
@click.option("--tables", is_flag=True)
@click.option("--against", metavar="GRAPH")
@click.option("--tolerance", metavar="X", type=float)
@seed_option
@limit_option
@draw_option
def verify(
    as_json: bool,
    words: Sequence[str],
    given: Sequence[str],
    output: str | None,
    tables: bool,
    against: str | None,
    tolerance: float | None,
    seed: int,
    limit: int,
) -> None:
    if (against is None and tolerance is not None) or (
        against is not None and (words or given or output or tables)
    ):
        raise click.UsageError(str(Text("usage.against")))
    value = load_either(lenient=against is None)
    if against is not None:
        if isinstance(value, Graph):
            raise PerpendError(Text("cli.no_audit"))
        options = {} if tolerance is None else {"tolerance": tolerance}
        audit = inference.audit(value, second_graph(against), **options)
        drawn(lambda: value)
        if as_json:
            say_json(audit.to_dict())
        else:
            say(audit._lines(limit or len(audit)))
        return

    if any("=" in word and word not in value.nodes for word in given):
        raise click.UsageError(str(Text("usage.no_states")))
    x, y, z, _ = question_in(graph_of(value), words, given)
    result, own = inference.verify(value, x, y, z, seed), _own_gap(value, x, y, z)
    drawn(lambda: result)
    if output is not None:
        write(result.model, output)
    if as_json:
        say_json(
            result.to_dict()
            | {"model_gap": own}
            | ({"tables": result.model._listed()} if tables else {})
        )
    else:
        lines = result._lines([] if own is None else [Text("verify.own", gap=own)])
        which = Text("verify.the_random" if result.separated else "verify.the_counterexample")
        lines += [Text("verify.written", which=which, file=output)] * (output is not None)
        most = limit or len(factors_of(result.model)) if tables else 0
        say(lines + (["", *result.model._table_blocks(most, limit or None)] if tables else []))


def _own_gap(value: Model | Graph, *sides: Sequence[str]) -> float | None:
    try:
        return inference.gap(value, *sides) if isinstance(value, Model) else None
    except inference.TooLarge as error:
        warn(Text("verify.no_own", cause=error))
        return None
