"""The permutation test for categories: G² against random contingency tables with fixed margins.

Each is drawn cell by cell from hypergeometric distributions, with the margins of each stratum. So
a draw costs as much as there are cells, however many rows they count.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._jit import Kernel, lean, small
from perpend._support.arguments import generator
from perpend._support.arrays import Floats, Longs
from perpend.data.independence._coding import joined
from perpend.data.independence._contingency import Contingency, contingency_of
from perpend.data.independence._outcome import ALPHA, Outcome, effect_size, special
from perpend.data.independence._sample import Sample, Untestable
from perpend.messages import Text

PERMUTATIONS = 9_999

_ENOUGH = 30
"""Permuting stops once so many tables were as extreme as the data (Besag and Clifford 1991)."""
_MOST_WORK, _SLICE = 5e7, 2e6
"""The cells drawn for one test, if that gives 499 draws or more; and between checks for Ctrl-C."""
_MANY, _CAUTION = 200, 1.5
"""If that cuts the draws short, and none was as extreme, a G² with so many degrees of freedom is
taken for a multiple of χ² with the mean of the draws, and so many times their variance."""
_TABULATED = 1_000_000
"""How many factorials are worked out beforehand."""


class Draws(NamedTuple):
    """What a test needs if it draws random numbers."""

    seed: int = 0
    permutations: int = PERMUTATIONS


def permutation_test(sample: Sample, draws: Draws) -> Outcome:
    return by_permutation(contingency_of(sample), draws)


def by_permutation(contingency: Contingency, draws: Draws) -> Outcome:
    tables = _RandomTables(contingency)
    if tables.least_p() > ALPHA:
        raise Untestable(Text("untestable.few"))
    p_value, mean = tables.permuted(draws.permutations, generator(draws.seed))
    effect = effect_size(contingency.statistic, mean, contingency.rows)
    return Outcome(
        "permutation", contingency.statistic, contingency.df, p_value, effect, contingency.rows
    )


class Margins:
    """How often each state of one side occurs in each stratum, the strata in order."""

    def __init__(self, strata: Longs, side: Longs, counts: Floats) -> None:
        codes = joined([strata, side], len(side))
        self.counts = np.bincount(codes, counts).astype(np.int64)
        self.stratum = np.empty(len(self.counts), np.int64)
        self.stratum[codes] = strata
        self.states = np.bincount(self.stratum)
        self.cuts = np.append(0, self.states.cumsum())

    def summed(self, values: NDArray[Any]) -> Floats:
        return np.bincount(self.stratum, values).astype(float)


class _RandomTables:
    """All the contingency tables that have the margins of an observed one."""

    def __init__(self, contingency: Contingency) -> None:
        rest, y = np.divmod(contingency.cells, contingency.width)
        strata, x = np.divmod(rest, contingency.height)
        strata = joined([strata], len(strata))
        self._x, self._y = (
            Margins(strata, x, contingency.counts),
            Margins(strata, y, contingency.counts),
        )
        self._totals = np.bincount(strata, contingency.counts).astype(np.int64)
        self._cells = float(contingency.counts @ np.log(contingency.counts))
        self._free = (self._x.states - 1) * (self._y.states - 1)
        self.statistic, self.df = contingency.statistic, contingency.df

    def _sides(self) -> tuple[Margins, Margins]:
        return self._x, self._y

    def _log_arrangements(self, side: Margins) -> Floats:
        return np.asarray(
            special().gammaln(self._totals + 1) - side.summed(special().gammaln(side.counts + 1))
        )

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
                special().gammaln(side.counts + other.states[side.stratum])
                - special().gammaln(side.counts + 1)
                - special().gammaln(other.states[side.stratum])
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
        slack = min(1e-9 * (self._cells + 1), 1e-3 + 1e-15 * self._cells)  # For rounding.
        goal = self._cells - np.minimum(*fixed)[self._free == 0].sum() - slack
        cost = int(np.minimum(self._free, self._totals * y.states).sum())
        cost *= 1 + math.isqrt(self._totals.max()) // 1000  # A draw steps further in large counts.
        wanted, affordable = most, max(499, int(_MOST_WORK / cost))
        most = _ENOUGH if certain else min(wanted, affordable)
        log_factorials = special().gammaln(np.arange(min(self._totals.max() + 1, _TABULATED)) + 1.0)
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
            p_value = min(p_value, special().chdtrc(mean / scale, self.statistic / scale))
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
def _hypergeometric(
    good: int, pool: int, draws: int, log_factorials: Floats, uniform: float
) -> int:
    """A hypergeometric variate, by inversion, stepping outward from the mode."""
    bad = pool - good
    least, most = max(0, draws - bad), min(good, draws)
    if least == most:
        return most
    low = high = min(max(int((draws + 1.0) * (good + 1.0) / (pool + 2.0)), least), most)
    log = _log_choose(good, low, log_factorials) + _log_choose(bad, draws - low, log_factorials)
    log -= _log_choose(pool, draws, log_factorials)
    below = above = math.exp(log)
    uniform -= above
    last = low
    while uniform > 0 and (low > least or high < most) and above + below > 1e-300:
        if high < most:
            above *= float(good - high) * (draws - high) / ((high + 1.0) * (bad - draws + high + 1))
            high += 1
            uniform, last = uniform - above, high
        if uniform > 0 and low > least:
            below *= float(low) * (bad - draws + low) / ((good - low + 1.0) * (draws - low + 1))
            low -= 1
            uniform, last = uniform - below, low
    return last


@small
def _log_choose(count: int, chosen: int, log_factorials: Floats) -> float:
    if count < len(log_factorials):
        return float(
            log_factorials[count] - log_factorials[chosen] - log_factorials[count - chosen]
        )
    return math.lgamma(count + 1) - math.lgamma(chosen + 1) - math.lgamma(count - chosen + 1)
