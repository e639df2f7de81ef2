"""The rows that a search sees: those of a table, or of a resample of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._support.arrays import Longs
from perpend._support.names import listing
from perpend.data import Column, Dataset
from perpend.errors import PerpendError
from perpend.learning.regression import MOST_LEVELS, width_of
from perpend.messages import Text

SHARE = 0.7
"""The chance of each row, or group, to be in a subsample."""
_MOST_ROWS, _LEAST_ROWS = 50_000, 2_000
_USUAL_BYTES, _MOST_BYTES = 1 << 29, 1 << 31
"""Limits on the memory for the basis functions of all columns, in single precision."""


def rows_for_regressions(table: Dataset) -> int:
    """The most rows that regressions use. Each fit passes over them all."""
    size = 4 * sum(map(width_of, table.usable()))
    rows = min(_MOST_ROWS, max(_LEAST_ROWS, _USUAL_BYTES // size))
    if (needed := size * min(rows, table.total)) > _MOST_BYTES:
        raise PerpendError(Text("search.memory", size=needed / 2**30, limit=_MOST_BYTES >> 30))
    return rows


def unweighted(
    table: Dataset,
    names: Sequence[str],
    most: int,
    rng: np.random.Generator,
    balanced: bool = False,
) -> tuple[list[Column], Longs | None]:
    """These columns and the groups, with each row as often as its weight says. If that makes more
    than `most` rows, so many are drawn at random.

    With `balanced`, the states of the first column share the draws as evenly as they can, so that a
    rare one keeps all its rows. Choosing rows by a column does not change its Markov blanket.
    """
    columns, groups = list(map(table.column, names)), table.groups
    if table.weights is None and table.rows <= most:
        return columns, groups
    weights = np.ones(table.rows, np.int64) if table.weights is None else table.weights
    if table.total <= most:
        rows = np.repeat(np.arange(table.rows), weights)
    else:
        strata = columns[0].values if balanced and columns[0].states else np.zeros(table.rows)
        rows = _drawn(weights, strata, most, rng)
    groups = None if groups is None else np.unique(groups[rows], return_inverse=True)[1]
    return [_at(column, rows) for column in columns], groups


def _drawn(weights: Longs, strata: NDArray[Any], count: int, rng: np.random.Generator) -> Longs:
    members = [np.flatnonzero(strata == stratum) for stratum in np.unique(strata)]
    drawn = []
    for place, rows in enumerate(sorted(members, key=lambda rows: weights[rows].sum())):
        ends = weights[rows].cumsum()
        share = min(ends[-1], count // (len(members) - place))
        drawn.append(rows[ends.searchsorted(rng.choice(ends[-1], share, replace=False), "right")])
        count -= share
    return np.sort(np.concatenate(drawn))


def _at(column: Column, rows: Longs) -> Column:
    """A column that has no known cell in these rows becomes a constant, which joins no other."""
    taken = replace(column, values=column.values[rows])
    if taken.missing == len(rows):
        return replace(taken, values=np.zeros_like(taken.values))
    return taken


def pooling_notes(columns: Sequence[Column]) -> list[Text]:
    """Names the categories whose rarest states a regression does not tell apart."""
    names = [column.name for column in columns if len(column.states) > MOST_LEVELS]
    return [Text("search.levels", names=listing(names, 8), limit=MOST_LEVELS)] if names else []


def resampled(rows: int, groups: Longs | None, bootstrap: bool, rng: np.random.Generator) -> Longs:
    """The rows of a subsample, or of a bootstrap sample with repeats. Groups are drawn whole."""
    units = rows if groups is None else int(groups.max()) + 1
    if bootstrap:
        times = np.bincount(rng.integers(units, size=units), minlength=units)
    else:
        times = (rng.random(units, np.float32) < SHARE).astype(np.int64)
    return np.repeat(np.arange(rows), times if groups is None else times[groups])
