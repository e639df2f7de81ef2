"""Likelihood ratios of linear and logistic regressions, for tests that involve numbers.

Each gives a statistic that is close to χ² under independence, with its degrees of freedom, so that
the terms of a test and its strata add up.
"""

from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Floats, Longs
from perpend.data.independence._coding import joined, normal_scores, standardised
from perpend.data.independence._outcome import special

_COLLINEAR = 1e-7
"""A direction whose spread is less, among columns of spread 1, is taken to have none."""
_RARE = 10
"""A logistic regression pools the states with fewer rows, and leaves out a pool that has fewer."""
MOST_PARAMETERS = 500
_SMALL_GROUP = 30


class Term(NamedTuple):
    statistic: float = 0.0
    df: int = 0


def basis(columns: Floats, beyond: Floats | None = None) -> Floats:
    """Orthonormal columns that span what `columns` add to a constant and to the basis `beyond`."""
    columns = standardised(columns)
    if beyond is not None:
        columns = columns - beyond @ (beyond.T @ columns)
    vectors, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return np.asarray(vectors[:, lengths > _COLLINEAR])


def _dummies(codes: Longs) -> Floats:
    """A column for each state that occurs, but the first."""
    return np.asarray(codes[:, None] == np.unique(codes)[1:], float)


class Canonical:
    """The correlations between two sets of columns, once a third is regressed out of both."""

    def __init__(self, x: Floats, y: Floats, given: Floats) -> None:
        base = basis(given)
        self.first, self.second = basis(x, base), basis(y, base)
        self.sizes = self.first.shape[1], self.second.shape[1]
        self.spare = len(x) - 1 - base.shape[1] - sum(self.sizes) + 1
        """For one column on each side, the degrees of freedom of the t-test."""
        squares = np.linalg.svd(self.first.T @ self.second, compute_uv=False) ** 2
        self.log_wilks = float(np.log1p(-np.minimum(squares, 1 - 1e-16)).sum())

    def sign(self, x: Floats, y: Floats) -> float:
        """The sign of the correlation, when each side is one column."""
        along = (self.first.T @ standardised(x)) * (self.second.T @ standardised(y))
        return float(np.sign(along * (self.first.T @ self.second)).item())


def linear_term(response: Floats, numbers: Floats, codes: Longs, given: Floats) -> Term:
    """Whether some numbers and a category help to predict the response, beside the numbers `given`.

    It is Wilks's ratio, scaled so that its mean under independence is exactly its df.
    """
    base, groups = basis(given), joined([codes], len(codes))
    sizes, before = np.bincount(groups), basis(response, base)
    if sizes.min() < _SMALL_GROUP < len(codes) and len(sizes) > 1:
        before = basis(
            np.array([_safe(column) for column in before.T]).reshape(-1, len(codes)).T, base
        )

    def within(columns: Floats) -> Floats:
        means = np.array([np.bincount(groups, column) / sizes for column in columns.T])
        return np.asarray(columns - means.reshape(-1, len(sizes)).T[groups])

    vectors, lengths, _ = np.linalg.svd(
        within(np.hstack([base, standardised(numbers)])), full_matrices=False
    )
    vectors, after = vectors[:, lengths > _COLLINEAR], within(before)
    after -= vectors @ (vectors.T @ after)
    p, q = before.shape[1], len(sizes) - 1 + vectors.shape[1] - base.shape[1]
    spare = len(codes) - base.shape[1] - p - q
    if not p * q or spare < 1:
        return Term()
    log_wilks = np.log(np.linalg.eigvalsh(after.T @ after).clip(1e-16, 1)).sum()
    halves, digamma = (spare + np.arange(p)) / 2, special().digamma
    return Term(-log_wilks * p * q / (digamma(halves + q / 2) - digamma(halves)).sum(), p * q)


def _safe(residuals: Floats) -> Floats:
    """One far value in a small group would pass for an effect. So residuals that fail Jarque and
    Bera's test of normality give way to their normal scores."""
    z = residuals / residuals.std()
    skew, excess = (z**3).mean(), (z**4).mean() - 3
    return normal_scores(z.round(9)) if len(z) / 6 * (skew**2 + excess**2 / 4) > 10 else residuals


def logistic_term(x: Longs, y: Longs, given: Floats) -> Term:
    """Whether one category helps to predict the other, beside the numbers `given`."""
    x, y = (np.where(np.bincount(side)[side] < _RARE, 0, side + 1) for side in (x, y))
    while len(x):
        common = (np.bincount(x)[x] >= _RARE) & (np.bincount(y)[y] >= _RARE)
        if common.all():
            break
        x, y, given = x[common], y[common], given[common]
    if not len(x):
        return Term()
    heights = sorted(len(np.unique(side)) - 1 for side in (x, y))
    if not 0 < heights[0] * (heights[1] + 1) <= MOST_PARAMETERS:
        return Term()
    response, predictor = sorted((_dummies(x), _dummies(y)), key=lambda side: side.shape[1])
    base = basis(given)
    extra = basis(predictor, base)
    null = np.hstack([np.ones((len(x), 1)), base * len(x) ** 0.5])
    full = np.hstack([null, extra * len(x) ** 0.5])
    df, parameters = extra.shape[1] * response.shape[1], full.shape[1] * response.shape[1]
    if not df or parameters > min(MOST_PARAMETERS, len(x) / 4):
        return Term()
    before = logistic_fit(response, null)[0]
    if before > -1e-3:  # The numbers settle the category.
        return Term()
    ratio = 2 * (logistic_fit(response, full)[0] - before)
    return Term(max(ratio, 0.0) * (1 - parameters / len(x)), df)  # It runs high in small samples.


def logistic_fit(response: Floats, design: Floats) -> tuple[float, Floats]:
    """The log-likelihood and the coefficients of the best multinomial logistic regression, by
    Newton's method with halved steps. `response` has an indicator for each state but the first."""
    rows, width, classes = len(design), design.shape[1], response.shape[1]

    def fitted(weights: Floats) -> tuple[float, Floats]:
        logs = special().log_softmax(np.hstack([np.zeros((rows, 1)), design @ weights.T]), axis=1)
        value = (1 - response.sum(axis=1)) @ logs[:, 0] + (response * logs[:, 1:]).sum()
        return float(value), np.exp(logs[:, 1:])

    weights = np.zeros((classes, width))
    value, chances = fitted(weights)
    for _ in range(50):
        curvature = np.empty((classes, width, classes, width))
        for i, j in zip(*np.triu_indices(classes), strict=True):
            weight = chances[:, i] * ((i == j) - chances[:, j])
            curvature[i, :, j] = curvature[j, :, i] = (design.T * weight) @ design
        slope = ((response - chances).T @ design).ravel()
        ridged = curvature.reshape(len(slope), -1) + 1e-9 * np.eye(len(slope))
        step = np.linalg.solve(ridged, slope).reshape(classes, width)
        while (trial := fitted(weights + step))[0] < value and np.abs(step).max() > 1e-9:
            step /= 2
        weights, gain, (value, chances) = weights + step, trial[0] - value, trial
        if gain < 1e-8:
            break
    return value, weights
