"""Random values for missing cells, drawn from a regression on other columns of the same row."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np

from perpend._support.arrays import Floats, Longs, Mask
from perpend.data.independence._coding import by_frequency, indicators, joined, standard_units
from perpend.data.independence._curves import Number
from perpend.data.independence._features import MOST_STATES
from perpend.data.independence._likelihood_ratios import MOST_PARAMETERS, logistic_fit
from perpend.data.independence._sample import Side, Untestable, Variable, numbers_of
from perpend.messages import Text

_FITTED_ROWS = 20_000
"""Of more complete rows, the regression takes an even selection."""
_SPLINES = 6

Draw = Callable[[np.random.Generator], Floats]


def imputed(target: Variable, predictors: Side, known: Mask, rng: np.random.Generator) -> Variable:
    """The target with new values wherever `known` is false, from the design with the best BIC.

    Raises `Untestable` if no design can be fitted.
    """
    rows = np.flatnonzero(known)
    rows = rows[:: 1 + len(rows) // _FITTED_ROWS]
    fit = _logistic if target.states else _linear
    fits = (
        fit(target.values[rows], design[:, rows].T, design[:, ~known].T)
        for design in _designs(predictors, len(known))
    )
    score, draw = max(fits, key=lambda fitted: fitted[0])
    if score == -math.inf:
        raise Untestable(Text("untestable.few"))
    values = target.values.copy()
    values[~known] = draw(rng)
    return target._replace(values=values)


def _designs(predictors: Side, rows: int) -> Iterator[Floats]:
    """Design matrices from the plainest up: linear; with joint strata; products; curves."""
    categories = [each.values for each in predictors if each.states]
    numbers = [Number(values) for values in numbers_of(predictors)]
    linear = [number.linear for number in numbers]

    def contrasts(codes: Longs) -> Floats:
        states = by_frequency(codes)
        return indicators(states, min(int(states.max()) + 1, MOST_STATES))[1:]

    additive = np.vstack([np.ones(rows), *map(contrasts, categories)])
    yield np.vstack([additive, *linear])
    if categories[1:]:
        yield np.vstack([additive, contrasts(joined(categories, rows)), *linear])
    if numbers:
        products = [a * b for a, b in combinations(linear, 2)]
        products += [state * term for state in additive[1:_SPLINES] for term in linear]
        yield np.vstack([additive, *linear, *products])
        yield np.vstack([additive, *(number.splines(_SPLINES) for number in numbers)])


def _linear(values: Floats, design: Floats, wanted: Floats) -> tuple[float, Draw]:
    """A draw is the fitted value plus the residual of some row, moved to the nearest value that
    occurs, so that counts stay counts."""
    response, rows = standard_units(values), len(values)
    coefficients, _, rank, _ = np.linalg.lstsq(design, response)
    residuals = response - design @ coefficients
    score = -rows * math.log(residuals @ residuals + 1e-12) - rank * math.log(rows)
    distinct, first = np.unique(response, return_index=True)

    def draw(rng: np.random.Generator) -> Floats:
        drawn = wanted @ coefficients + rng.choice(residuals, len(wanted))
        nearest = ((distinct[1:] + distinct[:-1]) / 2).searchsorted(drawn)
        return np.asarray(values[first[nearest]])

    return score if rank <= rows / 2 else -math.inf, draw


def _logistic(values: Floats, design: Floats, wanted: Floats) -> tuple[float, Draw]:
    states, codes = np.unique(values, return_inverse=True)
    if not 0 < (len(states) - 1) * design.shape[1] <= MOST_PARAMETERS:
        return -math.inf, lambda rng: rng.choice(values, len(wanted))
    log_likelihood, coefficients = logistic_fit(indicators(codes, len(states))[1:].T, design)

    def draw(rng: np.random.Generator) -> Floats:
        logits = np.hstack([np.zeros((len(wanted), 1)), wanted @ coefficients.T])
        return np.asarray(states[(logits + rng.gumbel(size=logits.shape)).argmax(axis=1)])

    parameters = (len(states) - 1) * int(np.linalg.matrix_rank(design))
    return 2 * log_likelihood - parameters * math.log(len(values)), draw
