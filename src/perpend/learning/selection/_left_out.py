"""Whether the columns that were left out still predict the target.

The target and the linear term of each other column are regressed on the chosen features, and the
products of their residuals give a z each. The test sums the squares of the z's that stand out, so
it sees one strong column as well as many weak ones. Its null distribution, whatever the
correlations among the columns, comes from flipping the signs of the rows' or groups' products.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from perpend._support.arrays import Floats, Longs
from perpend.learning.regression import (
    LINEAR,
    MOST_SPLITS,
    Pair,
    Screen,
    Singles,
    Stepwise,
    orthonormal,
    response_of,
)
from perpend.learning.selection._vote import TARGET

_FLIPS = 399
LEAST_P_VALUE = 1 / (1 + _FLIPS)
_STANDS_OUT = 4.0
"""Only the excess of a z² over this counts."""
_MOST_UNITS = 1_000
"""More rows or groups are flipped in so many batches."""


class Remainder(NamedTuple):
    p_value: float | None
    """For the independence of the target from the other columns, given the chosen ones. None if no
    column is left out, the chosen use up the rows, or the groups are too few for so many flips."""
    by_column: Floats
    """The same for each node alone; 1 for those that are not left out."""

    def rejects(self, level: float) -> bool:
        return self.p_value is not None and self.p_value <= level


def remainder(
    screen: Screen, chosen: Sequence[int], products: Iterable[Pair], rng: np.random.Generator
) -> Remainder:
    basis, groups = screen.basis, screen.groups
    rows = np.flatnonzero(
        (basis.row_kinds == LINEAR) & ~np.isin(basis.row_owners, [TARGET, *chosen])
    )
    units = (np.arange(basis.rows) if groups is None else groups) % _MOST_UNITS
    fit = regression_on(screen, chosen)
    by_column = np.ones(len(basis.columns))
    if not len(rows) or 2 * fit.size > basis.rows or 2 ** int(units.max()) < _FLIPS:
        return Remainder(None, by_column)
    residuals, others = fit.residuals(), fit.residuals(basis.matrix[rows])
    further = [basis.product(a, b) for a, b in products if a in chosen and b in chosen]
    # The fitted values' own powers allow for a link, or a scale, on which the features add up.
    for fitted in (fit.responses - residuals)[:MOST_SPLITS]:
        index = (fitted / (fitted.std() + 1e-9)).clip(-3, 3)
        further.append(np.array([index**2, index**3, np.tanh(2 * index)]))
    beyond = fit.residuals(np.concatenate(further))
    beyond = orthonormal(beyond[beyond.var(axis=1) > 1e-4].astype(float))[0]
    residuals -= (residuals @ beyond.T / basis.rows) @ beyond
    others -= (others @ beyond.T / basis.rows) @ beyond
    signs = rng.choice(np.array([-1, 1], np.float32), (1 + _FLIPS, units.max() + 1))
    signs[0] = 1
    # Both the parameters that were fitted and the cells that were imputed widen what chance gives.
    deflation = 1 - (fit.size + len(beyond)) / basis.rows
    deflation /= screen.inflation.imputed[[TARGET, *chosen]].max()
    squares, totals = np.zeros(len(rows)), np.zeros(1 + _FLIPS)
    for residual in residuals:
        sums = _sums_by(units, others * residual)
        # Two rare events seldom meet, and their products alone would then understate the variance.
        variances = np.maximum(
            np.square(sums).sum(axis=1), basis.rows * residual.var() * (others.var(axis=1) + 1e-3)
        )
        flipped = np.square(signs @ sums.T) / (variances + 1e-9)
        flipped[0] *= deflation
        squares += flipped[0]
        totals += np.maximum(flipped - _STANDS_OUT, 0).sum(axis=1)
    owners = basis.row_owners[rows]
    left = np.unique(owners)
    by_column[left] = chdtrc(
        np.bincount(owners)[left] * len(residuals), np.bincount(owners, squares)[left]
    )
    return Remainder(float((totals >= totals[0]).mean()), by_column)


def regression_on(screen: Screen, nodes: Iterable[int]) -> Stepwise:
    """Regress the target on the linear terms of these nodes, and on those curves that help."""
    basis = screen.basis
    responses = response_of(basis.columns[TARGET], basis.normal[TARGET]).alternatives()[-1]
    if len(basis.columns[TARGET].states) > MOST_SPLITS + 1:
        responses = basis.block(TARGET)
    fit, own = Stepwise(screen.covariances, responses), np.isin(basis.owners, list(nodes))
    for term in np.flatnonzero(own & (basis.kinds == LINEAR)).tolist():
        fit.add(term)
    costs = np.where(own, basis.widths * len(responses), np.inf)
    while (net := fit.gains() - costs)[term := int(net.argmax())] > 0:
        fit.add(term)
    return fit


def _sums_by(units: Longs, products: Singles) -> Singles:
    order = units.argsort(kind="stable")
    starts = np.flatnonzero(np.diff(units[order], prepend=-1))
    return np.add.reduceat(products.take(order, axis=1), starts, axis=1)
