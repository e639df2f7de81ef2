"""`info`: a graph or a model at a glance, and how it factorises."""

import click

from perpend._support.names import listing, show
from perpend.cli._inputs import limit_option, source_command
from perpend.cli._model_options import load_either
from perpend.cli._output import say, say_json
from perpend.cli._pictures import draw_option, drawn
from perpend.errors import PerpendError
from perpend.graphs import Graph, Summary, core_of, graph_of
from perpend.graphs.arrays import work_of
from perpend.messages import Listing, Text
from perpend.models import Factorization, Model, factorize, random_model, to_markov

_MOST_WORK = 20_000
"""A larger graph is factorised only when that is asked for."""


@source_command
@click.option("--latex", is_flag=True)
@click.option("--tables", is_flag=True)
@click.option("--markov", is_flag=True)
@limit_option
@draw_option
def info(as_json: bool, latex: bool, tables: bool, markov: bool, limit: int) -> None:
    value = load_either(lenient=not tables)
    model = value if isinstance(value, Model) else None
    if tables and model is None:
        raise PerpendError(Text("cli.no_audit"))
    summary, product = Summary(graph_of(value)), _factorised(value, latex)
    converted = to_markov(model or random_model(value)) if markov else None  # type: ignore[arg-type]
    drawn(lambda: converted or value)
    if as_json:
        values = summary.to_dict() | {
            "states": model and dict(model.states),
            "factorization": product and product.to_dict(),
        }
        if model and tables:
            values["tables"] = model._listed()
        say_json(values | ({"cliques": dict(converted.cliques)} if converted else {}))
        return

    most = limit or work_of(core_of(graph_of(value)).csr)
    lines: list[object] = [summary]
    if model and not tables:
        rows = (f"{show(node)}: {listing(states, 12)}" for node, states in model.states.items())
        lines += ["", Text("info.states"), *Listing(rows, len(model.nodes), most).rows()]
    if product:
        lines += ["", product, *[Text("factorize.binary")] * (model is None)]
        lines += ["", product.latex] if latex else []
    if model and tables:
        lines += ["", *model._table_blocks(most, None if limit == 0 else most)]
    say(lines + (["", *converted._lines(most)] if converted else []))


def _factorised(value: Model | Graph, asked: bool) -> Factorization | None:
    core = core_of(graph_of(value))
    if asked or not (core.refusal or core.has_confounding or work_of(core.csr) > _MOST_WORK):
        return factorize(value)
    return None
