"""`learn`: from a table and what is known beforehand to a DAG."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from perpend._arguments import generator, positive_number, whole_number
from perpend.data import Column, Table, reason_of, table_of
from perpend.errors import PerpendError
from perpend.graphs import Graph, Marks, chain, edges_in, graph, show
from perpend.graphs.arrays import ARROW, Bytes, Edges
from perpend.learning._families import FORBIDDEN, REQUIRED
from perpend.learning._gaps import Filled, Pair, Parents
from perpend.learning._learned import LearnedGraph
from perpend.learning._search import Effort, patience_for, search
from perpend.learning.scores import (
    MOST_PARENTS,
    Columns,
    Counts,
    Gaussian,
    Mixed,
    Scorer,
    gains_given,
)
from perpend.messages import Text

MAX_COLUMNS = 5_000
LEAST_ROWS = 10

_KICKS, _AGAIN, _LEAST_AGAIN = 150, 40, 12
_PROBED = 12
"""Columns up to which the search tries pairs of parents, at an effort of 1."""


def learn(
    table: Any,
    seed: int = 0,
    *,
    required: Any = (),
    forbidden: Any = (),
    max_parents: int | None = None,
    penalty: float = 1,
    effort: float = 1,
) -> LearnedGraph:
    """Search for the DAG over the table's columns that has the highest BIC.

    `required` and `forbidden` take arrow text or `(parent, child)` pairs; `a -- b` forbids both
    directions. `penalty` weighs the price of a parameter, so that more gives fewer edges. The time
    grows about in step with `effort`.

    >>> import perpend as pp
    >>> pp.learn(pp.sample(pp.example_model("collider"), 2000)).graph == pp.example("collider")
    True
    """
    rng, penalty = generator(seed), positive_number("penalty", penalty, 1e6)
    effort = positive_number("effort", effort, 1e6)
    most = MOST_PARENTS if max_parents is None else whole_number("max_parents", max_parents, 0)
    whole = table_of(table)
    used = whole._take(np.logical_or.reduce([column.present() for column in _columns(whole)]))
    columns = _columns(used)
    if len(used) < LEAST_ROWS:
        raise PerpendError(Text("learn.rows", rows=len(used), least=LEAST_ROWS))
    filled = Filled(columns, rng)
    scorer = _scorer(filled.columns, penalty * math.log(len(used)) / 2)
    rules, most = _rules(used, required, forbidden), min(most, MOST_PARENTS, len(columns) - 1)
    _check_required(rules, scorer, columns, most)
    probes = len(columns) ** 2 <= _PROBED**2 * effort
    kicks, again = round(_KICKS * effort), max(round(_AGAIN * effort), _LEAST_AGAIN)
    plan = Effort(kicks, again, patience_for(len(used)), probes)

    def find(struck: list[Pair]) -> Parents:
        barred = rules.copy()
        for a, b in struck:
            barred[a, b] = barred[b, a] = FORBIDDEN
        return dict(enumerate(search(scorer, barred, most, 0.0, plan, rng)))

    kept = {(a, b) for b, a in np.argwhere(rules == REQUIRED).tolist()}
    parents = filled.without_inventions(find, list, kept)
    pairs = [(parent, child) for child, own in parents.items() for parent in own]
    index = {name: place for place, name in enumerate(used.columns)}
    dag = Graph(index, Edges.of_pairs(sorted(pairs), ARROW), Marks())
    settled = [(a, b) for a, b in pairs if (a, b) in kept or rules[a, b] == FORBIDDEN]
    return LearnedGraph(dag, settled, used, len(whole))


def _columns(table: Table) -> list[Column]:
    columns = table._usable()
    if len(columns) < 2:
        raise PerpendError(Text("learn.columns", account=table._left_out()))
    if len(columns) > MAX_COLUMNS:
        raise PerpendError(Text("learn.wide", limit=MAX_COLUMNS))
    return columns


def _scorer(columns: Sequence[Column], cost: float) -> Scorer:
    if all(column.states for column in columns):
        return Counts.of(columns, None, cost)
    if any(column.states for column in columns):
        return Mixed.of(Columns.of(columns), np.ones(len(columns[0].values)), cost)
    return Gaussian.of(columns, cost)


def _rules(table: Table, required: Any, forbidden: Any) -> Bytes:
    index = {name: place for place, name in enumerate(table.columns)}
    rules = np.zeros((len(index), len(index)), np.uint8)
    for rule, source in ((FORBIDDEN, forbidden), (REQUIRED, required)):
        for a, mark, b in edges_in(source or ()):
            edge, ends = chain([a, b], [mark]), [table._column(a), table._column(b)]
            if mark == "<->" or (mark == "--" and rule == REQUIRED) or a == b:
                raise PerpendError(Text("learn.mark", edge=edge))
            unused = [column for column in ends if not column.usable]
            if unused and rule == REQUIRED:
                name, reason = show(unused[0].name), reason_of(unused[0])
                raise PerpendError(Text("column.needed", column=name, reason=reason))
            for parent, child in [] if unused else [(a, b)] + [(b, a)] * (mark == "--"):
                if rules[index[child], index[parent]] not in (0, rule):
                    raise PerpendError(Text("learn.both", edge=edge))
                rules[index[child], index[parent]] = rule
    return rules


def _check_required(rules: Bytes, scorer: Scorer, columns: Sequence[Column], most: int) -> None:
    children, parents = np.nonzero(rules == REQUIRED)
    names = [column.name for column in columns]
    if not len(children):
        return
    try:
        graph(
            (names[a], names[b]) for a, b in zip(parents.tolist(), children.tolist(), strict=True)
        )
    except PerpendError as error:
        raise PerpendError(Text("learn.required", cause=error)) from None
    for child in np.unique(children).tolist():
        own = parents[children == child].tolist()
        if len(own) > most:
            raise PerpendError(Text("learn.parents", column=show(names[child]), limit=most))
        if (
            np.logical_and.reduce([columns[v].present() for v in (child, *own)]).sum()
            < len(own) + 2
        ):
            raise PerpendError(Text("fit.few", column=show(names[child])))
        if gains_given(scorer, child, own[1:], np.ones(len(names), np.bool_))[own[0]] == -np.inf:
            raise PerpendError(Text("learn.family", column=show(names[child])))
