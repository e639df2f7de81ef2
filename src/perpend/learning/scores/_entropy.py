"""Entropies from histograms. Each row is shared between its two nearest bins, so that they change
smoothly with the regression that they judge."""

import math

import numpy as np

from perpend._jit import summing
from perpend.graphs.arrays import Floats
from perpend.learning.regression import Singles

BINS = 49
_NOISE_REACH, _INDEX_REACH = 6.0, 3.0
"""The histograms reach so many standard deviations either way."""
_OVERFIT = 1 / 3
"""What such a bin gains by chance."""
_DOUBT = 5.0
"""Normal noise seldom gains as much beyond that, so linear Gaussian DAGs tie as they should."""


@summing
def _tally(values: Singles, sides: Singles, low: float, step: float, counts: Floats) -> None:
    """`counts[bin, side]`, where the side of a row is 0 if it is negative, and 1 if positive."""
    last, scale = np.float32(len(counts) - 1.001), np.float32(1 / step)
    for k in range(len(counts)):
        counts[k, 0] = counts[k, 1] = 0.0
    for row in range(len(values)):
        place = min(max((values[row] - np.float32(low)) * scale, np.float32(0)), last)
        k, side, inside = np.uint32(place), np.uint32(sides[row] > 0), np.float32(sides[row] != 0)
        share = (place - np.float32(k)) * inside
        counts[k, side] += inside - share
        counts[k + np.uint32(1), side] += share


@summing
def _n_log_n(count: float) -> float:
    return count * math.log(count) if count > 0 else 0.0


@summing
def non_normality(residuals: Singles, spread: float, counts: Floats) -> float:
    """What centred residuals gain in log-likelihood from a density of their own over the normal."""
    step, rows = 2 * _NOISE_REACH / (BINS - 1), len(residuals)
    _tally(residuals, residuals, -_NOISE_REACH * spread, step * spread, counts)
    blurred = 2 * math.pi * math.e * (1 + step * step / 6)
    gain = rows * (math.log(blurred) / 2 - math.log(rows * step)) - _DOUBT
    for k in range(BINS):
        count = counts[k, 0] + counts[k, 1]
        gain += _n_log_n(count) - _OVERFIT * min(count, 1.0)
    return max(gain, 0.0)


@summing
def split_information(index: Singles, sides: Singles, counts: Floats) -> float:
    """The log-likelihood that a two-way split gains from any smooth function of the index, such as
    the logistic. Rows whose side is zero are not in the split."""
    rows, total, squares = np.float32(0), np.float32(0), np.float32(0)
    for row in range(len(index)):
        inside = np.float32(sides[row] != 0)
        rows += inside
        total += inside * index[row]
        squares += inside * index[row] * index[row]
    mean = total / max(rows, 1.0)
    reach = _INDEX_REACH * math.sqrt(max(squares / max(rows, 1.0) - mean * mean, 0.0))
    if reach < 1e-3:
        return 0.0
    bins = min(int(2 * rows ** (1 / 3)) + 1, BINS)
    _tally(index, sides, mean - reach, 2 * reach / (bins - 1), counts[:bins])
    gain, below, above = _OVERFIT, 0.0, 0.0
    for k in range(bins):
        first, second = counts[k, 0], counts[k, 1]
        gain += _n_log_n(first) + _n_log_n(second) - _n_log_n(first + second)
        gain -= _OVERFIT * min(first, second, 1.0)
        below, above = below + first, above + second
    return gain + _n_log_n(below + above) - _n_log_n(below) - _n_log_n(above)
