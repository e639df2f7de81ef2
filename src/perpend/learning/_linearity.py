"""Whether the linear Gaussian DAG that was learnt from a table of numbers fits it.

If it does, each node's residuals are independent of all earlier nodes. So they follow no curve of
one and no product of two, and neither does their size.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import chdtri

from perpend._support.arrays import Floats
from perpend.data import standard_units
from perpend.learning.regression import Singles

_LEVEL = 0.001
_MOST_PAIRED = 50
"""With more columns, only the products of a node's parents are tried."""


def is_linear(values: Floats, parents: Sequence[Sequence[int]], order: Sequence[int]) -> bool:
    """`values` has a row for each node, and `order` is topological."""
    count, rows = values.shape
    standard = np.array([standard_units(row) for row in values], np.float32)
    residuals, correlations = standard.copy(), (standard @ standard.T).astype(float) / rows
    for node, own in enumerate(map(list, parents)):
        if own:
            slopes = np.linalg.solve(
                correlations[own][:, own] + 1e-7 * np.eye(len(own)), correlations[own, node]
            )
            residuals[node] -= slopes.astype(np.float32) @ standard[own]
    place = np.argsort(order)
    earlier = place[:, None] > place
    residuals, sizes = _unit(residuals), _unit(np.abs(residuals))
    squares, bends = (
        _unit(curve - standard * (curve * standard).mean(axis=1)[:, None])
        for curve in (standard * standard, np.tanh(2 * standard))
    )
    tests = [(residuals, squares), (residuals, bends), (sizes, _unit(standard)), (sizes, squares)]
    found = [(first @ second.T)[earlier] for first, second in tests]
    for node in range(count):
        factors = standard[earlier[node] if count <= _MOST_PAIRED else list(parents[node])]
        weighted = factors * residuals[node]
        spread = np.sqrt(np.square(weighted) @ np.square(factors).T) + 1e-9
        found.append((weighted @ factors.T / spread / rows**0.5).ravel())
    correlation = np.concatenate(found)
    return bool(rows * np.square(correlation).max() < chdtri(1, _LEVEL / len(correlation)))


def _unit(functions: Singles) -> Singles:
    centred = functions - functions.mean(axis=1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-2))
