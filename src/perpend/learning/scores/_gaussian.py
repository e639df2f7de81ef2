"""The BIC of linear regressions, from the matrix of correlations.

One Cholesky factorisation of the parents, carried across all columns, gives every partial
correlation with the node, and so the gain of every further parent.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perpend._jit import summing
from perpend._jit.callbacks import Callback, Pointer
from perpend._support.arrays import Floats, Ints, Longs
from perpend.data import Column, standard_units
from perpend.learning.scores._score import MOST_PARENTS

RIDGE = 1e-10
"""Added to each variance, so that an exact linear relation has a finite score."""


class Gaussian(NamedTuple):
    """The Gaussian BIC score. `factor` and `inverse` are scratch space."""

    correlations: Floats
    rows: int
    cost: float
    """The penalty for a parameter."""
    factor: Floats
    inverse: Floats

    @classmethod
    def of(cls, columns: Sequence[Column], rows: Longs | None, cost: float) -> "Gaussian":
        values = np.array(
            [standard_units(c.values if rows is None else c.values[rows]) for c in columns]
        )
        correlations = values @ values.T / values.shape[1]
        np.fill_diagonal(correlations, 1 + RIDGE)
        factor = np.empty((MOST_PARENTS + 2, len(columns)))
        return cls(correlations, values.shape[1], cost, factor, np.empty(MOST_PARENTS))

    def gains(self) -> Callback:
        return _gains

    def initial_order(self) -> list[int]:
        """An order in which each column is the one that those before it explain best (FLOP)."""
        count = len(self.correlations)
        factor, variance, order = np.empty((count, count)), np.diag(self.correlations).copy(), []
        node = int(np.abs(self.correlations - np.eye(count)).max(axis=1).argmax())
        for k in range(count):
            order.append(node)
            row = self.correlations[node] - factor[:k, node] @ factor[:k]
            factor[k] = row / math.sqrt(max(row[node], RIDGE))
            variance -= factor[k] ** 2
            variance[node] = np.inf
            node = int(variance.argmin())
        return order

    def work(self) -> int:
        return 30 * len(self.correlations)


@Callback
def _gains(pointer: Pointer[Gaussian], node: int, parents: Ints, gains: Floats) -> float:
    data = pointer[0]
    factor, count, half = data.factor, len(parents), data.rows / 2
    if count and count + 2 > half:
        return -np.inf
    variance = factor[-1]
    variance[:] = 1 + RIDGE
    for j in range(count + 1):
        pivot, row = parents[j] if j < count else node, factor[j]
        source = data.correlations[pivot]
        for other in range(len(row)):
            row[other] = source[other]
        for i in range(j):
            weight, earlier = factor[i, pivot], factor[i]
            for other in range(len(row)):
                row[other] -= weight * earlier[other]
        if j < count:
            scale = 1 / math.sqrt(max(row[pivot], RIDGE))
            for other in range(len(row)):
                row[other] *= scale
                variance[other] -= row[other] * row[other]
    covariance, left = factor[count], max(variance[node], RIDGE)
    for other in range(len(gains)):
        explained = covariance[other] * covariance[other] / (max(variance[other], RIDGE) * left)
        gains[other] += half * _minus_log(min(explained, 1 - RIDGE)) - data.cost
    if count + 3 > half:
        gains[:] = -np.inf
    column = data.inverse
    for j in range(count):  # Column j of the factor's inverse gives that parent's t statistic.
        slope = spread = 0.0
        for i in range(j, count):
            value = 1.0 if i == j else 0.0
            for k in range(j, i):
                value -= factor[k, parents[i]] * column[k]
            column[i] = value / factor[i, parents[i]]
            slope += column[i] * factor[i, node]
            spread += column[i] * column[i]
        gains[parents[j]] = data.cost - half * math.log1p(slope * slope / (spread * left))
    return -half * math.log(left) - data.cost * count


@summing
def _minus_log(x: float) -> float:
    """About -log(1 - x), in a form that is computed for several columns at once.

    It is short by under 0.001% up to x = 0.2, and further on only ranks gains that are large.
    """
    t = x / (2 - x)
    return 2 * t * (1 + t * t * (1 / 3 + t * t / 5))
