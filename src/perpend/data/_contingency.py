"""G² for any categorical columns, and its permutation test.

Only the cells that occur are held, so the cost follows the rows and not the product of the states.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, gammaln

from perpend._jit import Kernel, lean
from perpend.graphs.arrays import Floats, Longs

_ENOUGH = 30
"""Permuting stops once so many tables were as extreme as the data (Besag and Clifford 1991)."""
_MOST_WORK, _SLICE = 5e7, 2e6
"""Cells drawn for one test, unless that gives under 499 tables; and between looks at Ctrl-C."""
_MANY, _CAUTION = 200, 1.5
"""If that cuts the draws short, and none was as extreme, a G² with so many degrees of freedom is
taken for a multiple of χ² with the mean of the draws, and so many times their variance."""


def joined(columns: Sequence[NDArray[Any]], rows: int) -> Longs:
    """One number for each combination of states that occurs, from 0 up, in sorted order."""
    codes, span = np.zeros(rows, np.int64), 1
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if span * size > 1 << 60:
            codes, span = _dense(codes, span), rows
        codes, span = codes * size + column, span * size
    return _dense(codes, span)


def _dense(codes: Longs, span: int) -> Longs:
    if span > 4 * len(codes):
        return np.asarray(np.unique(codes, return_inverse=True)[1])
    return np.asarray(((np.bincount(codes) > 0).cumsum() - 1)[codes])


def _n_log_n(counts: Longs) -> float:
    return float(counts @ np.log(counts))


class Margins:
    """How often each state of one side occurs in each stratum, the strata in order."""

    def __init__(self, strata: Longs, side: Longs) -> None:
        self.codes = joined([strata, side], len(side))
        self.counts = np.bincount(self.codes)
        self.stratum = np.empty(len(self.counts), np.int64)
        self.stratum[self.codes] = strata
        self.states = np.bincount(self.stratum)
        self.cuts = np.append(0, self.states.cumsum())

    def summed(self, values: NDArray[Any]) -> Floats:
        return np.bincount(self.stratum, values).astype(float)


class Contingency:
    def __init__(self, x: Longs, y: Longs, strata: Longs) -> None:
        self._x, self._y = Margins(strata, x), Margins(strata, y)
        self._totals = np.bincount(strata)
        self._cells = _n_log_n(np.bincount(joined([self._x.codes, y], len(y))))
        margins = _n_log_n(self._x.counts) + _n_log_n(self._y.counts) - _n_log_n(self._totals)
        self.statistic = max(2 * (self._cells - margins), 0.0)
        self._free = (self._x.states - 1) * (self._y.states - 1)
        self.df = int(self._free.sum())
        by_x, by_y = (self._totals * side.summed(1 / side.counts) - 1 for side in self._sides())
        self.bias = float((by_x * by_y / (6 * self._totals)).sum())
        """How far the mean of G² lies above its degrees of freedom, by Williams's formula."""

    def _sides(self) -> tuple[Margins, Margins]:
        return self._x, self._y

    def _log_arrangements(self, side: Margins) -> Floats:
        return np.asarray(gammaln(self._totals + 1) - side.summed(gammaln(side.counts + 1)))

    def least_p(self) -> float:
        """No table with these margins is less likely than this."""
        return math.exp(-np.minimum(*map(self._log_arrangements, self._sides())).sum())

    def _bound(self) -> float:
        """An upper bound on the exact p-value: the number of tables times the likeliest of those
        that are as extreme, whose multinomial coefficient is at most exp(rows × entropy)."""
        varies, log = self._free > 0, -self.statistic / 2
        for side in self._sides():
            entropy = side.summed(side.counts * np.log(self._totals[side.stratum] / side.counts))
            log += (entropy - self._log_arrangements(side))[varies].sum()
        tables = (  # Each row of a table is one way to deal its total among the columns.
            side.summed(
                gammaln(side.counts + other.states[side.stratum])
                - gammaln(side.counts + 1)
                - gammaln(other.states[side.stratum])
            )
            for side, other in (self._sides(), self._sides()[::-1])
        )
        return math.exp(min(0.0, log + np.minimum(*tables).sum()))

    def permuted(self, most: int, rng: np.random.Generator) -> tuple[float, float]:
        """The p-value from up to `most` random tables with the margins of each stratum, and the
        mean of their G². Where a bound is lower than they could show, it is the p-value."""
        bound = self._bound()
        certain = bound < 1 / (most + 1)
        x, y, varied = self._x, self._y, np.flatnonzero(self._free)
        fixed = (side.summed(side.counts * np.log(side.counts)) for side in self._sides())
        goal = self._cells - np.minimum(*fixed)[self._free == 0].sum() - 1e-9 * (self._cells + 1)
        cost = int(np.minimum(self._free, self._totals * y.states).sum())
        wanted, most = most, _ENOUGH if certain else min(most, max(499, int(_MOST_WORK / cost)))
        log_factorials = gammaln(np.arange(self._totals.max() + 1) + 1.0)
        drawn, hits, moments = 0, 0, np.zeros(2)
        while drawn < most and hits < _ENOUGH:
            count = min(most - drawn, 1 + int(_SLICE / cost))
            margins = x.counts, x.cuts, y.counts, y.cuts
            more, found = _permute.for_work(10 * count * cost)(
                *margins, varied, log_factorials, goal, count, _ENOUGH - hits, moments, rng
            )
            drawn, hits = drawn + more, hits + found
        p_value = hits / drawn if hits == _ENOUGH else (hits + 1) / (drawn + 1)
        shift, square = (2 * moments[0] / drawn, 4 * moments[1] / drawn)
        mean = float(self.statistic + shift)
        if certain:
            return bound, mean
        if not hits and most < wanted and self.df >= _MANY:
            scale = _CAUTION * (square - shift**2) / (2 * mean)
            p_value = min(p_value, chdtrc(mean / scale, self.statistic / scale))
        return float(p_value), mean


@Kernel
def _permute(
    x: Longs,
    x_cuts: Longs,
    y: Longs,
    y_cuts: Longs,
    strata: Longs,
    log_factorials: Floats,
    goal: float,
    count: int,
    enough: int,
    moments: Floats,
    rng: np.random.Generator,
) -> tuple[int, int]:
    """The tables drawn, and those whose sum of n log n reached the goal. Its excess over the goal,
    and the square of that, are added to the moments."""
    left, hits = y.copy(), 0
    for drawn in range(count):
        score = 0.0
        for stratum in strata:
            unplaced = 0
            for j in range(y_cuts[stratum], y_cuts[stratum + 1]):
                left[j] = y[j]
                unplaced += y[j]
            for i in range(x_cuts[stratum], x_cuts[stratum + 1]):
                wanted, pool, j = x[i], unplaced, y_cuts[stratum]
                unplaced -= wanted
                while wanted:
                    cell = _hypergeometric(left[j], pool, wanted, log_factorials, rng.random())
                    pool -= left[j]
                    left[j] -= cell
                    wanted -= cell
                    j += 1
                    if cell > 1:
                        score += cell * math.log(cell)
        hits += score >= goal
        moments[0] += score - goal
        moments[1] += (score - goal) ** 2
        if hits == enough:
            return drawn + 1, hits
    return count, hits


@lean
def _hypergeometric(good: int, pool: int, draws: int, log_f: Floats, uniform: float) -> int:
    """By inversion, stepping outward from the mode."""
    bad = pool - good
    least, most = max(0, draws - bad), min(good, draws)
    if least == most:
        return most
    low = high = (draws + 1) * (good + 1) // (pool + 2)
    log = log_f[good] + log_f[bad] + log_f[draws] + log_f[pool - draws] - log_f[pool]
    log -= log_f[low] + log_f[good - low] + log_f[draws - low] + log_f[bad - draws + low]
    below = above = math.exp(log)
    uniform -= above
    last = low
    while uniform > 0 and (low > least or high < most):
        if high < most:
            above *= (good - high) * (draws - high) / ((high + 1) * (bad - draws + high + 1))
            high += 1
            uniform, last = uniform - above, high
        if uniform > 0 and low > least:
            below *= low * (bad - draws + low) / ((good - low + 1) * (draws - low + 1))
            low -= 1
            uniform, last = uniform - below, low
    return last
