"""Possible states under the evidence, spread widely. Chains start from them."""

import numpy as np

from perpend._support.arrays import Ints, Longs
from perpend.errors import PerpendError
from perpend.graphs import core_of
from perpend.inference._draws import Conditionals
from perpend.inference._evidence import Evidence
from perpend.inference.approximate._gibbs_updates import Sampler
from perpend.inference.exact._cliques import TooLarge, cliques_for
from perpend.inference.exact._junction_tree import Tree
from perpend.inference.exact._marginals import possible
from perpend.messages import Text
from perpend.models import BayesianNetwork, Factors, factors_of

_MOST_CELLS, _MOST_LIKELY_CELLS = 1 << 25, 1 << 20
_MOST_SWEEPS = 3_000


def possible_states(
    evidence: Evidence, count: int, rng: np.random.Generator, likely: bool = False
) -> Longs:
    """A row for each of `count` states, with observed variables at 0, as `absorbed` has them.

    Only the zeros of the tables count, unless `likely` states are wanted and a small tree gives
    them. In a Bayesian network the ancestors of the evidence are settled first, and the other nodes
    can then always follow their parents.
    """
    model, factors = evidence.model, evidence.absorbed([])
    states = np.zeros((count, len(factors.sizes)), np.int32)
    if not (likely and _drawn(factors, _MOST_LIKELY_CELLS, evidence, states, rng)):
        support = _support(factors.take(factors.each(np.minimum, factors.values) == 0))
        if not _drawn(support, _MOST_CELLS, evidence, states, rng):
            _search(support, states, rng)
        elif likely and not len(support):  # Where neighbours agree, these are the likely ones.
            states[:] = np.arange(count)[:, None] % factors.sizes
    observed = evidence.states()
    if isinstance(model, BayesianNetwork):
        order, tables = core_of(model.graph).order, factors_of(model)
        states[:, observed >= 0] = observed[observed >= 0]
        rest = order[~evidence.relevant([])[order]]
        Conditionals.of_families(tables if likely else _support(tables), rest).draw(states, rng)
    return np.where(observed < 0, states, 0).astype(np.int64)


def _support(factors: Factors) -> Factors:
    return factors.holding((factors.values > 0).astype(np.float64))


def _drawn(
    factors: Factors, most: int, evidence: Evidence, states: Ints, rng: np.random.Generator
) -> bool:
    try:
        tree = Tree(factors, cliques_for(factors, [], most))
    except TooLarge:
        return False
    possible(tree, evidence).conditionals().draw(states, rng)
    return True


def _search(support: Factors, states: Ints, rng: np.random.Generator) -> None:
    """Sample with each zero made a small weight, until no zero is met."""
    sampler = Sampler(support.holding(np.where(support.values > 0, 1.0, 1e-3)))
    sums = np.zeros(sampler.blocks.choice_cuts[-1])
    for row in states:
        state = rng.integers(support.sizes)
        for _ in range(_MOST_SWEEPS):
            sampler.run(state, 1, rng, sums)
            if support.at(state).values.all():
                break
        else:
            raise PerpendError(Text("start.not_found"))
        row[:] = state
