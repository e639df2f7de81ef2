"""Forward regression on the terms of a basis.

All is done on covariances. Taking a term in adds rows to a Cholesky factor that is carried across
the whole basis, after which one division gives the gain of every other term.
"""

import numpy as np

from perpend._support.arrays import Floats, Mask
from perpend.learning.regression._basis import Basis, Singles

_COLLINEAR = 1e-4
"""A function with less variance left is taken to have none."""
_CACHE_BYTES = 256 << 20


class Covariances(dict[int, Singles]):
    """By term, the covariances of its functions with all functions of the basis."""

    def __init__(self, basis: Basis) -> None:
        self.basis, self._bytes = basis, 0
        self.variances = np.einsum("ij,ij->i", basis.matrix, basis.matrix) / basis.rows

    def __missing__(self, term: int) -> Singles:
        if self._bytes > _CACHE_BYTES:
            self.clear()
            self._bytes = 0
        found = self[term] = self.of(self.basis.matrix[self.basis.rows_of(term)])
        self._bytes += found.nbytes
        return found

    def of(self, functions: Singles) -> Singles:
        return functions @ self.basis.matrix.T / np.float32(self.basis.rows)


class Stepwise:
    """A regression that grows a term at a time. `responses` has a row for each."""

    def __init__(self, covariances: Covariances, responses: Singles) -> None:
        self._covariances, self._basis, self.responses = covariances, covariances.basis, responses
        self._shared = covariances.of(responses).astype(float)
        self._variances = covariances.variances.astype(float)
        self._left = (responses * responses).mean(axis=1, dtype=float)
        self._factor = np.empty((16, len(self._variances)))
        self._pivots: list[int] = []
        self.terms: list[int] = []

    @property
    def size(self) -> int:
        """The number of functions taken."""
        return len(self._pivots)

    def gains(self) -> Floats:
        """For each term, half the score statistic, which is about the log-likelihood gained."""
        explained = (1 / np.maximum(self._left, _COLLINEAR)) @ self._shared**2
        explained /= np.where(self._variances > _COLLINEAR, self._variances, np.inf)
        spare = max(self._basis.rows - len(self._pivots), 0)
        return np.asarray(np.add.reduceat(explained, self._basis.starts) * (spare / 2))

    def add(self, term: int) -> None:
        self.terms.append(term)
        for pivot, covariance in zip(
            self._basis.rows_of(term), self._covariances[term], strict=True
        ):
            if self._variances[pivot] <= _COLLINEAR:
                continue
            size, spread = len(self._pivots), np.sqrt(self._variances[pivot])
            if size == len(self._factor):
                self._factor = np.concatenate([self._factor, self._factor])
            row = (covariance - self._factor[:size, pivot] @ self._factor[:size]) / spread
            along = self._shared[:, pivot] / spread
            self._factor[size] = row
            self._shared -= along[:, None] * row
            self._left -= along * along
            self._variances -= row * row
            self._pivots.append(pivot)

    def residuals(self, of: Singles | None = None) -> Singles:
        """The residuals of the responses, or of other functions regressed on the same terms."""
        values = self.responses if of is None else of
        if not self._pivots:
            return values.copy()
        design = self._basis.matrix[self._pivots]
        inverse = np.linalg.inv(np.triu(self._factor[: len(self._pivots), self._pivots]))
        slopes = (values @ design.T / self._basis.rows) @ inverse @ inverse.T
        return np.asarray(values - slopes.astype(np.float32) @ design)

    def residuals_among(self, rows: Mask) -> Singles:
        """The residuals of a fit to these rows alone, with zero in the other rows."""
        if rows.all():
            return self.residuals()
        design = np.vstack([rows, self._basis.matrix[self._pivots] * rows]).astype(float)
        slopes = np.linalg.solve(design @ design.T + np.eye(len(design)), design @ self.responses.T)
        return np.asarray(self.responses * rows - slopes.T @ design, np.float32)
