"""The columns behind a `Table`, as tests and learners work with them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np

from perpend._support.arrays import Longs, Mask
from perpend._support.names import listing, show
from perpend.data._bits import Bits
from perpend.data._column import GROUPS, NUMERIC, WEIGHTS, Column
from perpend.data._column_names import headers_of
from perpend.data._row_dependence import (
    Arrays,
    RowSigns,
    may_be_a_sign,
    names_a_time,
    signs_in,
    suggested_by,
)
from perpend.data._summary import as_json, in_brief, in_full, left_out_of
from perpend.data.reading._weights_and_groups import renumbered
from perpend.errors import PerpendError
from perpend.messages import Text

_MOST_CODES = 40
"""A numeric column with more values is not suspected of holding codes."""


class Dataset:
    """Typed columns of one length, with the weights and groups of their rows.

    `Table` is its public face. Nothing changes a dataset once a function has returned it.
    """

    auxiliary: Arrays = MappingProxyType({})
    """The values of columns that are left out or were not asked for, but may be counts or IDs."""
    dated = False
    """Whether the source is known to have dates, beyond what the columns here show."""
    has_rows = True
    """False where only the summary is kept, as in a pickled selector."""

    def __init__(
        self,
        columns: Iterable[Column],
        rows: int,
        notes: Sequence[Text] = (),
        weights: Longs | None = None,
        groups: Longs | None = None,
    ) -> None:
        self.columns = {column.name: column for column in columns}
        """All columns by name, also those that are left out."""
        self.rows = rows
        self.notes = tuple(notes)
        self.weights = weights
        """How often each row occurs, which is at least once."""
        self.groups = groups
        """The group of each row, numbered from 0 without gaps."""
        self.total = rows if weights is None else int(weights.sum())
        """The number of observations that the rows stand for."""
        self.group_count = 0 if groups is None else int(groups.max(initial=-1)) + 1

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the columns that are used."""
        return tuple(name for name, column in self.columns.items() if column.usable)

    def column(self, name: str) -> Column:
        """The column of that name. Raises `PerpendError` if there is none, or it is unreadable."""
        (header,) = headers_of([name], self.columns).values()
        return self.columns[header].checked()

    def usable(self) -> list[Column]:
        """The columns that are used. Raises `PerpendError` if any column is unreadable."""
        return [column for column in self.columns.values() if column.checked().usable]

    def name_of(self, role: str) -> str | None:
        """The name of the column of the weights, or of the groups."""
        return next((name for name, column in self.columns.items() if column.kind == role), None)

    def check_rows(self) -> None:
        if not self.has_rows:
            raise PerpendError(Text("data.no_rows"))

    def using(self, names: Collection[str], advice: object = "") -> "Dataset":
        """The dataset for a job whose caller named these columns.

        A named column is a variable, so it is used even if it looked like an ID, a date or free
        text. It also takes the caller's spelling, where the header has another Unicode form.
        """
        changed = {}
        for name, header in headers_of(names, self.columns, advice).items():
            column = self.columns[header]
            if column.if_named is not None or name != header:
                changed[header] = replace(column.if_named or column, name=name)
        if not changed:
            return self
        columns = (changed.get(header, column) for header, column in self.columns.items())
        made = Dataset(columns, self.rows, self.notes, self.weights, self.groups)
        used = {header for header, column in changed.items() if column.usable}
        made.auxiliary = {name: self.auxiliary[name] for name in self.auxiliary if name not in used}
        made.dated = self._has_dates()
        return made

    def only(self, names: Iterable[str]) -> "Dataset":
        """These columns alone, with the weights and groups."""
        roles = (column for column in self.columns.values() if column.kind in (WEIGHTS, GROUPS))
        columns = [*map(self.column, names), *roles]
        made = Dataset(columns, self.rows, self.notes, self.weights, self.groups)
        needed = suggested_by(tuple(self.columns)).needed
        dropped = (self.columns[name] for name in needed if name not in made.columns)
        values = {column.name: column.values for column in dropped if column.usable}
        made.auxiliary = {**values, **self.auxiliary}
        made.dated = self._has_dates()
        return made

    def take(self, rows: Mask) -> "Dataset":
        """These rows alone."""
        if rows.all():
            return self
        columns = (column.take(rows) for column in self.columns.values())
        weights = None if self.weights is None else self.weights[rows]
        groups = None if self.groups is None else renumbered(self.groups[rows])
        made = Dataset(columns, int(rows.sum()), self.notes, weights, groups)
        made.auxiliary = {name: values[rows] for name, values in self.auxiliary.items()}
        made.dated = self._has_dates()
        return made

    def without_rows(self) -> "Dataset":
        """The summary alone, which no job accepts."""
        made = Dataset(map(Column.without_rows, self.columns.values()), self.rows, self.notes)
        made.total, made.group_count, made.has_rows = self.total, self.group_count, False
        return made

    def _has_dates(self) -> bool:
        if self.dated:
            return True
        for name, column in self.columns.items():
            if column.kind == "date" or names_a_time(name):
                return True
        return False

    @cached_property
    def row_signs(self) -> RowSigns | None:
        """What suggests that the rows are not independent draws, if anything does."""
        if not self.has_rows:
            return None
        dated = self._has_dates()
        if not (dated or self.auxiliary or any(map(may_be_a_sign, self.columns.values()))):
            return None
        weighted, grouped = self.weights is not None, self.groups is not None
        used = {name: column.values for name, column in self.columns.items() if column.usable}
        return signs_in(used, self.auxiliary, dated, weighted, grouped)

    @cached_property
    def bits(self) -> Bits:
        return Bits(self.columns.values(), self.rows)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "bits"}

    def notes_on_codes(self) -> list[Text]:
        """Name the numeric columns that may hold codes, which could explain a failed test."""
        names = []
        for column in self.columns.values():
            if column.kind == NUMERIC:
                distinct = np.unique(column.values[column.present()])
                few = len(distinct) <= min(_MOST_CODES, self.rows / 10)
                if few and (np.diff(distinct) == 1).all():
                    names.append(column.name)
        return [Text("column.codes", names=listing(names, 8))] if names else []

    def note_on_left_out(self) -> object:
        """A sentence that names the columns that are not used, or an empty string."""
        return left_out_of(self.columns.values())

    def brief_summary(self, most: int = 30) -> list[object]:
        """How the columns were read, in the few lines at the foot of a report."""
        lines = in_brief(self.columns.values(), most)
        return [*lines, *(f"  {remark}" for remark in self._remarks())]

    def full_summary(self) -> list[object]:
        """How the columns were read, with a line for each."""
        title = Text("data.title", rows=self.rows, columns=len(self.columns))
        return [title, *in_full(self.columns.values()), *self._remarks()]

    def _remarks(self) -> list[Text]:
        remarks = []
        if (name := self.name_of(WEIGHTS)) is not None:
            remarks.append(Text("weights.used", column=show(name), total=self.total))
        if (name := self.name_of(GROUPS)) is not None:
            remarks.append(Text("groups.used", column=show(name), count=self.group_count))
        return [*remarks, *self.notes]

    def to_dict(self) -> dict[str, Any]:
        """How the columns were read, as JSON values."""
        weights, groups = self.name_of(WEIGHTS), self.name_of(GROUPS)
        return {
            "rows": self.rows,
            "columns": {name: as_json(column) for name, column in self.columns.items()},
            "notes": list(map(str, self.notes)),
            "weights": None if weights is None else {"column": weights, "total": self.total},
            "groups": None if groups is None else {"column": groups, "count": self.group_count},
        }
