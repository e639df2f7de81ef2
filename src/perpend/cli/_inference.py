"""The commands that compute with a model's tables: infer, sample."""

import re
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

import click

from perpend import inference
from perpend._support.files import write_file
from perpend._support.names import show
from perpend.cli._convert import say_written
from perpend.cli._inputs import COUNT, is_file, limit_option, nodes_in, read_source, source_name
from perpend.cli._model_options import evidence_in, evidence_option, model_command
from perpend.cli._output import say, say_json, say_text
from perpend.cli._pictures import draw_option, drawn
from perpend.errors import PerpendError, warn
from perpend.formats import errors_in, format_to_write, suffix_of
from perpend.formats.models.reading import parse_evidence
from perpend.formats.writing import table_lines, with_mark, write
from perpend.graphs import core_of, positions
from perpend.messages import Head, Text
from perpend.models import Model, states_of

_SEPARATORS = {".csv": ",", ".tsv": "\t"}


@model_command
@click.argument("words", nargs=-1, metavar="[NODES]")
@evidence_option
@click.option("--soft", metavar="NODE=W,W", multiple=True)
@click.option("--evidence", "evidence_file", metavar="FILE")
@click.option("--joint", is_flag=True)
@click.option("--conditional", is_flag=True)
@click.option("--method", metavar="|".join(inference.METHODS), default="exact")
@click.option("--sweeps", metavar="N", type=COUNT)
@click.option("--chains", metavar="N", type=COUNT)
@click.option("--damping", metavar="X", type=float)
@click.option("--to", metavar="MAR|PR")
@click.option("--output", "-o", metavar="FILE")
@limit_option
@draw_option
def infer(
    model: Model,
    as_json: bool,
    seed: int,
    words: Sequence[str],
    given: Sequence[str],
    soft: Sequence[str],
    evidence_file: str | None,
    joint: bool,
    conditional: bool,
    method: str,
    sweeps: int | None,
    chains: int | None,
    damping: float | None,
    to: str | None,
    output: str | None,
    limit: int,
) -> None:
    if any("=" in word and word not in model.states for word in words):
        raise click.UsageError(str(Text("usage.given_meant")))
    core, evidence = core_of(model.graph), _evidence(model, given, soft, evidence_file)
    as_task = to is not None or output is not None
    if as_task and (words or joint or conditional):
        raise click.UsageError(str(Text("usage.task")))
    inputs = evidence_file, click.get_current_context().params["source"]
    if output and any(
        name and is_file(name) and is_file(output) and Path(name).samefile(output)
        for name in inputs
    ):
        raise click.UsageError(str(Text("usage.overwrite", name=output)))
    if as_task:
        with errors_in(output if to is None else "--to"):
            format_to_write(suffix_of(Path(output or "")), to, "answer")
    names = core.named(positions(core, nodes_in(model.graph, words)))
    if joint and not names:
        raise click.UsageError(str(Text("usage.joint")))
    tuned = joint or method != "exact" or (sweeps, chains, damping) != (None, None, None)
    if conditional and (tuned or len(names) != 1):
        raise click.UsageError(str(Text("usage.conditional")))
    if conditional:
        chances = inference.full_conditional(model, names[0], evidence)
        drawn(lambda: chances)
        if as_json:
            say_json({"conditional": chances.to_dict()})
        else:
            say([Text("conditional.title", node=show(names[0])), *chances._lines(limit or None)])
        return

    result = inference.infer(
        model, evidence, method, seed, nodes=names, sweeps=sweeps, chains=chains, damping=damping
    )
    together = result.joint(names) if joint else None
    drawn(lambda: together or result, nodes=None if joint else names or None)
    if output is not None:
        write(result, output, format=to)
    elif as_task:
        say_written(result, to, as_json)
        return
    if as_json:
        say_json(
            result.to_dict(names or None) | ({"joint": together.to_dict()} if together else {})
        )
    elif output is not None:
        say([Text("learn.written", file=output), *result._footer()])
    elif together:
        say([result._title(), *together._lines(limit or None), *result._footer()])
    else:
        say(result._lines(names or result._unobserved(), limit or None))


def _evidence(
    model: Model, hard: Sequence[str], soft: Sequence[str], file: str | None
) -> dict[str, object]:
    given = evidence_in(model, hard, soft)
    if file is None:
        source = click.get_current_context().params["source"]
        stem = re.sub(r"(?i)\.uai(\.gz)?\Z", "", source)
        beside = filter(is_file, (f"{source}.evid", f"{stem}.evid") if stem != source else ())
        for name in islice(beside, 0 if given else 1):
            warn(Text("uai.unused", file=name))
        return given
    with errors_in(source_name(file)):
        text = read_source(file, click.get_current_context().params["encoding"])
        for name, state in parse_evidence(text, model).items():
            if given.setdefault(name, state) != state:
                raise PerpendError(Text("usage.given_twice", name=show(name)))
    return given


@model_command
@click.option("--rows", "-n", metavar="N", type=COUNT, default=10)
@evidence_option
@click.option("--output", "-o", metavar="FILE")
def sample(
    model: Model, as_json: bool, seed: int, rows: int, given: Sequence[str], output: str | None
) -> None:
    drawn = inference.Rows(model, rows, seed, evidence_in(model, given))
    names, states = (
        core_of(model.graph).named(drawn.columns),
        [states_of(model)[v] for v in drawn.columns],
    )
    for note in drawn.evidence.notes():
        warn(note)
    if output is not None:
        file = Path(output)
        with errors_in(file):
            if suffix_of(file) not in _SEPARATORS:
                raise PerpendError(Text("write.suffix", choices=", ".join(_SEPARATORS)))
            lines = table_lines(names, states, drawn.pages(), _SEPARATORS[suffix_of(file)])
            write_file(file, with_mark(lines, chain(names, *states)))
    if as_json:
        listed = (
            [own[state] for own, state in zip(states, row, strict=True)]
            for page in drawn.pages()
            for row in page.tolist()
        )
        say_json({"columns": names, "rows": None if output else Head(listed, 0)})
    elif output is None:
        say_text(table_lines(names, states, drawn.pages(), ","))
    else:
        say([Text("sample.written", rows=rows, columns=len(names), file=output)])
