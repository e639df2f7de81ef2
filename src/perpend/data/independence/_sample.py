"""The part of a table that one test reads: the columns of X, Y and Z, on their complete rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._support.arrays import Floats, Longs, Mask
from perpend._support.names import show
from perpend.data._column import Column
from perpend.data._dataset import Dataset
from perpend.data._summary import reason_of
from perpend.data.independence._coding import joined
from perpend.errors import PerpendError
from perpend.graphs import Claim
from perpend.messages import Text

MAX_EXPANDED = 5_000_000
"""The most rows that weights may stand for, in a test that cannot work from counts."""


class Untestable(Exception):
    """The data cannot test the statement. The argument says why."""


class Variable(NamedTuple):
    name: str
    values: NDArray[Any]
    states: int
    """How many a category has, some of which may not occur; 0 for a number."""


Side = tuple[Variable, ...]


class Sample(NamedTuple):
    """The sides and their columns are in the order of the names, so that no test depends on the
    order in which they were given."""

    x: Side
    y: Side
    given: Side
    weights: Longs | None = None
    groups: Longs | None = None

    @property
    def length(self) -> int:
        return len(self.x[0].values)

    @property
    def rows(self) -> int:
        """With each row counted as often as it occurs."""
        return self.length if self.weights is None else int(self.weights.sum())

    @property
    def numeric(self) -> list[str]:
        return [each.name for each in self.x + self.y + self.given if not each.states]

    def codes(self, side: Side) -> Longs:
        """The categories of a side, joined into one."""
        return joined([each.values for each in side if each.states], self.length)

    def take(self, rows: Mask | Longs) -> "Sample":
        x, y, given = (
            tuple(Variable(name, values[rows], states) for name, values, states in side)
            for side in self[:3]
        )
        weights = None if self.weights is None else self.weights[rows]
        if self.groups is None:
            return Sample(x, y, given, weights)
        return Sample(x, y, given, weights, joined([self.groups[rows]], len(x[0].values)))

    def expanded(self) -> "Sample":
        """With each row repeated as often as it occurs."""
        if self.weights is None:
            return self
        if self.rows > MAX_EXPANDED:
            raise PerpendError(Text("test.weights", rows=self.rows, limit=MAX_EXPANDED))
        return self._replace(weights=None).take(np.arange(self.length).repeat(self.weights))


def numbers_of(side: Side) -> list[Floats]:
    return [each.values for each in side if not each.states]


def variable_of(column: Column) -> Variable:
    return Variable(column.name, column.values, len(column.states))


def sample_of(table: Dataset, claim: Claim) -> Sample:
    """The complete rows. Raises `Untestable` if there are none, or a column cannot be used."""
    sample, incomplete = with_missing(table, claim)
    if not incomplete:
        return sample
    complete = np.logical_and.reduce([column.present() for column in incomplete])
    if not complete.any():
        raise Untestable(Text("untestable.no_rows"))
    return sample.take(complete)


def with_missing(table: Dataset, claim: Claim) -> tuple[Sample, list[Column]]:
    """All the rows, and the columns that have missing values."""
    x, y = _usable(table, claim.x), _usable(table, claim.y)
    given = _usable(table, claim.given, may_be_empty=True)
    if y[0].name < x[0].name:
        x, y = y, x
    sample = Sample(
        tuple(map(variable_of, x)),
        tuple(map(variable_of, y)),
        tuple(map(variable_of, given)),
        table.weights,
        table.groups,
    )
    return sample, [column for column in x + y + given if column.missing]


def _usable(table: Dataset, names: Sequence[str], may_be_empty: bool = False) -> list[Column]:
    """The columns of a side. A constant says nothing, so it stops a test only on its own."""
    usable, others = [], []
    for name in sorted(names):
        column = table.columns[name]
        if column.usable:
            usable.append(column)
        else:
            others.append(column.checked())
    for column in others:
        harmless = column.kind == "constant" and (usable or may_be_empty)
        if not harmless:
            why = Text("untestable.column", column=show(column.name), reason=reason_of(column))
            raise Untestable(why)
    return usable
