"""The features of one side of a statement, each less what the given columns predict of it.

A side is fitted from its own values and the given columns alone. So under independence the
residuals of the two sides are independent too, whatever terms each has chosen.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from perpend.data.independence._coding import by_frequency, indicators, standard_units
from perpend.data.independence._projection import Projection, sums_of_squares
from perpend.data.independence._sample import Sample, Side, Variable, numbers_of
from perpend.data.independence._terms import Number, Terms, spline
from perpend.graphs.arrays import Floats

MOST_STATES = 32
"""Of a side's categories. The rarest of more are pooled."""
_WAVES = 8
_BOUND = 2.5
"""Residuals are squeezed to within this many standard deviations, so no row can decide a test."""
_ROUNDS = 4
_EXACT = 1e-14
"""A fit that leaves a smaller share of the variance has left only rounding errors."""


class Features(NamedTuple):
    level: Floats
    """The indicators of the states, and each number's residual."""
    size: Floats
    """How large each number's residual is; and products, if the side has several columns."""
    waves: Floats
    """Cosines of each number's rank."""
    projection: Projection


def pooled(sample: Sample, side: Side) -> Side:
    """With its categories joined into one, whose states are numbered by frequency."""
    numbers = tuple(each for each in side if not each.states)
    if len(numbers) == len(side):
        return side
    codes = by_frequency(sample.codes(side)).clip(max=MOST_STATES - 1)
    return (Variable("", codes, int(codes.max()) + 1), *numbers)


def state_features(side: Side, rows: int) -> Floats:
    """Of a `pooled` side. Two states need only one indicator."""
    codes, states = side[0].values, side[0].states
    return indicators(codes, states if states > 2 else states // 2).reshape(-1, rows)


def features_of(side: Side, terms: Terms) -> Features:
    """Of a `pooled` side."""
    rows, projection = len(side[0].values), terms.shared
    states = state_features(side, rows)
    levels, sizes, waves = [], [], []
    for number in map(Number, numbers_of(side)):
        response = best_scale(number, terms.shared)
        projection = refined(projection, response, terms)
        left = projection.residuals(response)[0]
        if _is_function(left, terms):
            left, number = np.zeros(rows), Number(np.zeros(rows))
        level = _BOUND * np.tanh(left / (_BOUND * 1.25 * np.abs(left).mean() or 1))
        levels.append(level)
        sizes.append(np.hypot(level, 0.5))
        waves.append(number.waves(_WAVES)[1:])
    products = [a * b for a, b in combinations(levels, 2)]
    products += [state * level for state in states[:3] for level in levels]
    level = np.vstack([states, *levels])
    size = np.reshape([*sizes, *products[:MOST_STATES]], (-1, rows))
    if len(states):
        projection = refined(projection, states, terms)
    if len(levels):
        projection = refined(projection, np.array(levels + sizes), terms)
    kinds = level, size, np.reshape(waves, (-1, rows))
    level, size, wave = (residuals_or_zero(projection, kind) for kind in kinds)
    return Features(level, size, wave, projection)


def best_scale(number: Number, projection: Projection) -> Floats:
    """The normal scores, or the values themselves if those are better predicted from other rows.

    Causes that add up on one scale need products on another, and few products are afforded.
    """
    both = np.array([standard_units(number.score), number.line])
    errors = sums_of_squares(projection.residuals(both) / (1 - projection.leverage).clip(0.1))
    return both[1:] if len(projection.basis) and errors[1] < errors[0] else both[:1]


def refined(projection: Projection, features: Floats, terms: Terms) -> Projection:
    """With a curve of the fitted values, as a logistic model has, and with the steps and further
    products that the residuals ask for."""
    if not (terms.numbers and terms.room):
        return projection
    if len(terms.numbers) > 1 or len(projection.sizes) > 1:
        size = min(terms.room, 8)
        projection = projection.extended(spline(_index(projection, features), size))
    for _ in range(_ROUNDS):
        left = residuals_or_zero(projection, features)
        left /= np.sqrt(sums_of_squares(left) / left.shape[1]).clip(1e-150)[:, None]
        candidates = np.array([number.best_step(left) for number in terms.numbers])
        if len(terms.spare):
            promise = np.abs(terms.spare @ left.T).max(axis=1) / terms.spare_lengths
            candidates = np.vstack([candidates, terms.spare[np.argsort(-promise)[: terms.room]]])
        new = residuals_or_zero(projection, candidates)
        gains = ((new @ left.T) ** 2).max(axis=1) / sums_of_squares(new).clip(1e-150)
        wanted = np.argsort(-gains)[: terms.room]
        wanted = wanted[gains[wanted] > 2 * math.log(left.size / 2)]
        if not len(wanted):
            break
        projection = projection.extended(candidates[wanted])
    return projection


def _index(projection: Projection, features: Floats) -> Floats:
    """The first principal component of the fitted values."""
    centred = features - features.mean(axis=1, keepdims=True)
    fitted = projection.fitted(centred) / np.sqrt(sums_of_squares(centred)).clip(1e-150)[:, None]
    direction = np.linalg.eigh(fitted @ fitted.T)[1][:, -1]
    return np.asarray(standard_units(direction @ fitted).round(6))  # Equal fits must stay tied.


def residuals_or_zero(projection: Projection, features: Floats) -> Floats:
    """Zero for a feature that is fitted but for rounding."""
    left = projection.residuals(features)
    left[sums_of_squares(left) <= _EXACT * sums_of_squares(features)] = 0
    return left


def _is_function(left: Floats, terms: Terms) -> bool:
    """Whether the residuals of a response with variance 1 hold no noise: they vanish, or are tiny
    and change smoothly along a given number, as the error of a spline does."""
    square = left @ left
    if square > 1e-3 * len(left):
        return False
    jumps = (np.abs(np.diff(left[number.order])).sum() for number in terms.numbers)
    smooth = min(jumps, default=math.inf) < 0.25 * np.abs(left).sum()
    return bool(smooth or square <= _EXACT * len(left))
