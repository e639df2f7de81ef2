"""Least squares on the strata of some categories and on a growing list of terms.

Here and in the modules that use this one, a matrix holds one term or feature in each of its rows.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from perpend._support.arrays import Floats, Longs

_COLLINEAR = 1e-9
"""A direction whose variance is less, among terms of length 1, is taken to have none."""
_ROUNDING = 1e-6
"""Exceeds the error of the basis, whose weakest directions are not quite orthogonal."""
EXACT = 1e-14
"""A fit that leaves a smaller share of the variance has left only rounding errors."""


def sums_by(codes: Longs, features: Floats, count: int) -> Floats:
    """For each feature, its sum over the rows that have each code."""
    sums = [np.bincount(codes, feature, count) for feature in features]
    return np.reshape(sums, (len(features), count))


def sums_of_squares(features: Floats) -> Floats:
    return np.asarray(np.vecdot(features, features))


@cache
def _lapack() -> Any:
    """Slow to import, and so left until a test needs it."""
    from scipy.linalg import lapack

    return lapack


class Projection(NamedTuple):
    """The means of several strata are removed without a term for each."""

    strata: Longs
    sizes: Longs
    leverage: Floats
    """The share of each row's own value in its fitted value."""
    basis: Floats
    """Orthonormal: what the terms add to the strata, and the constant if there is one stratum."""

    @classmethod
    def on(cls, strata: Longs) -> "Projection":
        sizes, rows = np.bincount(strata), len(strata)
        basis = np.full((1 if len(sizes) == 1 else 0, rows), rows**-0.5)
        return cls(strata, sizes, (1 / sizes)[strata], basis)

    def _within_strata(self, features: Floats) -> Floats:
        if len(self.sizes) == 1:
            return features
        means = sums_by(self.strata, features, len(self.sizes)) / self.sizes
        return np.asarray(features - means.take(self.strata, axis=1))

    def residuals(self, features: Floats) -> Floats:
        within = self._within_strata(features)
        fitted = within @ self.basis.T @ self.basis
        return np.asarray(np.subtract(within, fitted, out=fitted))

    def residuals_or_zero(self, features: Floats) -> Floats:
        """The residuals, set to zero for a feature that is fitted but for rounding."""
        left = self.residuals(features)
        left[sums_of_squares(left) <= EXACT * sums_of_squares(features)] = 0
        return left

    def fitted(self, features: Floats) -> Floats:
        return features - self.residuals(features)

    def scatter(self, terms: Floats) -> Floats:
        """The cross-products of their residuals, at half the cost of those. A little is added to
        the diagonal, so that a term which is fitted already is not taken for a new one."""
        within = self._within_strata(terms)
        fitted = within @ self.basis.T
        scatter = within @ within.T - fitted @ fitted.T
        scatter.flat[:: len(terms) + 1] += _ROUNDING * sums_of_squares(terms) + 1e-100
        return np.asarray(scatter)

    def extended(self, terms: Floats) -> "Projection":
        """Add terms, by a pivoted Cholesky factorisation that leaves out those that add nothing."""
        scales, new = (sums_of_squares(terms) + 1e-200) ** -0.5, self.residuals(terms)
        gram = new @ new.T * (scales[:, None] * scales)
        if gram.diagonal().max(initial=0) <= _COLLINEAR:
            return self
        factor, pivots, rank, _ = _lapack().dpstrf(gram, tol=_COLLINEAR, lower=True)
        mixing = np.zeros((rank, len(terms)))
        mixing[:, pivots[:rank] - 1] = np.tril(
            _lapack().dtrtri(factor[:rank, :rank], lower=True)[0]
        )
        basis = np.empty((len(self.basis) + rank, len(self.strata)))
        basis[:-rank] = self.basis
        added = np.matmul(mixing * scales, new, out=basis[-rank:])
        leverage = self.leverage + np.einsum("ij,ij->j", added, added)
        return Projection(self.strata, self.sizes, leverage, basis)

    def leverage_of_groups(self, groups: Longs, sizes: Longs) -> Floats:
        """The same as `leverage`, for a shift that all the rows of a group share."""
        shares = sums_of_squares(sums_by(groups, self.basis, len(sizes)).T)
        if len(self.sizes) > 1:
            cells, counts = np.unique(groups * len(self.sizes) + self.strata, return_counts=True)
            group, stratum = np.divmod(cells, len(self.sizes))
            shares += np.bincount(group, counts**2 / self.sizes[stratum])
        return np.asarray(shares / sizes)
