"""Entropies from histograms, which judge the fits of the regression score.

Each row is shared between its two nearest bins, so that an entropy changes smoothly with the fit.
Where rows repeat each other, as in groups, a histogram gains `repeats` times as much by chance.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._jit import summing
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Floats, Longs
from perpend.learning.regression import Singles

BINS = 49
_SHARE_BITS, _SUM_BITS = 12, 36
_NOISE_REACH, _INDEX_REACH = 6.0, 3.0
"""The histograms reach so many standard deviations either way."""
_OVERFIT = 1 / 3
"""The log-likelihood that one bin gains by chance."""
_MARGIN = 5.0
"""A histogram seldom gains as much beyond that where the normal density or the logistic link is
right. So it counts only where they are wrong, and linear Gaussian DAGs tie as they should."""
_NEWTON_STEPS = 6


class Histogram(NamedTuple):
    """Scratch space for one histogram."""

    counts: Floats
    """`counts[bin, side]`"""
    codes: NDArray[np.uint32]
    """For each row, its lower bin and its side, above the share of it that goes to the next bin."""
    sums: Longs
    """For each bin and side, the number of its rows above the sum of those shares."""

    @classmethod
    def of(cls, rows: int) -> "Histogram":
        return cls(np.empty((BINS, 2)), np.empty(rows, np.uint32), np.empty(3 * BINS, np.int64))


@summing
def _tally(
    values: Singles, sides: Singles, low: float, step: float, bins: int, into: Histogram
) -> None:
    """The side of a row is 0 if it is negative and 1 if positive. Otherwise it is not counted.

    The first loop runs on vectors, and leaves the second one whole-number addition for each row.
    """
    counts, codes, sums = into
    whole, stride = 1 << _SHARE_BITS, np.float32(BINS << _SHARE_BITS)
    last, scale = np.float32((bins - 1) * whole - 1), np.float32(whole / step)
    for row in range(len(values)):
        place = min(max((values[row] - np.float32(low)) * scale, np.float32(0)), last)
        side = np.float32(sides[row] >= 0) + np.float32(sides[row] == 0)
        codes[row] = np.int32(place + side * stride)
    for k in range(len(sums)):
        sums[k] = 0
    for code in codes:
        sums[np.uint32(code >> _SHARE_BITS)] += (1 << _SUM_BITS) + wide(code & (whole - 1))
    for half in range(2):
        carried = 0.0
        for k in range(bins):
            total = sums[half * BINS + k]
            passed = (total & ((1 << _SUM_BITS) - 1)) / whole
            counts[k, half], carried = carried + (total >> _SUM_BITS) - passed, passed


@summing
def _n_log_n(count: float) -> float:
    return count * math.log(count) if count > 0 else 0.0


@summing
def non_normality(residuals: Singles, spread: float, repeats: float, histogram: Histogram) -> float:
    """What centred residuals gain in log-likelihood from a density of their own over the normal."""
    step, rows = 2 * _NOISE_REACH / (BINS - 1), len(residuals)
    _tally(residuals, residuals, -_NOISE_REACH * spread, step * spread, wide(BINS), histogram)
    counts = histogram.counts
    blurred = 2 * math.pi * math.e * (1 + step * step / 6)
    gain = rows * (math.log(blurred) / 2 - math.log(rows * step)) - _MARGIN * repeats
    for k in range(BINS):
        count = counts[k, 0] + counts[k, 1]
        gain += _n_log_n(count) - _OVERFIT * min(count, repeats)
    return max(gain, 0.0)


@summing
def split_information(
    index: Singles, sides: Singles, repeats: float, histogram: Histogram
) -> float:
    """The log-likelihood that a two-way split gains from the index, through the logistic link or
    any smooth one that is clearly better. Rows whose side is zero are not in the split."""
    rows, total, squares = np.float32(0), np.float32(0), np.float32(0)
    for row in range(len(index)):
        inside = np.float32(sides[row] != 0)
        rows += inside
        total += inside * index[row]
        squares += inside * index[row] * index[row]
    if not rows:
        return 0.0
    mean = float(total) / float(rows)
    reach = _INDEX_REACH * math.sqrt(max(float(squares) / float(rows) - mean * mean, 0.0))
    if reach < 1e-3:
        return 0.0
    bins = min(int(2 * rows ** (1 / 3)) + 1, BINS)
    _tally(index, sides, mean - reach, 2 * reach / (bins - 1), bins, histogram)
    counts = histogram.counts
    gain, below, above = (_OVERFIT - _MARGIN) * repeats, 0.0, 0.0
    for k in range(bins):
        first, second = counts[k, 0], counts[k, 1]
        gain += _n_log_n(first) + _n_log_n(second) - _n_log_n(first + second)
        gain -= _OVERFIT * min(first, second, repeats)
        below, above = below + first, above + second
    if not below * above:
        return 0.0
    gain = max(gain, _logistic(counts, bins, math.log(above / below)))
    return gain + _n_log_n(below + above) - _n_log_n(below) - _n_log_n(above)


@summing
def _logistic(counts: Floats, bins: int, intercept: float) -> float:
    """The log-likelihood of the logistic regression of the side on the bin, by Newton's method."""
    slope, step = 0.0, 2 * _INDEX_REACH / (bins - 1)
    for _ in range(_NEWTON_STEPS):
        error, error_x, weight, weight_x, weight_xx = 0.0, 0.0, 1e-9, 0.0, 1e-9
        odds, growth = math.exp(intercept - slope * _INDEX_REACH), math.exp(slope * step)
        for k in range(bins):
            x, rows = k * step - _INDEX_REACH, counts[k, 0] + counts[k, 1]
            chance = odds / (1 + odds)
            missed, spread = counts[k, 1] - rows * chance, rows * chance * (1 - chance)
            error, error_x = error + missed, error_x + missed * x
            weight, weight_x = weight + spread, weight_x + spread * x
            weight_xx += spread * x * x
            odds *= growth
        turn = (weight * error_x - weight_x * error) / (weight * weight_xx - weight_x**2 + 1e-9)
        turn = min(max(turn, -2.0), 2.0)  # A full step can overshoot where one side is rare.
        intercept += min(max((error - weight_x * turn) / weight, -4.0), 4.0)
        slope += turn
        if abs(turn * error_x) < 0.1:
            break
    likelihood = 0.0
    for k in range(bins):
        logit = intercept + slope * (k * step - _INDEX_REACH)
        likelihood += counts[k, 1] * logit
        likelihood -= (counts[k, 0] + counts[k, 1]) * math.log(1 + math.exp(logit))
    return likelihood
