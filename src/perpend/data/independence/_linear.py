"""The classical tests, in which numbers enter linearly.

Numbers get the partial correlation, or Wilks's Λ for sets. A mixture of numbers and categories gets
the likelihood ratio of linear or logistic regressions, fitted apart in each stratum. Categories
alone get G². They are exact or nearly so in small normal samples, and wrong when a given column
acts through a curve.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Floats, Longs
from perpend.data.independence._coding import joined
from perpend.data.independence._g_squared import permuted_if_sparse
from perpend.data.independence._likelihood_ratios import Canonical, Term, linear_term, logistic_term
from perpend.data.independence._outcome import Outcome, by_chi_squared, special
from perpend.data.independence._permutation import Draws
from perpend.data.independence._sample import Sample, Side, Untestable, numbers_of
from perpend.messages import Text


def linear_test(sample: Sample, draws: Draws) -> Outcome:
    if not sample.numeric:
        return permuted_if_sparse(sample, draws)
    sample = sample.expanded()
    if any(each.states for each in sample.x + sample.y + sample.given):
        return _mixed(sample, draws)
    return _numeric(*(_Matrix.of(sample, side).numbers for side in sample[:3]))


class _Matrix(NamedTuple):
    codes: Longs
    """The categories of a side, joined into one."""
    numbers: Floats

    @classmethod
    def of(cls, sample: Sample, side: Side) -> "_Matrix":
        numbers = numbers_of(side)
        return cls(sample.codes(side), np.reshape(numbers, (len(numbers), sample.length)).T)


def _numeric(x: Floats, y: Floats, given: Floats) -> Outcome:
    found, rows = Canonical(x, y, given), len(x)
    (p, q), spare = found.sizes, found.spare
    if spare < 1 or (not p * q and rows <= given.shape[1] + 2):
        raise Untestable(Text("untestable.few"))
    if not p * q:
        raise Untestable(Text("untestable.determined" if given.size else "untestable.fixed"))
    effect = math.sqrt(-math.expm1(found.log_wilks))
    if x.shape[1] == y.shape[1] == 1:
        r = math.copysign(effect, found.sign(x, y))
        t = math.sqrt(spare * math.expm1(-found.log_wilks))
        p_value = 2 * float(special().stdtr(spare, -t))
        return Outcome("partial_correlation", r, spare, p_value, effect, rows)
    # Rao's F, which is exact when a side has at most two columns.
    root = math.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) if p * p + q * q > 5 else 1
    df = root * (spare + (p + q - 3) / 2) - (p * q - 2) / 2
    f = math.expm1(-found.log_wilks / root) * df / (p * q)
    return Outcome("wilks", f, p * q, float(special().fdtrc(p * q, df, f)), effect, rows)


def _mixed(sample: Sample, draws: Draws) -> Outcome:
    """By the chain rule: the numbers of X against all of Y, given the categories of X; the numbers
    of Y against the categories of X, given those of Y; and the categories against each other.
    Each is fitted apart in each stratum of the categories that it is given."""
    x, y, given = (_Matrix.of(sample, side) for side in sample[:3])
    rows = sample.length
    terms: list[Term] = []

    def add(strata: list[Longs], term: Callable[[Longs], Term]) -> None:
        terms.extend(map(term, _rows_by_stratum(joined(strata, rows))))

    def linear(response: Floats, predictors: Floats, codes: Longs, some: Longs) -> Term:
        return linear_term(response[some], predictors[some], codes[some], given.numbers[some])

    def logistic(some: Longs) -> Term:
        return logistic_term(x.codes[some], y.codes[some], given.numbers[some])

    if x.numbers.size:
        add([given.codes, x.codes], lambda some: linear(x.numbers, y.numbers, y.codes, some))
    if y.numbers.size and x.codes.any():
        nothing = np.empty((rows, 0))
        add([given.codes, y.codes], lambda some: linear(y.numbers, nothing, x.codes, some))
    if x.codes.any() and y.codes.any():
        if given.numbers.size:
            add([given.codes], logistic)
        else:
            terms.append(_categorical_term(sample, draws))
    statistic, df = sum(term.statistic for term in terms), sum(term.df for term in terms)
    if not df:
        raise Untestable(Text("untestable.mixed"))
    return by_chi_squared("likelihood_ratio", statistic, df, rows)


def _categorical_term(sample: Sample, draws: Draws) -> Term:
    """The categories of X against those of Y, as the χ² that has their p-value."""
    x, y = (tuple(each for each in side if each.states) for side in sample[:2])
    try:
        found = permuted_if_sparse(sample._replace(x=x, y=y), draws)
    except Untestable:
        return Term()
    statistic, df, p_value = found.statistic or 0.0, found.df or 0, found.p_value or 0.0
    if found.method == "g2" or p_value < 1e-300:
        return Term(statistic, df)
    return Term(float(special().chdtri(df, p_value)), df)


def _rows_by_stratum(strata: Longs) -> Iterator[Longs]:
    """The rows of each stratum that is large enough for a linear fit."""
    order, stops = strata.argsort(kind="stable"), np.bincount(strata).cumsum().tolist()
    return (order[a:b] for a, b in zip([0, *stops], stops, strict=False) if b - a > 2)
