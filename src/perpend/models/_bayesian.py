"""Bayesian networks: a table for each node, with a row for each state of its parents."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from perpend._support.arguments import Nodes
from perpend._support.arrays import Flags, Floats, ints
from perpend._support.names import listing, show
from perpend.errors import PerpendError, warn
from perpend.graphs import Graph, Marks, core_of, graph, rewired
from perpend.graphs.arrays import ARROW, Edges
from perpend.messages import Text
from perpend.models._by_hand import read_families, row_label
from perpend.models._factors import Factors, cuts_of
from perpend.models._model import Model
from perpend.models._states import StateNames, States

_ROUNDING = 0.002
_TOLERANCE = 0.0101
"""A row whose sum misses 1 by less is rescaled; past `_ROUNDING`, with a warning."""


class BayesianNetwork(Model):
    """A DAG with a conditional table for each node.

    Each key is a node, then its parents after a bar; or the pair `(node, parents)`. Its table has
    an axis for each parent in that order and a last one for the node, or a row for each state of
    the parents, the last parent changing fastest. It may also map the parents' states to rows, and
    a row may map states to probabilities. States are "0", "1", ... unless they are named there or
    in `states`. For a node with the states "0" and "1", P(1) alone does as a row.

    >>> import perpend as pp
    >>> model = pp.BayesianNetwork(
    ...     {"quake": 0.1, "truck": 0.1, "shake | quake, truck": [0.01, 0.9, 0.9, 0.99]}
    ... )
    >>> round(pp.infer(model, {"shake": 1})["truck"][1], 3)
    0.505
    """

    def __init__(
        self,
        tables: Mapping[Any, Any],
        states: StateNames | None = None,
        *,
        latent: Nodes = (),
        selected: Nodes = (),
    ) -> None:
        made = network_of(*read_families(tables, states))
        flagged = (
            graph(made, latent=latent, selected=selected) if latent or selected else made.graph
        )
        self._hold(flagged, made._states, made._factors)

    def parents(self, node: str) -> tuple[str, ...]:
        """In the order of the axes of its table."""
        core = core_of(self._graph)
        return core.named(self._factors.scope(core.position(node))[:-1])

    def table(self, node: str) -> Floats:
        """A read-only array with an axis for each parent, then one for the node."""
        return self._factors.table(core_of(self._graph).position(node))

    def _ancestral(self, kept: Flags) -> "BayesianNetwork":
        """The network of some nodes that hold all their parents."""
        factors = self._factors.take(kept)
        factors = replace(
            factors, sizes=factors.sizes[kept], scopes=(kept.cumsum() - 1)[factors.scopes]
        )
        states = list(compress(self._states, kept))
        return self._of(rewired(self._graph, core_of(self._graph).written, kept), states, factors)

    def _label(self, factor: int) -> str:
        *parents, node = map(show, core_of(self._graph).named(self._factors.scope(factor)))
        return f"p({node} | {', '.join(parents)})" if parents else f"p({node})"


class RowFault(PerpendError):
    """Row `args[1]` of the table of node number `args[0]` is at fault, as `args[2]` says."""

    def __str__(self) -> str:
        return str(self.args[2])


def network_of(
    index: dict[str, int], states: Sequence[States], factors: Factors, marks: Marks | None = None
) -> BayesianNetwork:
    """Check the rows and the graph. Factor i is node i's, and has the node last in its scope."""
    is_parent = np.ones(len(factors.scopes), np.bool_)
    is_parent[factors.scope_cuts[1:] - 1] = False
    parents, children = ints(factors.scopes[is_parent]), ints(factors.owners[is_parent])
    dag = Graph(
        index, Edges(parents, np.full(len(parents), ARROW, np.uint8), children), marks or Marks()
    )
    return BayesianNetwork._of(dag, states, _normalised(dag.nodes, states, factors))


def _normalised(names: Sequence[str], states: Sequence[States], factors: Factors) -> Factors:
    rows = np.diff(factors.value_cuts) // factors.sizes
    widths = np.repeat(factors.sizes, rows)
    cuts, row_cuts, values = cuts_of(widths), cuts_of(rows), factors.values
    with np.errstate(all="ignore"):
        sums = np.add.reduceat(values, cuts[:-1])
        miss = np.abs(sums - 1)
    sound = (miss <= _TOLERANCE) & (np.minimum.reduceat(values, cuts[:-1]) >= 0)
    if not sound.all():
        place = int(sound.argmin())
        node = int(np.searchsorted(row_cuts, place, side="right")) - 1
        row = place - int(row_cuts[node])
        label = row_label(names, states, factors.scope(node), row)
        raise RowFault(node, row, _fault(label, values[cuts[place] : cuts[place + 1]]))
    if (rough := np.flatnonzero(miss > _ROUNDING)).size:
        nodes = np.unique(np.searchsorted(row_cuts, rough, side="right") - 1).tolist()
        warn(Text("row.rescaled", names=listing([names[node] for node in nodes], 12)))
    return factors.holding(values / np.repeat(np.where(miss > 1e-12, sums, 1), widths))


def _fault(label: str, row: Floats) -> Text:
    if not np.isfinite(row).all():
        return Text("row.not_finite", row=label, value=str(row[~np.isfinite(row)][0]))
    if row.min() < 0:
        return Text("row.negative", row=label, value=row.min())
    return Text("row.sum", row=label, total=sum(row.tolist()))
