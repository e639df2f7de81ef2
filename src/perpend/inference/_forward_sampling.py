"""Forward (ancestral) sampling, from a network's CPTs or a junction tree's clique potentials."""

from typing import NamedTuple

import numpy as np

from perpend._jit import Kernel
from perpend._support.arrays import Floats, Ints, Longs
from perpend.models import FactorArrays, Factors


class Conditionals(NamedTuple):
    """A chain of conditional distributions, whose rows need not sum to 1.

    Factor f is the distribution of the variables `scopes[starts[f] : stops[f]]`, given the other
    variables of its scope.
    """

    factors: FactorArrays
    order: Longs
    """The factors to draw from, each after those that draw its conditions."""
    starts: Longs
    stops: Longs

    @classmethod
    def of_cpts(cls, cpts: Factors, order: object) -> "Conditionals":
        """The CPTs of the nodes in `order`, which has parents first."""
        stops = cpts.scope_cuts[1:]
        return cls(cpts.for_kernel(), np.asarray(order, np.int64), stops - 1, stops)

    def draw(self, states: Ints, rng: np.random.Generator) -> None:
        """Fill in these variables in each row of `states`."""
        uniforms = rng.random((len(states), len(self.order)))
        _draw.for_work(4 * uniforms.size)(self, uniforms, states)


@Kernel
def _draw(conditionals: Conditionals, uniforms: Floats, states: Ints) -> None:
    sizes, scope_cuts, scopes, strides, value_cuts, values = conditionals.factors
    order, starts, stops = conditionals.order, conditionals.starts, conditionals.stops
    for row in range(len(states)):
        for step in range(len(order)):
            factor = order[step]
            # The conditions choose a slice, in which the joint states to draw are `stride` apart.
            base, choices, stride = value_cuts[factor], 1, strides[stops[factor] - 1]
            for entry in range(scope_cuts[factor], scope_cuts[factor + 1]):
                if starts[factor] <= entry < stops[factor]:
                    choices *= sizes[scopes[entry]]
                else:
                    base += states[row, scopes[entry]] * strides[entry]
            total = 0.0
            for choice in range(choices):
                total += values[base + choice * stride]
            goal, cumulative, chosen = uniforms[row, step] * total, 0.0, 0
            for choice in range(choices - 1):
                cumulative += values[base + choice * stride]
                chosen += cumulative <= goal
            for entry in range(stops[factor] - 1, starts[factor] - 1, -1):
                states[row, scopes[entry]] = chosen % sizes[scopes[entry]]
                chosen //= sizes[scopes[entry]]
