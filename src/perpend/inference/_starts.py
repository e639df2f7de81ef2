"""Possible states under the evidence, spread widely. Chains start from them."""

import numpy as np

from perpend.errors import PerpendError
from perpend.graphs.arrays import Ints, Longs
from perpend.inference._cliques import TooLarge, cliques_for
from perpend.inference._draws import Conditionals
from perpend.inference._evidence import Evidence
from perpend.inference._exact import possible
from perpend.inference._sampler import Sampler
from perpend.inference._tree import Tree
from perpend.messages import Text
from perpend.models import BayesianNetwork, Factors

_MOST_CELLS = 1 << 25
_MOST_SWEEPS = 3_000


def possible_states(evidence: Evidence, count: int, rng: np.random.Generator) -> Longs:
    """A row for each of `count` states, with observed variables at 0, as `absorbed` has them.

    Only the zeros of the tables matter here. In a Bayesian network the ancestors of the evidence
    are settled first, and the other nodes can then always follow their parents.
    """
    model, factors = evidence.model, evidence.absorbed([])
    with_zeros = factors.take(factors.each(np.minimum, factors.values) == 0)
    support = with_zeros.holding((with_zeros.values > 0).astype(np.float64))
    states = np.zeros((count, len(factors.sizes)), np.int32)
    try:
        tree = Tree(support, cliques_for(support, [], _MOST_CELLS))
        possible(tree, evidence).conditionals().draw(states, rng)
    except TooLarge:
        _search(support, states, rng)
    observed = evidence.states()
    if isinstance(model, BayesianNetwork):
        order, tables = model.graph._core.order, model._factors
        states[:, observed >= 0] = observed[observed >= 0]
        flat = tables.holding((tables.values > 0).astype(np.float64))
        Conditionals.of_families(flat, order[~evidence.relevant([])[order]]).draw(states, rng)
    return np.where(observed < 0, states, 0).astype(np.int64)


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
