"""The terms by which the given columns may act: curves, products and steps."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, product

import numpy as np

from perpend.data.independence._coding import by_frequency, ranks, standard_units
from perpend.data.independence._outcome import special
from perpend.data.independence._projection import Projection, sums_of_squares
from perpend.data.independence._sample import Sample, numbers_of
from perpend.graphs.arrays import Floats, Longs

_MOST_TERMS, _MOST_SPARE = 160, 320
_ROWS_A_TERM = 6
_CUBIC = 3
_WAVES = 4
"""The highest frequency of a number within a product."""


class Number:
    """A numeric column in the forms that terms are made of."""

    def __init__(self, values: Floats) -> None:
        self.line = standard_units(values)
        self.rank = ranks(values)
        self.score: Floats = special().ndtri(self.rank)

    def waves(self, count: int) -> Floats:
        """Cosines of the rank, with 1 to `count` half periods."""
        waves = np.empty((count + 1, len(self.rank)))
        waves[0], waves[1] = 1, np.cos(np.pi * self.rank)
        for k in range(2, count + 1):
            waves[k] = 2 * waves[1] * waves[k - 1] - waves[k - 2]
        return waves[1:]

    @cached_property
    def order(self) -> Longs:
        return self.rank.argsort()

    def best_step(self, residuals: Floats) -> Floats:
        """The indicator of the cut at which the residuals jump most."""
        sums = np.abs(residuals.take(self.order[:-1], axis=1).cumsum(axis=1)).max(axis=0)
        rising = self.rank[self.order]
        return np.asarray(self.rank > rising[(sums * (rising[1:] > rising[:-1])).argmax()], float)


def spline(values: Floats, size: int) -> Floats:
    """About `size` B-splines, cubic if there are enough, by de Boor's recurrence.

    The knots are quantiles, somewhat denser in the tails. So a skewed column is followed where its
    rows lie, and a wild value is fitted by the outermost spline alone.
    """
    degree, rows = min(size, _CUBIC), len(values)
    even = np.linspace(0, 1, size - degree + 2)
    shares = (even + np.sin(np.pi / 2 * even) ** 2) / 2
    breaks = np.unique(np.sort(values)[np.rint(shares * (rows - 1)).astype(int)])
    if len(breaks) < 2:
        return np.empty((0, rows))
    piece = breaks[1:-1].searchsorted(values, side="right")
    knots = breaks[np.arange(-degree, len(breaks) + degree).clip(0, len(breaks) - 1)]
    near = knots[piece + np.arange(1, 2 * degree + 1)[:, None]] - values
    active = np.ones((1, rows))
    for level in range(1, degree + 1):
        below, above = near[degree - level : degree], near[degree : degree + level]
        shared = active / (above - below)
        active = np.zeros((level + 1, rows))
        active[:-1] = shared * above
        active[1:] -= shared * below
    splines = np.zeros((len(breaks) - 1 + degree, rows))
    splines[piece + np.arange(degree + 1)[:, None], np.arange(rows)] = active
    return splines


class Terms:
    """The regression on the given columns that both sides start from, and what they may add to it.

    `units` is the number of independent observations, which sets how many terms are afforded.
    Splines of each number come first, and then products from the simplest up.
    """

    def __init__(self, sample: Sample, units: int) -> None:
        self.numbers = [Number(values) for values in numbers_of(sample.given)]
        self.strata = Projection(sample.codes(sample.given))
        units = min(units, sample.length - len(self.strata.sizes))
        budget = min(max(units // _ROWS_A_TERM, _CUBIC), _MOST_TERMS)
        self.room = units // (4 * _ROWS_A_TERM)
        """How many terms one side may add at a time."""
        afforded = 2 * budget // (3 * max(len(self.numbers), 1)) - 1
        size = max(min(round(1.5 * units ** (1 / 3)), afforded), min(_CUBIC, afforded + 1), 1)
        self.size = size
        curves = [spline(number.line, size) for number in self.numbers]
        if size >= _CUBIC:
            curves += [number.score[None] for number in self.numbers]
        count = max(budget - (size + 1) * len(self.numbers), 0)
        products = list(islice(self._products(sample), count + _MOST_SPARE))
        matrix = np.reshape(products, (len(products), sample.length))
        self.shared = self.strata.extended(np.vstack([*curves, matrix[:count]]))
        self.spare = matrix[count:]
        """Products that were not afforded."""
        self.spare_lengths = np.sqrt(sums_of_squares(self.spare)).clip(1e-150)

    def _products(self, sample: Sample) -> Iterator[Floats]:
        numbers = self.numbers
        if not numbers:
            return
        categories = [each.values for each in sample.given if each.states]
        if len(categories) > 1:
            categories.append(self.strata.strata)
        pairs = list(combinations(range(len(numbers)), 2))
        waves = [number.waves(_WAVES) for number in numbers] if pairs or categories else []

        def by_state(terms: Sequence[Floats]) -> Iterator[Floats]:
            for codes in map(by_frequency, categories):
                for state in range(np.count_nonzero(np.bincount(codes) > len(terms) + 2)):
                    yield from (term * (codes == state) for term in terms)

        def crossed(*frequencies: tuple[int, int]) -> Iterator[Floats]:
            for (j, k), (a, b) in product(frequencies, pairs):
                yield waves[a][j - 1] * waves[b][k - 1]

        yield from (numbers[a].line * numbers[b].line for a, b in pairs)
        yield from by_state([number.line for number in numbers])
        yield from (numbers[a].score * numbers[b].score for a, b in pairs)
        yield from by_state([number.score**2 for number in numbers])
        yield from crossed((1, 1), (1, 2), (2, 1))
        yield from by_state([each[0] for each in waves])
        yield from (a.line * b.line * c.line for a, b, c in combinations(numbers, 3))
        yield from by_state([numbers[a].line * numbers[b].line for a, b in pairs])
        yield from crossed((2, 2), (1, 3), (3, 1))
        yield from by_state([wave for each in waves for wave in each[1:]])
        yield from crossed((2, 3), (3, 2), (1, 4), (4, 1), (3, 3), (2, 4), (4, 2), (4, 4))
