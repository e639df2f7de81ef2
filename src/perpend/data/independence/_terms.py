"""The regression on the given columns that both sides start from, and the products they may add."""

from functools import cached_property
from itertools import combinations, islice

import numpy as np

from perpend._support.arrays import Floats, Longs
from perpend.data.independence._coding import by_frequency, indicators
from perpend.data.independence._curves import CUBIC, Number
from perpend.data.independence._projection import Projection
from perpend.data.independence._sample import Sample, numbers_of

_MOST_TERMS, _ROWS_A_TERM = 160, 6
_WAVES = 3
"""The highest frequency of a number within a product."""
_MOST_STATES, _FEW_NUMBERS = 100, 4


class Terms:
    """Joint strata of the categories; a spline of each number; and, as far as the rows afford
    them, the products of two numbers and a slope of each number in each state.

    `units` is the number of independent observations.
    """

    def __init__(self, sample: Sample, units: int) -> None:
        self.numbers = [Number(values) for values in numbers_of(sample.given)]
        self.strata = self.shared = Projection.on(sample.codes(sample.given))
        self.linear_terms = np.reshape(
            [number.linear for number in self.numbers], (-1, sample.length)
        )
        units = min(units, sample.length - len(self.strata.sizes))
        self.room = min(units // (4 * _ROWS_A_TERM), 24)
        """How many terms one side may add at a time."""
        self.interacting = False
        """Whether a side has asked for products."""
        self.size = CUBIC
        """The number of functions in each spline."""
        if not self.numbers:
            return
        count, budget = len(self.numbers), min(max(units // _ROWS_A_TERM, CUBIC), _MOST_TERMS)
        wanted = round(1.4 * units ** (1 / 3) / count**0.25)
        self.size = max(min(wanted, budget // count - 1), min(CUBIC, budget // count), 1)
        curves = [number.splines(self.size) for number in self.numbers]
        if self.size > CUBIC:
            curves += [number.score[None] for number in self.numbers]
        self._states = self._indicators(sample)
        products = [
            *combinations(self.linear_terms, 2),
            *((a, b) for a in self._states for b in self.linear_terms),
        ]
        afforded = islice(products, max(budget - (self.size + 1) * count, 0))
        self.shared = self.strata.extended(
            np.concatenate([*curves, *([a * b] for a, b in afforded)])
        )

    def _indicators(self, sample: Sample) -> Floats:
        """The indicators of the common states of each category, and then of the joint strata."""
        categories = [each.values for each in sample.given if each.states]
        if len(categories) > 1:
            categories.append(self.strata.strata)
        found = [np.empty((0, sample.length))]
        for codes in map(by_frequency, categories):
            common = np.count_nonzero(np.bincount(codes) >= _ROWS_A_TERM)
            found.append(indicators(codes, min(int(common), _MOST_STATES)))
        return np.concatenate(found)[:_MOST_STATES]

    @cached_property
    def factors(self) -> "Factors | None":
        """None where there is nothing to multiply."""
        if len(self.numbers) < 2 and not len(self._states):
            return None
        own = [np.vstack([number.linear, number.waves(_WAVES)]) for number in self.numbers]
        owners = np.arange(len(own)).repeat(1 + _WAVES)
        others = list(self._states)
        if len(own) <= _FEW_NUMBERS:
            others += [a[1] * b[1] for a, b in combinations(own, 2)]
            others += [a * b for a, b in combinations(self.linear_terms, 2)]
        return Factors(np.vstack([*own, *others]), owners)


class Factors:
    """Functions of the given columns, any two of which make a term. The first are each of one
    number, their `owner`."""

    def __init__(self, factors: Floats, owners: Longs) -> None:
        self._factors, self._count = factors, len(owners)
        squares = factors**2
        usable = np.ones((len(owners), len(factors)))
        usable[:, : len(owners)] = owners[:, None] < owners
        self._weights = usable / (squares[: len(owners)] @ squares.T + 1e-100)
        self.products = int(usable.sum())

    def most_promising(self, residuals: Floats, count: int) -> Floats:
        """The products that agree best with the residuals, the best first."""
        sums = (self._factors[: self._count] * residuals) @ self._factors.T
        best = np.argsort(-(sums**2 * self._weights).ravel())[: min(count, self.products)]
        first, second = np.divmod(best, len(self._factors))
        return np.asarray(self._factors[first] * self._factors[second])
