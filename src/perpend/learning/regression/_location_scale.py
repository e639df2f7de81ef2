"""The likelihood of a number whose parents set its location and scale, with noise of any shape.

The regression score only approximates this, which is enough to find edges but not to choose between
their two directions. This is slower, and is asked only for that (Immer and others 2023).
"""

import math
from collections.abc import Collection, Iterator
from itertools import combinations

import numpy as np
from scipy.special import ndtri

from perpend._support.arrays import Floats, Longs
from perpend.learning.regression._basis import Basis, Singles, orthonormal
from perpend.learning.regression._responses import response_of

_MOST_TIED = 0.05
"""A column with one value in more of its rows has no density."""
_ROUNDS, _STEPS, _ROWS_A_PARAMETER = 2, 4, 4
_WIDEST = 3.0
"""The logarithm of the scale stays within this of its mean."""
_LEAST_SPACING = 1e-9


class LocationScale:
    """Where the rows come in groups, each group counts as one row, to be safe."""

    def __init__(self, basis: Basis, groups: Longs | None) -> None:
        self._basis, self.units = basis, basis.rows if groups is None else int(groups.max()) + 1

    def has_density(self, node: int) -> bool:
        column = self._basis.columns[node]
        most = np.unique(column.values, return_counts=True)[1].max()
        return not column.states and bool(most <= _MOST_TIED * self._basis.rows)

    def gain(self, node: int, parents: Collection[int]) -> float:
        """The log-likelihood that the parents add, less 1 for each parameter, for the values or for
        their normal scores. NaN if the rows are too few."""
        if not parents:
            return 0.0
        basis = self._basis
        curves = [basis.block(parent) for parent in sorted(parents)]
        products = [basis.product(*pair) for pair in combinations(sorted(parents), 2)]
        if _ROWS_A_PARAMETER * sum(map(len, curves + products)) > self.units:
            return math.nan
        of_mean, of_scale = _design(curves + products), _design(curves)
        scales = response_of(basis.columns[node], basis.normal[node]).values.astype(float)
        fits = (fit for values in scales for fit in _fits(values, of_mean, of_scale))
        return max(self.units * gain - parameters for gain, parameters in fits)


def _fits(values: Floats, of_mean: Floats, of_scale: Floats) -> Iterator[tuple[float, int]]:
    """The gain a row and the parameters: with a constant scale, and after each fit of the scale."""
    log_scale, parameters, before = np.zeros(len(values)), len(of_mean) - 1, _entropy(values)
    for _ in range(1 + _ROUNDS):
        weighted = of_mean * np.exp(-2 * log_scale)
        left = values - np.linalg.solve(weighted @ of_mean.T, weighted @ values) @ of_mean
        after = _entropy(left * np.exp(-log_scale)) + float(log_scale.mean())
        yield before - after, parameters
        log_scale, parameters = _log_scale(np.abs(left), of_scale), len(of_mean) + len(of_scale) - 2


def _design(blocks: list[Singles]) -> Floats:
    """An orthonormal design matrix of these blocks and the constant."""
    functions = orthonormal(np.concatenate(blocks, dtype=float))[0]
    return np.vstack([np.ones(functions.shape[1]), functions])


def _log_scale(sizes: Floats, design: Floats) -> Floats:
    """The fitted log scale, by Fisher scoring of a gamma regression with the logarithmic link."""
    centre = math.log(sizes.mean() + _LEAST_SPACING)
    fitted = np.full(len(sizes), centre)
    for _ in range(_STEPS):
        step = design @ np.minimum(sizes * np.exp(-fitted) - 1, 10) @ design / len(sizes)
        fitted = (fitted + step).clip(centre - _WIDEST, centre + _WIDEST)
    return np.asarray(fitted - centre)


def _entropy(values: Floats) -> float:
    """The entropy from spacings of the sorted values (Vasicek 1976), less its bias if normal."""
    count = len(values)
    reach, places = math.isqrt(count), np.arange(count)
    above, below = np.minimum(places + reach, count - 1), np.maximum(places - reach, 0)
    ordered, normal = np.sort(values), ndtri((places + 0.5) / count)
    spacings = ordered[above] - ordered[below] + _LEAST_SPACING
    return float(np.log(spacings / (normal[above] - normal[below])).mean())
