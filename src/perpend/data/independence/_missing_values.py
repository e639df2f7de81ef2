"""Whether missing values explain a dependence.

A test uses the complete rows, and so conditions on being complete. If that depends on a common
effect of X and Y, the two become dependent in those rows although they are not (Berkson's bias).

So the columns that predict which rows are complete are sought in the whole table. The incomplete
rows are then filled in from a regression on those and on the statement's other columns, which is
valid if values are missing at random, and the test is run again. A real dependence survives that,
since the regression carries it into the filled rows.
"""

import statistics
import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from perpend._support.arguments import generator
from perpend._support.arrays import Mask
from perpend._support.names import listing
from perpend.data._column import Column
from perpend.data._dataset import Dataset
from perpend.data._table import dataset_of
from perpend.data.independence._imputation import imputed
from perpend.data.independence._methods import outcome_on
from perpend.data.independence._outcome import Outcome, special
from perpend.data.independence._permutation import Draws
from perpend.data.independence._sample import (
    MAX_EXPANDED,
    Sample,
    Side,
    Untestable,
    Variable,
    variable_of,
    with_missing,
)
from perpend.errors import PerpendWarning
from perpend.graphs import Claim
from perpend.messages import Text

_LEVEL = 0.005
"""The significance level for finding a predictor, and for a dependence in the filled rows."""
_MOST_PREDICTORS, _SHORTLIST = 4, 8
_SCREENED_ROWS = 10_000
_IMPUTATIONS = 3
_CARRIED = None, "monotone", "association"
"""The kinds of dependence that a regression can carry into the filled rows."""


class MissingValues:
    """Examines rejections of statements about the named columns of a source.

    The source's other columns are read only if a rejection needs them.
    """

    def __init__(self, source: Any, names: Sequence[str], method: str, draws: Draws) -> None:
        self._source, self._names, self._method, self._draws = source, names, method, draws
        self._predictors: dict[frozenset[str], list[Column]] = {}

    @cached_property
    def _table(self) -> Dataset:
        with warnings.catch_warnings():  # Of columns that nobody has asked about.
            warnings.simplefilter("ignore", PerpendWarning)
            return dataset_of(self._source).using(self._names)

    def examined(self, claim: Claim, outcome: Outcome) -> Outcome:
        """The outcome of a rejected claim, with what the missing values have to do with it."""
        if self._table.total > MAX_EXPANDED:
            return outcome.noting(Text("missing.unchecked", limit=MAX_EXPANDED))
        sample, incomplete = with_missing(self._table, claim)
        if not incomplete:
            return outcome
        complete = np.logical_and.reduce([column.present() for column in incomplete])
        key = frozenset(column.name for column in incomplete)
        if key not in self._predictors:
            self._predictors[key] = self._predictors_of(complete, key)
        own = {*claim.x, *claim.y, *claim.given}
        others = [column for column in self._predictors[key] if column.name not in own]
        names = tuple(column.name for column in self._predictors[key])
        # Choosing rows by one side and the given columns alone leaves the sides independent.
        if not others and ({*names}.isdisjoint(claim.x) or {*names}.isdisjoint(claim.y)):
            return outcome
        blanks = {"gaps": listing(sorted(key)), "names": listing(names)}
        left = self._evidence_left(sample, key, others, complete)
        if left is None or outcome.dependence not in _CARRIED:
            return outcome.noting(Text("missing.may", **blanks))
        if left > min(_evidence(_LEVEL), _evidence(outcome.p_value) / 4):  # A quarter: half the r.
            return outcome.noting(Text("missing.remains", **blanks))
        return outcome._replace(explained_by=names).noting(Text("missing.explain", **blanks))

    def _predictors_of(self, complete: Mask, incomplete: frozenset[str]) -> list[Column]:
        """The columns that predict which rows are complete, by forward selection.

        The candidates are those that are known in most incomplete rows.
        """
        candidates = [
            column
            for column in self._table.columns.values()
            if column.usable and column.name not in incomplete
            if not column.missing or column.present()[~complete].mean() > 0.8
        ]
        level = _LEVEL / max(len(candidates), 1)
        chosen: list[Column] = []
        while candidates and len(chosen) < _MOST_PREDICTORS:
            found = {column: self._predicts(complete, column, chosen) for column in candidates}
            telling = [column for column in candidates if found[column].rejects(level)]
            telling.sort(key=lambda column: (found[column].p_value, -(found[column].effect or 0)))
            chosen, candidates = chosen + telling[:1], telling[1:_SHORTLIST]
        return chosen

    def _predicts(self, complete: Mask, column: Column, chosen: Sequence[Column]) -> Outcome:
        flag = Variable("", complete.astype(np.int16), 2)
        sides = (flag,), (variable_of(column),), tuple(map(variable_of, chosen))
        sample = Sample(*sides, self._table.weights, self._table.groups)
        sample = sample.take(_present([column, *chosen])).expanded()
        if sample.length > _SCREENED_ROWS:
            rng = generator(self._draws.seed)
            sample = sample.take(rng.choice(sample.length, _SCREENED_ROWS, replace=False))
        return outcome_on(sample, "auto", self._draws) if sample.length else Outcome()

    def _evidence_left(
        self, sample: Sample, incomplete: frozenset[str], others: Sequence[Column], complete: Mask
    ) -> float | None:
        """The evidence in the filled rows, scaled down to the complete ones that inform it."""
        rows = np.flatnonzero(_present(others)) if others else np.arange(sample.length)
        if sample.weights is not None:
            rows = rows.repeat(sample.weights[rows])
        sample, complete = sample._replace(weights=None).take(rows), complete[rows]
        if complete.all() or not complete.any():
            return None
        outside = tuple(
            variable_of(column)._replace(values=column.values[rows]) for column in others
        )
        rng, found = generator(self._draws.seed), []
        for _ in range(_IMPUTATIONS):
            try:
                filled = _filled(sample, incomplete, outside, complete, rng)
            except Untestable:
                return None
            p_value = outcome_on(filled, self._method, self._draws).p_value
            if p_value is None:
                return None
            found.append(_evidence(p_value))
        return statistics.median(found) * float(complete.mean())


def _filled(
    sample: Sample,
    incomplete: frozenset[str],
    outside: Side,
    complete: Mask,
    rng: np.random.Generator,
) -> Sample:
    """Impute each incomplete column in turn, given those imputed before it."""
    columns = sample.x + sample.y + sample.given
    done = {each.name: each for each in columns if each.name not in incomplete}
    for each in columns:
        if each.name in incomplete:
            done[each.name] = imputed(each, (*outside, *done.values()), complete, rng)
    x, y, given = (tuple(done[each.name] for each in side) for side in sample[:3])
    return sample._replace(x=x, y=y, given=given)


def _present(columns: Sequence[Column]) -> Mask:
    return np.asarray(np.logical_and.reduce([column.present() for column in columns]))


def _evidence(p_value: float | None) -> float:
    """The χ² with one degree of freedom that has this p-value. It grows in step with the rows."""
    return float(special().chdtri(1, p_value))
