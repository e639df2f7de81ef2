"""The columns as the search for a blanket sees them.

A linear score cannot see a U-shaped effect, so each numeric feature has a second column, its
*curve*: its square, less the part that a line explains. A vote for a curve goes to its feature.
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from perpend.data import NUMERIC, Column, standardised
from perpend.graphs.arrays import Flags, Floats

_MOST_KURTOSIS = 30
"""With heavier tails a few rows decide every correlation, so the ranks are used instead."""
_FARTHEST = 4
"""Standard deviations. A curve is flat beyond them."""


def tamed(column: Column) -> Column:
    """Numbers come out with mean 0 and variance 1."""
    if column.states:
        return column
    present = column.present()
    known = _standard(column.values[present])
    squares = known * known
    if squares @ squares > _MOST_KURTOSIS * len(known):
        _, rank, counts = np.unique(known, return_inverse=True, return_counts=True)
        known = _standard(ndtri((counts.cumsum() - counts / 2) / len(known))[rank])
    return replace(column, values=_among(known, present))


def curve_of(column: Column) -> Column | None:
    """Of a `tamed` numeric column; None if it has only two values."""
    present = column.present()
    known = column.values[present].astype(float)
    squares = np.minimum(known * known, _FARTHEST**2)
    squares -= squares.mean() + known * (known @ squares) / len(known)
    if squares.std() < 1e-4:
        return None
    return Column(column.name, NUMERIC, _among(_standard(squares), present))


def _standard(values: Floats) -> Floats:
    return standardised(values[:, None])[:, 0] * math.sqrt(len(values))


def _among(known: Floats, present: Flags) -> NDArray[np.float32]:
    values = np.full(len(present), np.nan, np.float32)
    values[present] = known
    return values
