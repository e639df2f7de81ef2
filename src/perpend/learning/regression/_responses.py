"""Columns as responses.

A number is regressed as it stands and, unless it passes for normal, as its normal score too: noise
may add on either scale. A category is a tree of two-way splits of its states, as in a nested
logistic regression, with a contrast for each split.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import digamma, ndtri

from perpend._support.arrays import Floats, Longs
from perpend.data import Column, standard_units
from perpend.learning.regression._basis import Singles

MOST_SPLITS = 7
"""A category with more states is predicted only as far as so many splits tell them apart."""


class Response(NamedTuple):
    values: Singles
    """A row for each scale or split, with mean 0 and variance 1; zero in a missing cell."""
    jacobians: Floats
    """For each scale, what it adds to the log-likelihood of a row. A category has none."""

    def alternatives(self) -> list[Singles]:
        """Scales are regressed one at a time, and splits together."""
        return [row[None] for row in self.values] if len(self.jacobians) else [self.values]


def response_of(column: Column, normal: bool) -> Response:
    present = column.present()
    known = column.values[present]
    if column.states:
        rows, jacobians = list(_contrasts(known, len(column.states))), list[float]()
    else:
        rows, jacobians = _scales(standard_units(known), normal)
    values = np.zeros((max(len(rows), 1), len(present)), np.float32)
    for place, row in enumerate(rows):
        values[place, present] = row
    return Response(values, np.array(jacobians))


def _scales(values: Floats, normal: bool) -> tuple[list[Floats], list[float]]:
    order, spread = _untied(values)
    rows = np.empty((2, len(values)))
    rows[0, order] = spread = standard_units(spread)
    if normal:
        return [rows[0]], [0.0]
    rows[1, order] = scores = standard_units(ndtri((np.arange(len(values)) + 0.5) / len(values)))
    return list(rows), [0.0, _mean_log_slope(scores, spread)]


def _untied(values: Floats) -> tuple[Longs, Floats]:
    """The order of the rows, and their sorted values, with ties dealt at random over the interval
    that was rounded to them. Only a continuous variable has a density to compare."""
    shuffled = np.random.default_rng(np.abs(values[:8] * 1e6).astype(np.int64)).permutation(
        len(values)
    )
    order = shuffled[values[shuffled].argsort(kind="stable")]
    distinct, firsts, ties = np.unique(values[order], return_index=True, return_counts=True)
    if len(distinct) < 2:
        return order, values
    gaps = np.diff(distinct)
    below, above = np.append(gaps[0], gaps) / 2, np.append(gaps, gaps[-1]) / 2
    value = np.repeat(np.arange(len(distinct)), ties)
    offset = (2 * (np.arange(len(values)) - firsts[value]) + 1) / ties[value] - 1
    return order, distinct[value] + offset * np.where(offset < 0, below[value], above[value])


def _mean_log_slope(scores: Floats, values: Floats) -> float:
    """The mean log slope of the scores against the sorted values, by spacings (Vasicek 1976)."""
    places, reach = np.arange(len(values)), round(len(values) ** (1 / 3))
    low, high = np.maximum(places - reach, 0), np.minimum(places + reach, len(values) - 1)
    slopes = (scores[high] - scores[low]) / np.maximum(values[high] - values[low], 1e-15)
    return float(np.mean(np.log(slopes) + digamma(high - low) - np.log(high - low)))


def _contrasts(codes: Longs, states: int) -> Iterator[Floats]:
    """The run of states with most rows is halved next, so that ordered states split in order."""
    counts = np.bincount(codes, minlength=states)
    runs = [np.flatnonzero(counts)]
    for _ in range(MOST_SPLITS):
        runs = sorted((run for run in runs if len(run) > 1), key=lambda run: counts[run].sum())
        if not runs:
            return
        run = runs.pop()
        cut = 1 + np.abs(counts[run].cumsum()[:-1] - counts[run].sum() / 2).argmin()
        contrast = np.zeros(states)
        for side, sign in ((run[:cut], -1), (run[cut:], 1)):
            contrast[side] = sign / counts[side].sum()
            runs.append(side)
        yield contrast[codes] / np.sqrt(counts @ contrast**2 / len(codes))
