"""Models to and from the objects of pgmpy and pyAgrum, which are imported only to make one."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.extras import need
from perpend._support.names import listing, show
from perpend.errors import PerpendError, warn
from perpend.graphs import Graph, core_of, flags_of, in_node_order, names_of
from perpend.messages import Text
from perpend.models._bayesian import BayesianNetwork
from perpend.models._markov import MarkovNetwork
from perpend.models._model import Model

Piece = tuple[tuple[str, ...], Floats]


def has_tables(value: object) -> bool:
    return isinstance(value, Model) or _reader(value) is not None


def model_of(value: object) -> Model:
    if isinstance(value, Model):
        return value
    if (read := _reader(value)) is None:
        key = "model.only_graph" if isinstance(value, Graph) else "model.expected"
        raise PerpendError(Text(key, type=type(value).__name__))
    made: Model = read(value)
    return made


def model(source: object) -> BayesianNetwork | MarkovNetwork:
    """A discrete Bayesian or Markov network of pgmpy or pyAgrum, as a model of Perpend.

    Every function that takes a model does this itself; do it once for many questions.
    """
    made = model_of(source)
    assert isinstance(made, BayesianNetwork | MarkovNetwork)
    return made


def _reader(value: object) -> Any:
    """Told by the names of its classes, so that neither library is imported."""
    for kind in type(value).__mro__:
        found = _READERS.get((kind.__module__.partition(".")[0].lower(), kind.__name__))
        if found and (found is not _pgmpy_bayesian or getattr(value, "cpds", None)):
            return found
    return None


def _pgmpy_pieces(source: Any, factors: Iterable[Any]) -> tuple[list[Piece], dict[str, list[str]]]:
    """Each of its factors names the states anew, perhaps in an order of its own."""
    names, states, pieces = names_of(source), dict[str, list[str]](), []
    for factor in factors:
        if not hasattr(factor, "state_names"):
            raise PerpendError(Text("file.unsupported", what=type(factor).__name__))
        values = np.asarray(factor.values, np.float64)
        for axis, node in enumerate(factor.variables):
            own = list(map(str, factor.state_names[node]))
            known = states.setdefault(names[node], own)
            if sorted(known) != sorted(own):
                raise PerpendError(Text("peer.states", name=show(names[node])))
            values = values if known == own else values.take(list(map(own.index, known)), axis)
        pieces.append((tuple(names[node] for node in factor.variables), values))
    if missing := [name for name in names.values() if name not in states]:
        raise PerpendError(Text("declared.no_table", name=show(missing[0])))
    return pieces, states


def _pgmpy_bayesian(source: Any) -> Model:
    tables = {cpd.variable: cpd for cpd in source.cpds}
    for node in source:
        if node not in tables:
            raise PerpendError(Text("declared.no_table", name=show(str(node))))
        if set(tables[node].variables[1:]) != set(source.predecessors(node)):
            raise PerpendError(Text("peer.parents", name=show(str(node))))
    pieces, states = _pgmpy_pieces(source, map(tables.__getitem__, source))
    families = {(names[0], names[1:]): np.moveaxis(values, 0, -1) for names, values in pieces}
    return BayesianNetwork(families, states, latent=list(map(str, source.latents)))


def _pgmpy_markov(source: Any) -> Model:
    pieces, states = _pgmpy_pieces(source, source.factors)
    return MarkovNetwork(pieces, states, latent=list(map(str, getattr(source, "latents", ()))))


def _agrum_piece(tensor: Any) -> Piece:
    """Its first variable changes fastest."""
    return tuple(reversed(tensor.names)), np.array(tensor.toarray(), np.float64)


def _agrum_states(source: Any) -> dict[str, Sequence[str]]:
    variables = map(source.variable, sorted(source.nodes()))
    return {variable.name(): variable.labels() for variable in variables}


def _agrum_bayesian(source: Any) -> Model:
    states = _agrum_states(source)
    pieces = (_agrum_piece(source.cpt(name)) for name in states)
    return BayesianNetwork({(names[-1], names[:-1]): values for names, values in pieces}, states)


def _agrum_markov(source: Any) -> Model:
    pieces = [_agrum_piece(source.factor(nodes)) for nodes in sorted(source.factors(), key=sorted)]
    states = _agrum_states(source)
    alone = [((name,), np.ones(len(own))) for name, own in states.items()]
    return MarkovNetwork(alone + pieces, states)  # The first potentials settle the order of nodes.


_READERS = {
    ("pgmpy", "DiscreteBayesianNetwork"): _pgmpy_bayesian,
    ("pgmpy", "DiscreteMarkovNetwork"): _pgmpy_markov,
    ("pyagrum", "BayesNet"): _agrum_bayesian,
    ("pyagrum", "MarkovRandomField"): _agrum_markov,
}


def _pieces(model: Model) -> list[Piece]:
    """One for each set of nodes, since both libraries would lose a second."""
    factors, merged = model._factors, dict[frozenset[int], tuple[list[int], Floats]]()
    for factor in range(len(factors)):
        scope, table = factors.scope(factor), factors.table(factor)
        order, before = merged.get(frozenset(scope), (scope, np.ones(())))
        merged[frozenset(scope)] = order, before * table.transpose(list(map(scope.index, order)))
    return [(core_of(model.graph).named(scope), table) for scope, table in merged.values()]


def _imported(module: str, model: Model, *held: str) -> Any:
    flags = (names for flag, names in flags_of(model.graph).items() if flag not in held)
    if flagged := in_node_order(model.graph, frozenset().union(*flags)):
        warn(Text("peer.flags", names=listing(flagged, 12)))
    with warnings.catch_warnings(action="ignore"):
        return need(module, None)


def to_pgmpy(model: Model) -> Any:
    """As pgmpy's DiscreteBayesianNetwork or DiscreteMarkovNetwork."""
    model = model_of(model)
    models, tables = (
        _imported("pgmpy.models", model, "latent"),
        need("pgmpy.factors.discrete", None),
    )
    directed = isinstance(model, BayesianNetwork)
    made = (models.DiscreteBayesianNetwork if directed else models.DiscreteMarkovNetwork)()
    for node in model.nodes:
        made.add_node(node)
    made.latents = set(model.graph.latent)
    for names, values in _pieces(model):
        states, (*parents, last) = {name: list(model.states[name]) for name in names}, names
        if directed:
            made.add_edges_from([(parent, last) for parent in parents])
            columns, sizes = values.reshape(-1, values.shape[-1]).T, list(values.shape[:-1])
            made.add_cpds(tables.TabularCPD(last, len(columns), columns, parents, sizes, states))
        else:
            made.add_edges_from([(a, b) for at, a in enumerate(names) for b in names[:at]])
            made.add_factors(tables.DiscreteFactor(list(names), values.shape, values, states))
    return made


def to_pyagrum(model: Model) -> Any:
    """As pyAgrum's BayesNet or MarkovRandomField."""
    model = model_of(model)
    agrum, directed = _imported("pyagrum", model), isinstance(model, BayesianNetwork)
    made = (
        agrum.BayesNet()
        if directed
        else _imported(
            "pyagrum.markov_random_field", model, *flags_of(model.graph)
        ).MarkovRandomField()
    )
    for node, states in model.states.items():
        made.add(agrum.LabelizedVariable(node, node, list(states)))
    for names, values in _pieces(model):
        for parent in reversed(names[:-1]) if directed else ():
            made.addArc(parent, names[-1])
        tensor = made.cpt(names[-1]) if directed else made.addFactor(list(reversed(names)))
        order = [names.index(name) for name in reversed(tensor.names)]
        tensor.fillWith(values.transpose(order).ravel().tolist())
    return made
