"""The terms that one side adds to the shared regression, because its own values ask for them.

Most columns ask for none, and so pay only for the asking. The others get steps, further products,
and curves along a combination of the given numbers, as in projection pursuit.
"""

import math
from collections.abc import Iterator

import numpy as np

from perpend._support.arrays import Floats
from perpend.data.independence._coding import standard_units
from perpend.data.independence._curves import Number
from perpend.data.independence._projection import Projection
from perpend.data.independence._terms import Factors, Terms

_ROUNDS = 6
_BAR = 6
"""A product is wanted if it gains more than the best of this many times as many useless ones."""
_WAVES, _PROBES, _BINS = 8, 4, 16


def with_own_curve(
    projection: Projection, features: Floats, terms: Terms, also_linear: bool = False
) -> Projection:
    """Extend the projection by a curve of the fitted values, as a link function would give.

    A purely linear fit is rougher but less noisy, which matters for categories.
    """
    if not (terms.numbers and terms.room) or (len(terms.numbers) == len(projection.sizes) == 1):
        return projection
    fits = [projection, terms.strata.extended(terms.linear_terms)] if also_linear else [projection]
    curves = [_index(fit, features).waves(min(terms.room, _WAVES)) for fit in fits]
    return projection.extended(np.concatenate(curves))


def _index(projection: Projection, features: Floats) -> Number:
    """The first principal component of the fitted values."""
    fitted = projection.fitted(np.array([standard_units(feature) for feature in features]))
    index = np.linalg.eigh(fitted @ fitted.T)[1][:, -1] @ fitted if fitted[1:].size else fitted[0]
    return Number(index.round(6))  # Equal fits must stay tied.


def with_wanted_terms(
    projection: Projection, feature: Floats, terms: Terms
) -> tuple[Projection, Floats]:
    """Add steps and products greedily, while one gains more than the best would by chance.

    Returns the extended projection and the feature's residuals.
    """
    left = projection.residuals_or_zero(feature[None])[0]
    if not (terms.numbers and terms.room):
        return projection, left
    factors, count = terms.factors, len(terms.numbers)
    for _ in range(_ROUNDS):
        unit = left / (math.sqrt(left @ left / len(left)) or 1)
        probes = np.array([number.best_step(unit) for number in terms.numbers])
        if factors is not None:
            probes = np.concatenate([probes, factors.most_promising(unit, _PROBES)])
        gains = (probes @ unit) ** 2 / projection.scatter(probes).diagonal()  # Squared t-ratios.
        wanted = gains > 2 * math.log(2 * len(left))
        new = probes[wanted][: terms.room]
        if factors is not None and gains[count:].max() > 2 * math.log(_BAR * factors.products):
            terms.interacting = True
            batch = _best_interactions(projection, feature, unit, terms, factors)
            new = np.concatenate([new, batch])
        if not len(new):
            break
        projection = projection.extended(new)
        left = projection.residuals_or_zero(feature[None])[0]
    return projection, left


def _best_interactions(
    projection: Projection, feature: Floats, left: Floats, terms: Terms, factors: Factors
) -> Floats:
    """Whichever batch of terms lowers Mallows's Cp most, for residuals of variance 1."""

    def gain(batch: Floats) -> float:
        sums = batch @ left
        return float(sums @ np.linalg.solve(projection.scatter(batch), sums)) - 2 * len(batch)

    batches = [factors.most_promising(left, terms.room)]
    if len(terms.numbers) > 1:
        batches += [_stepped_products(left, terms), *_ridges(feature, terms)]
    return max((batch[: 2 * terms.room] for batch in batches), key=gain)


def _stepped_products(left: Floats, terms: Terms) -> Floats:
    """A step in one number, times another number and times a step in that."""
    halves = np.array([np.sign(number.rank - 0.5) for number in terms.numbers])
    found = []
    for partners in (terms.linear_terms, halves):
        agreement = np.abs((halves * left) @ partners.T)
        np.fill_diagonal(agreement, 0)
        a, b = np.unravel_index(agreement.argmax(), agreement.shape)
        step = terms.numbers[a].best_step(left * partners[b])
        other = terms.numbers[b].best_step(left * step)
        found += [step * terms.linear_terms[b], step * other, step, other]
        found.append(terms.numbers[a].best_step(left * other) * other)
    return np.array(found)


def _ridges(feature: Floats, terms: Terms) -> Iterator[Floats]:
    """Curves along the direction in which the feature rises, and the one in which it bends most
    (Li 1992). Each direction is improved by Gauss and Newton's method."""
    linear, target = (
        terms.strata.residuals(terms.linear_terms),
        terms.strata.residuals(feature[None])[0],
    )
    rising = _regression(linear, target)
    bends, directions = np.linalg.eig(_regression(linear, (linear * (target - rising @ linear)).T))
    for direction in (rising, directions[:, np.abs(bends).argmax()].real):
        for _ in range(3):
            curve, slope = _smoothed(direction @ terms.linear_terms, target)
            tangents = terms.strata.residuals(terms.linear_terms * slope)
            direction = direction + _regression(tangents, target - curve)
        index = Number(direction @ terms.linear_terms)
        yield np.concatenate([tangents, index.splines(min(2 * _WAVES, terms.room))])


def _regression(terms: Floats, response: Floats) -> Floats:
    """The coefficients, with just enough of a ridge penalty for collinear terms."""
    gram = terms @ terms.T
    gram.flat[:: len(gram) + 1] += 1e-9 * gram.trace() + 1e-100
    return np.asarray(np.linalg.solve(gram, terms @ response))


def _smoothed(index: Floats, target: Floats) -> tuple[Floats, Floats]:
    """The target as a piecewise linear function of the index through bin means; and its slope."""
    order = index.argsort()
    rising = index[order]
    starts = np.unique(rising.searchsorted(rising[:: -(-len(index) // _BINS)]))  # Ties share a bin.
    sizes = np.append(starts[1:], len(index)) - starts
    centres, means = np.add.reduceat([rising, target[order]], starts, axis=1) / sizes
    places = np.arange(len(starts))
    before, after = np.maximum(places - 1, 0), np.minimum(places + 1, places[-1])
    slopes = (means[after] - means[before]) / (centres[after] - centres[before] + 1e-100)
    curve, slope = np.empty((2, len(index)))
    curve[order], slope[order] = (np.interp(rising, centres, each) for each in (means, slopes))
    return curve, slope
