"""Residuals less those of the rows nearest in the given columns.

Where several given numbers interact, the terms leave some error of fit. If both sides share it, it
passes for a dependence. Near rows have about the same error, so their mean takes most of it away.
That is done to one side only: the other's residuals then stay independent from row to row, on which
the standard errors rest.
"""

import numpy as np

from perpend._support.arrays import Floats
from perpend.data.independence._terms import Terms

_NEIGHBOURS = 6
"""Their noise adds the inverse of this to the variance."""
_MOST_NUMBERS = 6
"""In more dimensions no row is near, and the search takes more than linear time."""


def less_neighbours(residuals: Floats, terms: Terms) -> Floats:
    from scipy.spatial import KDTree  # Slow to import, and seldom needed.

    if len(terms.numbers) > _MOST_NUMBERS:
        return residuals
    points = np.column_stack([number.score for number in terms.numbers])
    points[:, 0] += 100.0 * terms.strata.strata  # Further than any two normal scores lie apart.
    nearest = KDTree(points, 16, balanced_tree=False).query(
        points, min(_NEIGHBOURS + 1, len(points))
    )[1]
    # Among tied rows, a row need not be listed first, or at all.
    own = nearest == np.arange(len(points))[:, None]
    others = np.where(own, nearest[:, -1:], nearest)[:, :-1].T
    return np.asarray(residuals - residuals.take(others, axis=1).mean(axis=1))
