"""The score of regressions in the arrow's direction.

A child has the linear terms of all its parents, and those of their curves and pairwise products
that repay their penalty. The fit is by least squares, from covariances, and is judged on the rows:

- A number gains what its residuals lose in variance, what they gain from not being normal, and
  what the parents tell of their size. It is tried on each of its scales.
- Each split of a category gains what the fitted index tells of it, through any link.

Markov equivalent DAGs need not score alike, and that is what settles directions. The gains from
toggling a parent are estimates, which the search checks.
"""

import math
from typing import NamedTuple

import numpy as np

from perpend._jit import summing
from perpend._jit.callbacks import Callback, Pointer
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Floats, Ints, Longs, Mask
from perpend.learning.regression import LINEAR, Singles
from perpend.learning.scores._entropy import Histogram, non_normality, split_information

START, STOP, OWNER, PARTNER, KIND = range(5)
"""The fields of a term: its range among its node's functions, its one or two parents, its kind."""
FUNCTIONS, TERMS, COVARIANCES, RESPONSES, SCALES = range(5)
"""The fields of a node: where it starts in three arrays, and its counts of responses and scales."""
MEAN, SPREAD = range(2)
NODE, ROWS = range(2)
_COLLINEAR = 1e-6
_FARTHEST = 3.5
"""In the regression of their sizes, residuals are capped at so many standard deviations."""


class Regression(NamedTuple):
    """Each node has a list of functions of the rows: those of its terms, then its responses."""

    values: Singles
    means: Floats
    functions: Ints
    """Rows of `values`."""
    covariances: Floats
    nodes: Longs
    terms: Ints
    penalties: Floats
    """`[MEAN or SPREAD, term]`"""
    jacobians: Floats
    repeats: Floats
    """For each node, the design effect of its groups."""
    # The rest is scratch space for one fit.
    is_parent: Mask
    taken: Mask
    factor: Floats
    """For the mean and the spread, the Cholesky factor of the functions taken, carried across all
    the node's functions."""
    inverse: Floats
    pivots: Longs
    factored: Longs
    """`[MEAN or SPREAD, NODE or ROWS]`: whose factor that is, and how many rows are valid."""
    variances: Floats
    shared: Floats
    """The covariance of each response with each function, given those taken."""
    left: Floats
    slopes: Floats
    fitted: Singles
    histogram: Histogram
    changes: Floats
    """By node: the gain from toggling it in this fit, and the best score that it reached in any."""

    def gains(self) -> Callback:
        return _gains

    def initial_order(self) -> list[int]:
        return []

    def work(self) -> int:
        return int(50 * self.values.shape[1] + 10 * self.factor[MEAN].size)


@Callback
def _gains(pointer: Pointer[Regression], node: int, parents: Ints, gains: Floats) -> float:
    data = pointer[0]
    changes, reached, best = data.changes[0], data.changes[1], -np.inf
    for other in range(len(gains)):
        data.is_parent[other], reached[other] = False, -np.inf
    for parent in parents:
        data.is_parent[parent] = True
    scales = data.nodes[node, SCALES]
    for variant in range(scales or 2):
        for other in range(len(gains)):
            changes[other] = 0.0
        # Least squares bends to mimic a link, so a category also gets a purely linear fit.
        score, curved = _fit(data, node, variant if scales else 0, scales > 0 or variant == 0)
        best = max(best, score)
        for other in range(len(gains)):
            reached[other] = max(reached[other], score + changes[other])
        if not (scales or curved):
            break
    for other in range(len(gains)):
        gains[other] += reached[other] - best if best > -np.inf else best
    return best


@summing
def _fit(data: Regression, node: int, scale: int, curves: bool) -> tuple[float, bool]:
    """The score, and whether it took any term but the linear ones."""
    first, rows = data.nodes[node, FUNCTIONS], data.values.shape[1]
    width, numeric = data.nodes[node + 1, FUNCTIONS] - first, data.nodes[node, SCALES] > 0
    own, count = width - data.nodes[node, RESPONSES] + scale, data.nodes[node, RESPONSES]
    count = wide(1) if numeric else count
    for j in range(count):
        start = data.nodes[node, COVARIANCES] + (own + j) * width
        for k in range(width):
            data.shared[j, k] = data.covariances[start + k]
        data.left[j] = max(data.shared[j, own + j], _COLLINEAR)
    size, penalty, curved = _regress(data, node, count, wide(MEAN), curves)
    if 2 * size > rows:
        return -np.inf, curved
    score, fitted = -penalty - count * size * (size + 1) / (rows - size - 1), data.fitted
    for j in range(count):
        response = data.values[data.functions[first + own + j]]
        offset = data.means[data.functions[first + own + j]] if numeric else 0.0
        for row in range(rows):
            fitted[row] = -response[row] if numeric else np.float32(0)
        for i in range(size):
            function = data.functions[first + data.pivots[MEAN, i]]
            slope, values = np.float32(data.slopes[j, i]), data.values[function]
            offset -= slope * data.means[function]
            for row in range(rows):
                fitted[row] += slope * values[row]
        if numeric:
            for row in range(rows):
                fitted[row] += np.float32(offset)
            score += rows * (data.jacobians[node, scale] - math.log(data.left[0]) / 2)
            score += non_normality(
                fitted, math.sqrt(data.left[0]), data.repeats[node], data.histogram
            )
            score += _spread(data, node)
        elif size:
            score += split_information(fitted, response, data.repeats[node], data.histogram)
    return score, curved


@summing
def _spread(data: Regression, node: int) -> float:
    """What the parents tell of the size of the residuals, which are in `fitted`."""
    sizes, rows, first = data.fitted, len(data.fitted), data.nodes[node, FUNCTIONS]
    scale, total, squares = np.float32(1 / math.sqrt(data.left[0])), np.float32(0), np.float32(0)
    for row in range(rows):
        sizes[row] = min(abs(sizes[row]) * scale, np.float32(_FARTHEST))
        total += sizes[row]
        squares += sizes[row] * sizes[row]
    mean = total / rows
    before = data.left[0] = max(float(squares / rows - mean * mean), 1e-3)
    for term in range(data.nodes[node, TERMS], data.nodes[node + 1, TERMS]):
        for k in range(data.terms[term, START], data.terms[term, STOP]):
            data.shared[0, k] = 0.0
            if data.penalties[SPREAD, term] < np.inf:
                function, total = data.functions[first + k], np.float32(0)
                values = data.values[function]
                for row in range(rows):
                    total += sizes[row] * values[row]
                data.shared[0, k] = total / rows - mean * data.means[function]
    size, penalty, _ = _regress(data, node, wide(1), wide(SPREAD), rows > 0)
    return (rows - size) / 2 * math.log(before / data.left[0]) - penalty


@summing
def _regress(
    data: Regression, node: int, count: int, part: int, curves: bool
) -> tuple[int, float, bool]:
    """Regress the `count` responses in `shared` on the parents' terms, the best one first.

    Gives the number of functions taken, their penalty, and whether any was not linear.
    """
    terms, penalties, is_parent = data.terms, data.penalties[part], data.is_parent
    first, last = data.nodes[node, TERMS], data.nodes[node + 1, TERMS]
    width = data.nodes[node + 1, FUNCTIONS] - data.nodes[node, FUNCTIONS]
    for k in range(width):
        data.variances[k] = data.covariances[data.nodes[node, COVARIANCES] + k * (width + 1)]
    for term in range(first, last):
        data.taken[term] = False
    size, penalty, curved = wide(0), 0.0, False
    linear = first if part == MEAN else last  # The mean first takes every parent's linear term.
    while True:
        while linear < last and not (
            terms[linear, KIND] == LINEAR and is_parent[terms[linear, OWNER]]
        ):
            linear += 1
        chosen, most = linear, 0.0
        linear += 1
        if chosen >= last:
            for term in range(first, last if curves else first):
                if is_parent[terms[term, OWNER]] and is_parent[terms[term, PARTNER]]:
                    gain = 0.0 if data.taken[term] else _gain(data, term, count, size)
                    if gain - penalties[term] > most:
                        chosen, most = term, gain - penalties[term]
            if not most:
                break
            curved = True
        data.taken[chosen] = True
        penalty += penalties[chosen]
        for k in range(terms[chosen, START], terms[chosen, STOP]):
            if data.variances[k] > _COLLINEAR:
                _take(data, node, part, k, count, size)
                size += 1
    _estimate_changes(data, node, count, size, part)
    return size, penalty, curved


@summing
def _gain(data: Regression, term: int, count: int, size: int) -> float:
    """The gain from a term that is not taken, as if its functions were still orthogonal."""
    gain = 0.0
    for j in range(count):
        explained = 0.0
        for k in range(data.terms[term, START], data.terms[term, STOP]):
            if data.variances[k] > _COLLINEAR:
                explained += data.shared[j, k] * data.shared[j, k] / data.variances[k]
        share = min(explained / data.left[j], 1.0)
        gain += share / (2 - share)  # About -log(1 - share) / 2, where that decides anything.
    return gain * (len(data.fitted) - size)


@summing
def _take(data: Regression, node: int, part: int, pivot: int, count: int, size: int) -> None:
    """Add a function to the regression.

    Successive fits of a node mostly start with the same functions, whose rows are then kept.
    """
    width = data.nodes[node + 1, FUNCTIONS] - data.nodes[node, FUNCTIONS]
    variances, factored = data.variances, data.factored[part]
    scale = 1 / math.sqrt(variances[pivot])
    if factored[NODE] != node or size >= factored[ROWS] or data.pivots[part, size] != pivot:
        source = data.covariances[data.nodes[node, COVARIANCES] + pivot * width :]
        _extend_factor(data.factor[part], data.inverse[part], source[:width], pivot, size, scale)
        factored[NODE], factored[ROWS], data.pivots[part, size] = node, size + 1, pivot
    row, inverse = data.factor[part, size], data.inverse[part, size]
    for k in range(width):
        variances[k] -= row[k] * row[k]
    for j in range(count):
        shared, slopes = data.shared[j], data.slopes[j]
        along = shared[pivot] * scale
        for k in range(width):
            shared[k] -= along * row[k]
        slopes[size] = 0.0
        for k in range(size + 1):
            slopes[k] += along * inverse[k]
        data.left[j] = max(data.left[j] - along * along, _COLLINEAR)


@summing
def _extend_factor(
    factor: Floats, inverse: Floats, covariances: Floats, pivot: int, size: int, scale: float
) -> None:
    """Write row `size` of the Cholesky factor and of its inverse, from the pivot's covariances."""
    row, inverse_row, width = factor[size], inverse[size], len(covariances)
    for k in range(width):
        row[k] = covariances[k] * scale
    for k in range(size):
        inverse_row[k] = 0.0
    inverse_row[size] = scale
    for i in range(size):
        weight, earlier, earlier_inverse = factor[i, pivot] * scale, factor[i], inverse[i]
        for k in range(width):
            row[k] -= weight * earlier[k]
        for k in range(i + 1):
            inverse_row[k] -= weight * earlier_inverse[k]


@summing
def _estimate_changes(data: Regression, node: int, count: int, size: int, part: int) -> None:
    """Add to `changes` what each term would gain if its last parent came, or if a parent went."""
    terms, changes, wald = data.terms, data.changes[0], data.factor[part, -1]
    inverse = data.inverse[part]
    for k in range(data.nodes[node + 1, FUNCTIONS] - data.nodes[node, FUNCTIONS]):
        wald[k] = 0.0
    for k in range(size):
        precision = 0.0
        for i in range(k, size):
            precision += inverse[i, k] * inverse[i, k]
        for j in range(count):
            wald[data.pivots[part, k]] += data.slopes[j, k] ** 2 / (precision * data.left[j])
    for term in range(data.nodes[node, TERMS], data.nodes[node + 1, TERMS]):
        owner, partner = terms[term, OWNER], terms[term, PARTNER]
        penalty = data.penalties[part, term]
        if data.taken[term]:
            loss = 0.0
            for k in range(terms[term, START], terms[term, STOP]):
                loss += wald[k]
            change = penalty - (len(data.fitted) - size) * loss / (2 + loss)
            changes[owner] += change
            changes[partner] += change if partner != owner else 0.0
        elif penalty < np.inf and (
            data.is_parent[owner] != data.is_parent[partner]
            or (owner == partner and not data.is_parent[owner])
        ):
            change = _gain(data, term, count, size) - penalty
            if change > 0 or (part == MEAN and terms[term, KIND] == LINEAR):
                changes[partner if data.is_parent[owner] else owner] += change
