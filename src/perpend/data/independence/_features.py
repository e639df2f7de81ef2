"""The features of one side of a statement, each less what the given columns predict of it.

A side is fitted from its own values and the given columns alone. So under independence the
residuals of the two sides are independent too, whatever terms each has chosen.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Floats
from perpend.data.independence._coding import by_frequency, indicators, standard_units
from perpend.data.independence._curves import Number
from perpend.data.independence._projection import EXACT, Projection, sums_of_squares
from perpend.data.independence._refinement import with_own_curve, with_wanted_terms
from perpend.data.independence._sample import Sample, Side, Variable, numbers_of
from perpend.data.independence._terms import Terms

MOST_STATES = 32
"""The most joint states of a side that are told apart. The rarest of more are pooled."""
_WAVES, _LEADING = 8, 3
_BOUND = 2.5
"""Residuals are squeezed to within this many standard deviations, so no row can decide a test."""


class Features(NamedTuple):
    residuals: Floats
    cuts: tuple[int, int, int, int]
    """The boundaries of the three kinds of feature. The levels are the indicators of the states and
    each number's residual. The sizes say how large each such residual is, with products if the side
    has several columns. The waves are cosines of each number's rank."""
    projection: Projection


def pooled(sample: Sample, side: Side) -> Side:
    """The side with its categories joined into one, whose states are numbered by frequency."""
    numbers = tuple(each for each in side if not each.states)
    if len(numbers) == len(side):
        return side
    codes = by_frequency(sample.codes(side)).clip(max=MOST_STATES - 1)
    return (Variable("", codes, int(codes.max()) + 1), *numbers)


def state_features(side: Side, rows: int) -> Floats:
    """The indicators of the states of a `pooled` side. Two states need only one."""
    codes, states = side[0].values, side[0].states
    count = 1 if states == 2 else states
    return indicators(codes, count if states > 1 else 0).reshape(-1, rows)


def features_of(side: Side, terms: Terms) -> Features:
    """The features of a `pooled` side, each less its regression on the given columns."""
    rows, projection = len(side[0].values), terms.shared
    states = state_features(side, rows)
    levels, sizes, waves = [], [], []
    for number in map(Number, numbers_of(side)):
        response = best_scale(number, terms)
        projection = with_own_curve(projection, response, terms)
        projection, left = with_wanted_terms(projection, response[0], terms)
        if _is_function(left, terms):
            left, number = np.zeros(rows), Number(np.zeros(rows))
        level = _BOUND * np.tanh(left / (_BOUND * 1.25 * np.abs(left).sum() / rows or 1))
        levels.append(level)
        sizes.append(np.sqrt(level * level + 0.25))
        waves.append(number.waves(_WAVES)[1:])
    products = [a * b for a, b in combinations(levels, 2)]
    products += [state * level for state in states[:_LEADING] for level in levels]
    level = np.reshape([*states, *levels], (-1, rows))
    size = np.reshape([*sizes, *products[:MOST_STATES]], (-1, rows))
    if len(states):
        projection = with_own_curve(projection, states, terms, also_linear=True)
    for feature in (*states[:_LEADING], *sizes):
        projection, _ = with_wanted_terms(projection, feature, terms)
    residuals = projection.residuals_or_zero(np.concatenate([level, size, *waves]))
    return Features(residuals, (0, len(level), len(level) + len(size), len(residuals)), projection)


def best_scale(number: Number, terms: Terms) -> Floats:
    """The normal scores, or the values themselves if those are better predicted from other rows.

    Causes that add up on one scale need products on another, and few products are afforded.
    """
    both = np.array([standard_units(number.score), number.linear])
    if not terms.numbers:
        return both[:1]
    left = terms.shared.residuals(both)
    errors = sums_of_squares(left / np.maximum(1 - terms.shared.leverage, 0.1))
    return both[1:] if errors[1] < errors[0] else both[:1]


def _is_function(left: Floats, terms: Terms) -> bool:
    """Whether the residuals of a response with variance 1 hold no noise: they vanish, or are tiny
    and change smoothly along a given number, as the error of a spline does."""
    square = left @ left
    if square > 1e-3 * len(left):
        return False
    jumps = (np.abs(np.diff(left[number.order])).sum() for number in terms.numbers)
    smooth = min(jumps, default=math.inf) < 0.25 * np.abs(left).sum()
    return bool(smooth or square <= EXACT * len(left))
