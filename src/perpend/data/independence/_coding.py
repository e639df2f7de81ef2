"""Other ways to write columns: joint states, ranks, normal scores and standard units."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._support.arrays import Floats, Longs
from perpend.data.independence._outcome import special


def joined(columns: Sequence[NDArray[Any]], rows: int) -> Longs:
    """One number for each combination of states that occurs, from 0 up, in sorted order."""
    codes, span = np.zeros(rows, np.int64), 1
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if span * size > 1 << 60:
            codes, span = _dense(codes, span), rows
        codes, span = codes * size + column, span * size
    return _dense(codes, span) if len(columns) else codes


def _dense(codes: Longs, span: int) -> Longs:
    if span > 4 * len(codes):
        return np.asarray(np.unique(codes, return_inverse=True)[1])
    return np.asarray(((np.bincount(codes) > 0).cumsum() - 1)[codes])


def by_frequency(codes: NDArray[Any]) -> Longs:
    """The same states, numbered from the commonest to the rarest."""
    order = np.argsort(-np.bincount(codes), kind="stable")
    return np.asarray(order.argsort()[codes])


def indicators(codes: Longs, count: int) -> Floats:
    """A row of zeros and ones for each of the first `count` states."""
    return np.asarray(codes == np.arange(count)[:, None], float)


def ranks(values: Floats, order: Longs | None = None) -> Floats:
    """Mid-ranks, between 0 and 1. `order` sorts the values, if that is known already."""
    order = values.argsort() if order is None else order
    rising, found = values[order], np.empty(len(values))
    rises = (rising[1:] > rising[:-1]).nonzero()[0]
    if len(rises) == len(values) - 1:
        found[order] = np.arange(0.5, len(values)) / len(values)
        return found
    cuts = np.concatenate(([0], rises + 1, [len(values)]))
    found[order] = ((cuts[1:] + cuts[:-1]) / (2 * len(values))).repeat(cuts[1:] - cuts[:-1])
    return found


def normal_scores(values: Floats) -> Floats:
    return np.asarray(special().ndtri(ranks(values)))


def standardised(columns: Floats) -> Floats:
    """Centred and of length 1; a constant column is left out."""
    columns = columns[:, np.ptp(columns, axis=0) > 0]
    centred = columns / np.abs(columns).max(axis=0, initial=0)  # So that no square overflows.
    centred -= centred.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred, axis=0))


def standard_units(values: Floats) -> Floats:
    """With mean 0 and variance 1, or all 0."""
    centred = values / (np.abs(values).max() or 1)
    centred -= centred.sum() / len(values)
    centred /= math.sqrt(centred @ centred / len(values)) or 1
    return np.asarray(centred)
