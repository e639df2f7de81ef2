"""A Bayesian network as the Markov network on its moral graph."""

from collections.abc import Mapping
from types import MappingProxyType

import numpy as np

from perpend.errors import PerpendError
from perpend.graphs import core_of
from perpend.messages import Listing, Text
from perpend.models._bayesian import BayesianNetwork
from perpend.models._markov import MarkovNetwork
from perpend.models._peers import model_of
from perpend.models._random import tables_on
from perpend.reasoning import moralize


def to_markov(model: BayesianNetwork) -> "MoralNetwork":
    """Multiply each table into a maximal clique of the moral graph. The joint stays, and Z is 1.

    >>> import perpend as pp
    >>> print(pp.to_markov(pp.example_model("melon")))
    The Markov network on the moral graph has the same joint, with Z = 1:
      ψ(i1, i2, i4) = p(i1) p(i2) p(i4 | i1, i2)
      ψ(i1, i3) = p(i3 | i1)
      ψ(i2, i5) = p(i5 | i2)
    """
    if not isinstance(found := model_of(model), BayesianNetwork):
        raise PerpendError(Text("markov.already"))
    model, tables = found, found._factors
    blank = tables_on(moralize(model), model._states)
    potentials = blank._factors
    cuts, entries = potentials.entries
    scopes = [potentials.scope(clique) for clique in range(len(potentials))]
    homes = []
    for node in range(len(tables)):
        family = tables.scope(node)
        rarest = min(family, key=lambda member: cuts[member + 1] - cuts[member])
        around = potentials.owners[entries[cuts[rarest] : cuts[rarest + 1]]].data
        home = next(clique for clique in around if set(family) <= set(scopes[clique]))
        homes.append(home)
        shape = [tables.sizes[member] if member in family else 1 for member in scopes[home]]
        cells = potentials.values[potentials.value_cuts[home] : potentials.value_cuts[home + 1]]
        target = cells.reshape(tables.sizes[scopes[home]])
        target *= tables.table(node).transpose(np.argsort(family)).reshape(shape)
    made = MoralNetwork._of(blank.graph, model._states, potentials)
    made._source, made._homes = model, homes
    return made


class MoralNetwork(MarkovNetwork):
    """The result of `to_markov`, which knows where each table went."""

    _source: BayesianNetwork
    _homes: list[int]

    @property
    def cliques(self) -> Mapping[str, tuple[str, ...]]:
        """For each node, the nodes of the potential that took its table."""
        named, scope = core_of(self._graph).named, self._factors.scope
        pairs = zip(self.nodes, self._homes, strict=True)
        return MappingProxyType({node: named(scope(home)) for node, home in pairs})

    def __str__(self) -> str:
        return "\n".join(self._lines(50))

    def _lines(self, most: int) -> list[str]:
        parts: list[list[int]] = [[] for _ in range(len(self._factors))]
        for node, home in enumerate(self._homes):
            parts[home].append(node)
        rows = (
            f"{self._label(clique)} = {' '.join(map(self._source._label, nodes)) or 1}"
            for clique, nodes in enumerate(parts)
        )
        return [str(Text("markov.title")), *Listing(rows, len(parts), most).rows()]
