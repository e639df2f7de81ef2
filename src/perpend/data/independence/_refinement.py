"""The terms that one side adds to the shared regression, because its own values ask for them.

Most columns ask for none, and so pay only for the asking. The others get steps, further products,
and curves along a combination of the given numbers, as in projection pursuit.
"""

import math
from collections.abc import Iterator

import numpy as np

from perpend.data.independence._coding import standard_units
from perpend.data.independence._curves import Number
from perpend.data.independence._projection import Projection, lengths_of, sums_of_squares
from perpend.data.independence._terms import Terms
from perpend.graphs.arrays import Floats

_ROUNDS = 6
_WAVES, _PROBES, _BINS = 8, 4, 16


def with_own_curve(
    projection: Projection, features: Floats, terms: Terms, also_linear: bool = False
) -> Projection:
    """With a curve of the fitted values, as a link function would give.

    The fit of lines alone is rougher but less noisy, which matters for categories.
    """
    if not (terms.numbers and terms.room) or (len(terms.numbers) == len(projection.sizes) == 1):
        return projection
    fits = [projection, terms.strata.extended(terms.lines)] if also_linear else [projection]
    curves = [_index(fit, features).waves(min(terms.room, _WAVES)) for fit in fits]
    return projection.extended(np.concatenate(curves))


def _index(projection: Projection, features: Floats) -> Number:
    """The first principal component of the fitted values."""
    fitted = projection.fitted(np.array([standard_units(feature) for feature in features]))
    index = np.linalg.eigh(fitted @ fitted.T)[1][:, -1] @ fitted if fitted[1:].size else fitted[0]
    return Number(index.round(6))  # Equal fits must stay tied.


def with_wanted_terms(projection: Projection, features: Floats, terms: Terms) -> Projection:
    """Greedily, while a step or a product gains more than the best of so many would by chance."""
    if not (terms.numbers and terms.room):
        return projection
    factors = terms.factors
    for feature in features:
        for _ in range(_ROUNDS):
            left = standard_units(projection.residuals_or_zero(feature[None])[0])
            steps = np.array([number.best_step(left) for number in terms.numbers])
            probes = (
                steps
                if factors is None
                else np.vstack([steps, factors.most_promising(left, _PROBES)])
            )
            gains = _gains(projection, probes, left)
            wanted = gains > 2 * math.log(len(left) / 2)
            if factors is not None and gains[len(steps) :].max(initial=0) > 2 * math.log(
                2 * factors.products
            ):
                projection = _with_interactions(projection, feature, left, terms)
            elif not wanted.any():
                break
            projection = projection.extended(probes[wanted][: terms.room])
    return projection


def _gains(projection: Projection, candidates: Floats, left: Floats) -> Floats:
    """Each one's squared t-ratio, for residuals of variance 1."""
    new = projection.residuals_or_zero(candidates)
    return np.asarray((new @ left / lengths_of(new)) ** 2)


def _with_interactions(
    projection: Projection, feature: Floats, left: Floats, terms: Terms
) -> Projection:
    """With whichever batch of terms lowers Mallows's Cp most."""
    assert terms.factors is not None
    batches = [terms.factors.most_promising(left, terms.room)]
    if len(terms.numbers) > 1:
        batches += [_stepped_products(left, terms), *_ridges(feature, terms)]
    best, most = projection, -math.inf
    for batch in batches:
        wider = projection.extended(batch[: 2 * terms.room])
        basis = wider.bases[-1]
        gain = float(sums_of_squares((basis @ left)[None])[0]) - 2 * len(basis)
        if gain > most:
            best, most = wider, gain
    return best


def _stepped_products(left: Floats, terms: Terms) -> Floats:
    """A step in one number, times another number's line and times a step in that."""
    halves = np.array([np.sign(number.rank - 0.5) for number in terms.numbers])
    found = []
    for partners in (terms.lines, halves):
        agreement = np.abs((halves * left) @ partners.T)
        np.fill_diagonal(agreement, 0)
        a, b = np.unravel_index(agreement.argmax(), agreement.shape)
        step = terms.numbers[a].best_step(left * partners[b])
        other = terms.numbers[b].best_step(left * step)
        found += [step * terms.lines[b], step * other, step, other]
        found.append(terms.numbers[a].best_step(left * other) * other)
    return np.array(found)


def _ridges(feature: Floats, terms: Terms) -> Iterator[Floats]:
    """Curves along the direction in which the feature rises, and the one in which it bends most
    (Li 1992). Each direction is improved by Gauss and Newton's method."""
    lines, target = terms.strata.residuals(terms.lines), terms.strata.residuals(feature[None])[0]
    inverse = np.linalg.pinv(lines @ lines.T, hermitian=True)
    rising = inverse @ lines @ target
    bends, directions = np.linalg.eig(inverse @ (lines * (target - rising @ lines)) @ lines.T)
    for direction in (rising, directions[:, np.abs(bends).argmax()].real):
        for _ in range(3):
            curve, slope = _smoothed(direction @ terms.lines, target)
            tangents = terms.strata.residuals(terms.lines * slope)
            direction = direction + np.linalg.lstsq(tangents.T, target - curve, rcond=1e-6)[0]
        index = Number(direction @ terms.lines)
        yield np.vstack([tangents, index.splines(min(2 * _WAVES, terms.room))])


def _smoothed(index: Floats, target: Floats) -> tuple[Floats, Floats]:
    """The target as a broken line of the index, through the means of some bins; and its slope."""
    edges = np.unique(np.quantile(index, np.arange(1, _BINS) / _BINS))
    bins = np.unique(edges.searchsorted(index), return_inverse=True)[1]
    centres, means = (np.bincount(bins, each) / np.bincount(bins) for each in (index, target))
    slopes = np.gradient(means, centres) if len(centres) > 1 else np.zeros(1)
    return np.interp(index, centres, means), np.interp(index, centres, slopes)
