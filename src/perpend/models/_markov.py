"""Markov networks: a product of tables that need not be probabilities, divided by its sum Z."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any

import numpy as np

from perpend._support.arguments import Nodes
from perpend._support.arrays import Floats
from perpend._support.names import show
from perpend.errors import PerpendError
from perpend.graphs import Graph, Marks, core_of, graph
from perpend.graphs.arrays import UNDIRECTED, Edges
from perpend.messages import Text
from perpend.models._by_hand import declared_states, names_in
from perpend.models._factors import Factors, check_cells
from perpend.models._model import Model, numbers_in
from perpend.models._states import StateNames, numbered


class MarkovNetwork(Model):
    """Potentials, on the undirected graph that joins the nodes of each.

    `potentials` maps nodes, as "a, b" or as a tuple, to an array of weights with an axis for each;
    it may also be a list of such pairs. States are "0", "1", ... unless `states` names them. A
    joint table is a Markov network with one potential.

    >>> import perpend as pp
    >>> agree = [[3, 1], [1, 3]]
    >>> model = pp.MarkovNetwork({"a, b": agree, "b, c": agree})
    >>> round(pp.infer(model, {"a": 1})["c"][1], 3)
    0.625
    """

    def __init__(
        self,
        potentials: Mapping[Any, Any] | Iterable[tuple[Any, Any]],
        states: StateNames | None = None,
        *,
        latent: Nodes = (),
        selected: Nodes = (),
    ) -> None:
        keys, arrays = _pairs(potentials)
        index: dict[str, int] = {}
        scopes = [[index.setdefault(name, len(index)) for name in key] for key in keys]
        known = declared_states(states, index)
        for key, array in zip(keys, arrays, strict=True):
            for name, size in zip(key, array.shape, strict=False):
                known.setdefault(name, numbered(size))
            wanted = tuple(len(known.get(name, "01")) for name in key)
            if array.shape != wanted:
                shapes = {"found": str(array.shape), "wanted": str(wanted)}
                raise PerpendError(Text("table.shape", table=_label(key), **shapes))
        check_cells(sum(array.size for array in arrays), Text("what.tables"))
        named = [known[name] for name in index]
        factors = Factors.of([len(each) for each in named], scopes, arrays)
        _check_weights(keys, factors)

        pairs = [pair for scope in scopes for pair in combinations(scope, 2)]
        made = Graph(index, Edges.of_pairs(pairs, UNDIRECTED), Marks())
        made = graph(made, latent=latent, selected=selected) if latent or selected else made
        self._hold(made, named, factors)

    @property
    def potentials(self) -> tuple[tuple[tuple[str, ...], Floats], ...]:
        """Each as its nodes and a read-only array."""
        factors, named = self._factors, core_of(self._graph).named
        return tuple((named(factors.scope(f)), factors.table(f)) for f in range(len(factors)))

    def _label(self, factor: int) -> str:
        return _label(core_of(self._graph).named(self._factors.scope(factor)))


def _label(names: Iterable[str]) -> str:
    return f"ψ({', '.join(map(show, names))})"


def _pairs(potentials: Any) -> tuple[list[list[str]], list[Floats]]:
    items = potentials.items() if isinstance(potentials, Mapping) else potentials
    keys, arrays = [], []
    for item in items if isinstance(items, Iterable) else ():
        if not (isinstance(item, tuple | list) and len(item) == 2 and (key := names_in(item[0]))):
            raise PerpendError(Text("potential.mapping"))
        keys.append(key)
        arrays.append(numbers_in(item[1], _Later(key)))
    if not keys:
        raise PerpendError(Text("potential.mapping"))
    return keys, arrays


class _Later(list[str]):
    """A label that is spelt only if it is needed."""

    def __str__(self) -> str:
        return _label(self)


def _check_weights(keys: list[list[str]], factors: Factors) -> None:
    values = factors.values
    sound = factors.each(np.logical_and, (values >= 0) & (values < np.inf))
    sound &= factors.each(np.logical_or, values > 0)
    if not sound.all():
        raise PerpendError(Text("potential.weights", table=_label(keys[sound.argmin()])))
