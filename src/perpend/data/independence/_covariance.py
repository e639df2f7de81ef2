"""Whether products of residuals have mean zero: the generalised covariance measure.

Each pair of a feature of X and a feature of Y gives a sum of products over the rows, which is
divided by its standard error (Shah and Peters 2020). That error comes from the products themselves,
summed within groups if the rows have any, so nothing is assumed of the noise. The squares of these
ratios are added up, and their correlations give the distribution of the total.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from perpend._support.arrays import Floats, Longs
from perpend.data.independence._outcome import cumulant_tail
from perpend.data.independence._projection import Projection, sums_by, sums_of_squares

_MOST_PRODUCTS = 128
_FEW, _MOST_FORGIVEN = 3, 0.5
"""A sum rests on few rows if the relative error of its variance exceeds 1 / `_FEW`. No variance is
cut by more than the share `_MOST_FORGIVEN`."""
_LEAST_LEFT = 0.05
"""The least share of its variance that a residual is taken to keep, whatever its leverage."""


class Groups:
    """The groups that occur in some rows."""

    def __init__(self, groups: Longs) -> None:
        self.labels, self.codes, self.sizes = np.unique(
            groups, return_inverse=True, return_counts=True
        )

    def sums(self, features: Floats) -> Floats:
        return sums_by(self.codes, features, len(self.sizes))

    def variances(self, x: "Residuals", y: "Residuals", by_rows: Floats) -> Floats:
        """The variances of the sums of products, if the rows of a group are exchangeable.

        `by_rows` has them for independent rows. Each is a part within the groups and a part between
        them, so in a paired design the differences between the pairs do not count.
        """
        sums = [self.sums(side.restored) for side in (x, y)]
        between = [sums_of_squares(each / np.sqrt(self.sizes)) for each in sums]
        within = (
            1 - part / (sums_of_squares(side.restored) + 1e-150)
            for part, side in zip(between, (x, y), strict=True)
        )
        rows, count = len(self.codes), len(self.sizes)
        if_unlike = np.outer(*between) / count
        if_alike = np.outer(*map(sums_of_squares, sums)) / (self.sizes @ self.sizes)
        inside = by_rows * np.outer(*within) * rows / max(rows - count, 1)
        return np.asarray(inside + np.maximum(if_unlike, if_alike))


class Residuals(NamedTuple):
    values: Floats
    restored: Floats
    """Enlarged by what the fit took from them, so that their products tell the standard error."""
    variances: Floats
    """The squares of those, as the given columns predict them."""

    @classmethod
    def of(cls, values: Floats, projection: Projection, groups: Groups | None) -> "Residuals":
        restored = values * _restoring(projection.leverage)
        variances = projection.fitted(restored**2)
        if groups is not None:
            means = (groups.sums(values) / groups.sizes).take(groups.codes, axis=1)
            leverage = projection.leverage_of_groups(groups.codes, groups.sizes)
            restored += means * (
                _restoring(leverage)[groups.codes] - _restoring(projection.leverage)
            )
        return cls(values, restored, variances)

    def part(self, start: int, stop: int) -> "Residuals":
        return Residuals(
            self.values[start:stop], self.restored[start:stop], self.variances[start:stop]
        )

    def times(self, modifiers: Floats) -> "Residuals":
        """Each feature times each function of the given columns."""
        factors = modifiers, modifiers, modifiers**2
        return Residuals(*map(_products, factors, self))


def _restoring(leverage: Floats) -> Any:
    return 1 / np.sqrt(np.sqrt(np.maximum(1 - leverage, _LEAST_LEFT)))


def _products(first: Floats, second: Floats) -> Floats:
    return (first[:, None] * second).reshape(-1, first.shape[1])


class Evidence(NamedTuple):
    statistic: float
    df: int
    p_value: float
    effect: float


class Covariances:
    """Sums of products of residuals, gathered block by block."""

    def __init__(self, groups: int | None) -> None:
        self._groups = groups
        self._sums: Any = 0.0
        self._scatter: Any = 0.0
        """The cross-products of the products, or their sums within each group."""
        self._by_model: Any = 0.0
        self._scales: Any = 0.0
        self._noise: Any = 0.0
        """The variance of each product's sum of squares, were the two sides independent."""

    def add(self, x: Residuals, y: Residuals, groups: Groups | None) -> None:
        """Add a block of rows. If there are too many pairs, only the leading features are used."""
        height, width = len(x.values), len(y.values)
        narrow = min(height, width, math.isqrt(_MOST_PRODUCTS))
        if not narrow:
            return
        if height * width > _MOST_PRODUCTS:
            wide = _MOST_PRODUCTS // narrow
            height, width = (narrow, wide) if height <= width else (wide, narrow)
            x, y = x.part(0, height), y.part(0, width)
        self._sums += (x.values @ y.values.T).ravel()
        by_model = x.variances @ y.variances.T
        self._by_model += (by_model if groups is None else groups.variances(x, y, by_model)).ravel()
        self._scales += np.sqrt(
            sums_of_squares(x.values)[:, None] * sums_of_squares(y.values)
        ).ravel()
        products = _products(x.restored, y.restored)
        if groups is None or self._groups is None:
            self._scatter += products @ products.T
            fourth = (sums_of_squares(side.restored**2) for side in (x, y))
            self._noise += np.multiply.outer(*fourth).ravel() / products.shape[1]
            return
        if not np.ndim(self._scatter):
            self._scatter = np.zeros((len(products), self._groups))
        self._scatter[:, groups.labels] += groups.sums(products)

    def evidence(self) -> Evidence | None:
        """The test of all the sums together, or None if no pair of features varies."""
        varies = np.atleast_1d(self._scales).nonzero()[0]
        if not len(varies):
            return None
        scatter = self._scatter if self._groups is None else self._scatter @ self._scatter.T
        variances = self._variances(scatter.diagonal())
        squares, scales, df = self._sums**2, self._scales, len(varies)
        if df < len(scales):
            scatter = scatter[varies[:, None], varies]
            squares, variances, scales = squares[varies], variances[varies], scales[varies]
        statistic = float(squares @ (1 / (variances + 1e-150)))
        second, third = _traces(scatter)
        p_value = cumulant_tail(statistic - df, 2 * second, 8 * third)
        shared = float((squares - variances) @ scales**-2) * df / second
        return Evidence(statistic, df, p_value, math.sqrt(min(max(shared, 0.0), 1.0)))

    def _variances(self, observed: Floats) -> Floats:
        """The sums' variances: the larger of what the products show and what the model predicts.

        Two rare events may never meet, and the products then understate what could have been.
        Where few rows bear on a sum, as in a rare state, they also overstate it by chance, which
        would cost power. So up to one standard error of their excess is forgiven, and next to
        none where the rows are many.
        """
        error = np.sqrt(self._noise) / (observed + 1e-150)  # As a share.
        forgiven = np.minimum(error * np.minimum(_FEW * error, 1), _MOST_FORGIVEN)
        return np.asarray(np.maximum(observed * (1 - forgiven), self._by_model))


def _traces(scatter: Floats) -> tuple[float, float]:
    """The traces of the square and the cube of the correlation matrix."""
    if len(scatter) == 1:
        return 1.0, 1.0
    scales = (scatter.diagonal() + 1e-150) ** -0.5
    correlations = scatter * (scales[:, None] * scales)
    correlations.flat[:: len(scatter) + 1] = 1
    second, third = (np.vdot(correlations, m) for m in (correlations, correlations @ correlations))
    return float(second), float(third)
