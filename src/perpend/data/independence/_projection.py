"""Least squares on the strata of some categories and on a growing list of terms.

Here and in the modules that use this one, a matrix holds one term or feature in each of its rows.
"""

from typing import NamedTuple

import numpy as np

from perpend.graphs.arrays import Floats, Longs

_COLLINEAR = 1e-9
"""A direction whose variance is less, among terms of length 1, is taken to have none."""
EXACT = 1e-14
"""A fit that leaves a smaller share of the variance has left only rounding errors."""


def sums_by(codes: Longs, features: Floats, count: int) -> Floats:
    """For each feature, its sum over the rows that have each code."""
    sums = [np.bincount(codes, feature, count) for feature in features]
    return np.reshape(sums, (len(features), count))


def sums_of_squares(features: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", features, features))


def lengths_of(features: Floats) -> Floats:
    """Never quite zero, so that one can divide by them."""
    return np.asarray(np.sqrt(sums_of_squares(features)) + 1e-100)


class Projection(NamedTuple):
    """The mean of each stratum is removed exactly, without a term for it."""

    strata: Longs
    sizes: Longs
    leverage: Floats
    """The share of each row's own value in its fitted value."""
    bases: tuple[Floats, ...] = ()
    """For each batch of terms, an orthonormal basis of what it adds to those before it."""

    @classmethod
    def on(cls, strata: Longs) -> "Projection":
        sizes = np.bincount(strata)
        return cls(strata, sizes, (1 / sizes)[strata])

    def residuals(self, features: Floats) -> Floats:
        if len(self.sizes) == 1:
            left = features - features.sum(axis=1, keepdims=True) / len(self.strata)
        else:
            means = sums_by(self.strata, features, len(self.sizes)) / self.sizes
            left = features - means.take(self.strata, axis=1)
        for basis in self.bases:
            left -= left @ basis.T @ basis
        return np.asarray(left)

    def residuals_or_zero(self, features: Floats) -> Floats:
        """Zero for a feature that is fitted but for rounding."""
        left = self.residuals(features)
        left[sums_of_squares(left) <= EXACT * sums_of_squares(features)] = 0
        return left

    def fitted(self, features: Floats) -> Floats:
        return features - self.residuals(features)

    def extended(self, terms: Floats) -> "Projection":
        if not len(terms):
            return self
        lengths, new = lengths_of(terms), self.residuals(terms)
        variances, directions = np.linalg.eigh(new @ new.T / (lengths[:, None] * lengths))
        kept = variances > _COLLINEAR
        basis = directions[:, kept].T / (np.sqrt(variances[kept])[:, None] * lengths) @ new
        leverage = self.leverage + sums_of_squares(basis.T)
        return Projection(self.strata, self.sizes, leverage, (*self.bases, basis))

    def leverage_of_groups(self, groups: Longs, sizes: Longs) -> Floats:
        """The same as `leverage`, for a shift that all the rows of a group share."""
        cells, counts = np.unique(groups * len(self.sizes) + self.strata, return_counts=True)
        group, stratum = np.divmod(cells, len(self.sizes))
        shares = np.bincount(group, counts**2 / self.sizes[stratum])
        for basis in self.bases:
            shares = shares + sums_of_squares(sums_by(groups, basis, len(sizes)).T)
        return np.asarray(shares / sizes)
