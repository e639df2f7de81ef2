"""What is given, checked against a model."""

import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np

from perpend._support.arrays import Flags, Floats, Longs
from perpend._support.names import show
from perpend.errors import PerpendError
from perpend.graphs import core_of, lineage
from perpend.graphs.arrays import PARENTS
from perpend.messages import Listing, Text
from perpend.models import (
    BayesianNetwork,
    Factors,
    Model,
    by_state,
    factors_of,
    numbers_in,
    spans,
    state_index,
    states_of,
    with_labels,
)

Given = Mapping[str, Any]
"""For some nodes a state; or a likelihood, as a list or by state."""


class Evidence:
    """A selected node that is not given is taken to be in its last state."""

    def __init__(self, model: Model, given: object) -> None:
        if not (
            hasattr(given, "items") or given is None or (isinstance(given, tuple) and not given)
        ):
            raise PerpendError(Text("evidence.mapping", type=type(given).__name__))
        self.model = model
        core, states = core_of(model.graph), states_of(model)
        self.hard: dict[int, int] = {}
        self.soft: dict[int, Floats] = {}
        for name, value in given.items() if hasattr(given, "items") else ():
            node, value = core.position(name), with_labels(value)
            if isinstance(value, str) or not hasattr(value, "__len__"):
                self.hard[node] = state_index(name, states[node], value)
            else:
                self.soft[node] = _likelihood(name, states[node], value)
        self.by_selection = sorted(core.selected_set.difference(self.hard, self.soft))
        self.hard.update((node, len(states[node]) - 1) for node in self.by_selection)

    def __bool__(self) -> bool:
        return bool(self.hard or self.soft)

    def states(self) -> Longs:
        """Each variable's observed state, or -1."""
        states = np.full(len(self.model.nodes), -1, np.int64)
        states[list(self.hard)] = list(self.hard.values())
        return states

    def weights(self) -> tuple[float, Floats, Longs, Floats]:
        """The log of a scale that was taken out, and the arguments of `Tree.marginals`."""
        sizes, cuts = factors_of(self.model).sizes, factors_of(self.model).state_cuts
        weighted = np.array([*self.hard, *self.soft], np.int64)
        weights, floors, log_scale = np.zeros(cuts[-1]), np.zeros(len(weighted)), 0.0
        hard = weighted[: len(self.hard)]
        weights[cuts[hard] + np.array(list(self.hard.values()), np.int64)] = 1
        for place, (node, likelihood) in enumerate(self.soft.items(), len(hard)):
            top, least = max(likelihood.tolist()), min(filter(None, likelihood.tolist()))
            floors[place] = math.log(least) - math.log(top)
            top = top if least / top > 1e-300 else 1  # So low a floor leads to logarithms anyway.
            weights[cuts[node] : cuts[node + 1]] = likelihood / top
            log_scale += math.log(top)
        telling = sizes[weighted] > 1
        return log_scale, weights, weighted[telling], floors[telling]

    def absorbed(self, asked: list[int] | None = None) -> Factors:
        """The model's factors at the evidence. Given nodes that are `asked` stay variables, and
        then only the tables that bear on those are kept."""
        factors, states = factors_of(self.model), self.states()
        sizes, likelihoods = factors.sizes, dict(self.soft)
        if asked is not None:
            kept = self.relevant(asked)
            factors = factors if kept.all() else factors.take(kept)
            for node in set(asked) & self.hard.keys():
                likelihoods[node], states[node] = np.eye(1, sizes[node], states[node])[0], -1
            states[~kept] = 0
        if likelihoods:
            factors = factors.times(
                Factors.of(sizes, [[v] for v in likelihoods], likelihoods.values())
            )
        return factors.at(states) if (states >= 0).any() else factors

    def relevant(self, asked: list[int]) -> Flags:
        """In a Bayesian network, the tables of all other nodes sum to 1."""
        if not isinstance(self.model, BayesianNetwork):
            return np.ones(len(self.model.nodes), np.bool_)
        return (
            lineage(core_of(self.model.graph).csr, [*asked, *self.hard, *self.soft], PARENTS) >= 0
        )

    def widened(self, values: Floats, observed: float = 1) -> Floats:
        """An array over the states of the `absorbed` factors, as one over the model's."""
        factors, states = factors_of(self.model), self.states()
        starts = factors.state_cuts[:-1] + np.maximum(states, 0)
        wide = np.zeros(factors.state_cuts[-1])
        wide[spans(starts, np.where(states < 0, factors.sizes, 1))] = values
        wide[starts[states >= 0]] = observed
        return wide

    def listing(self, most: int = 12) -> Listing:
        model, hard = self.model, map(self._spelt, self.hard)
        soft = (Text("evidence.soft", node=show(model.nodes[node])) for node in self.soft)
        return Listing(chain(hard, soft), len(self.hard) + len(self.soft), most)

    def to_dict(self) -> dict[str, Any]:
        model = self.model
        hard = {
            model.nodes[node]: states_of(model)[node][state] for node, state in self.hard.items()
        }
        return hard | {model.nodes[node]: weights.tolist() for node, weights in self.soft.items()}

    def notes(self) -> list[Text]:
        taken = Listing(map(self._spelt, self.by_selection), len(self.by_selection))
        return [Text("evidence.selected", given=taken)] * bool(self.by_selection)

    def _spelt(self, node: int) -> str:
        return (
            f"{show(self.model.nodes[node])}={show(states_of(self.model)[node][self.hard[node]])}"
        )

    def impossible(self) -> PerpendError:
        return PerpendError(
            Text("evidence.impossible", given=self.listing()) if self else Text("model.impossible")
        )


def _likelihood(node: str, states: tuple[str, ...], value: object) -> Floats:
    listed = by_state(node, states, value) if isinstance(value, Mapping) else value
    weights = numbers_in(listed, show(node)).copy()
    if weights.shape != (len(states),) or not (weights.min() >= 0 and 0 < weights.max() < np.inf):
        raise PerpendError(Text("evidence.likelihood", node=show(node), count=len(states)))
    return weights
