"""Least squares on the strata of some categories and on a growing list of terms.

Here and in the modules that use this one, a matrix holds one term or feature in each of its rows.
"""

from functools import cached_property
from typing import Any

import numpy as np

from perpend.graphs.arrays import Floats, Longs

_COLLINEAR = 1e-9
"""A direction whose variance is less, among terms of length 1, is taken to have none."""


def sums_by(codes: Longs, features: Floats, count: int) -> Floats:
    """For each feature, its sum over the rows that have each code."""
    sums = [np.bincount(codes, feature, count) for feature in features]
    return np.reshape(sums, (len(features), count))


def sums_of_squares(features: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", features, features))


class Projection:
    """The mean of each stratum is removed exactly, without a term for it. The other terms are
    kept as an orthonormal `basis` of what they add."""

    def __init__(self, strata: Longs, basis: Floats | None = None) -> None:
        self.strata, self.sizes = strata, np.bincount(strata)
        self.basis = np.empty((0, len(strata))) if basis is None else basis

    def residuals(self, features: Floats) -> Floats:
        if len(self.sizes) == 1:
            left = features - features.mean(axis=1, keepdims=True)
        else:
            means = sums_by(self.strata, features, len(self.sizes)) / self.sizes
            left = features - means.take(self.strata, axis=1)
        if len(self.basis):
            left -= left @ self.basis.T @ self.basis
        return left

    def fitted(self, features: Floats) -> Floats:
        return features - self.residuals(features)

    def extended(self, terms: Floats) -> "Projection":
        if not len(terms):
            return self
        lengths = np.sqrt(sums_of_squares(terms)).clip(1e-150)
        new = self.residuals(terms)
        variances, directions = np.linalg.eigh(new @ new.T / np.outer(lengths, lengths))
        kept = variances > _COLLINEAR
        mix = directions[:, kept].T / np.outer(np.sqrt(variances[kept]), lengths)
        return Projection(self.strata, np.vstack([self.basis, mix @ new]))

    @cached_property
    def leverage(self) -> Any:
        """The share of each row's own value in its fitted value."""
        return (1 / self.sizes)[self.strata] + np.einsum("ij,ij->j", self.basis, self.basis)

    def leverage_of_groups(self, groups: Longs, sizes: Longs) -> Floats:
        """The same for a shift that all the rows of a group share."""
        cells, counts = np.unique(groups * len(self.sizes) + self.strata, return_counts=True)
        group, stratum = np.divmod(cells, len(self.sizes))
        by_strata = np.bincount(group, counts**2 / self.sizes[stratum])
        by_terms = sums_of_squares(sums_by(groups, self.basis, len(sizes)).T)
        return np.asarray((by_strata + by_terms) / sizes)
