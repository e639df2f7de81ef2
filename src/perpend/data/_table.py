"""A table whose columns have been read, and the functions that make one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from perpend._support.arguments import Nodes
from perpend._support.arrays import Flags, Longs
from perpend._support.frames import categorical_of, frame_of
from perpend._support.names import listing, show, suggestion
from perpend._support.results import Result
from perpend.data._bits import Bits
from perpend.data._column import CATEGORICAL, GROUPS, NUMERIC, WEIGHTS, Column
from perpend.data._row_signs import (
    Arrays,
    RowSigns,
    may_be_a_sign,
    names_a_time,
    signs_in,
    suggested_by,
)
from perpend.data._summary import as_json, in_brief, in_full, left_out_of
from perpend.data._summary import reason_of as reason_of
from perpend.data.reading._column_kinds import Cells, Dialect, plain_values, read_column
from perpend.data.reading._options import Values, missing_words, wishes_of
from perpend.data.reading._sources import Source, columns_of, lazy_columns_of
from perpend.data.reading._spelling import COUNT_NAME, MISSING
from perpend.data.reading._weights_and_groups import read_groups, read_weights, renumbered
from perpend.errors import PerpendError
from perpend.messages import Text

_FEW = 40
_AS_USUAL = Dialect()
_MAYBE_IDS = "id", "many"


class Table(Result):
    """Immutable columns of categories and numbers. Make one with `table` or `read_table`.

    Printed, it says how each column was read.
    """

    _columns: dict[str, Column]
    _rows: int
    _notes: tuple[Text, ...]
    _weights: Longs | None = None
    """How often each row occurs: at least once."""
    _groups: Longs | None = None
    """The group of each row, numbered from 0 without gaps."""
    _unused: Arrays = MappingProxyType({})
    """The values of columns that are left out or were not asked for, but may be counts or IDs."""
    _dated = False
    """Whether a column that was not asked for holds dates."""
    _has_rows = True

    def __init__(self, *_: object, **__: object) -> None:
        raise PerpendError(Text("data.constructor"))

    @classmethod
    def _of(
        cls,
        columns: Iterable[Column],
        rows: int,
        notes: Sequence[Text] = (),
        weights: Longs | None = None,
        groups: Longs | None = None,
    ) -> Self:
        made = cls.__new__(cls)
        made._columns = {column.name: column for column in columns}
        made._rows, made._notes = rows, tuple(notes)
        made._weights, made._groups = weights, groups
        return made

    def __len__(self) -> int:
        return self._rows

    @cached_property
    def _total(self) -> int:
        """The number of observations that the rows stand for."""
        return self._rows if self._weights is None else int(self._weights.sum())

    @cached_property
    def _group_count(self) -> int:
        return 0 if self._groups is None else int(self._groups.max(initial=-1)) + 1

    def _named_as(self, role: str) -> str | None:
        """The column of the weights, or that of the groups."""
        return next((name for name, column in self._columns.items() if column.kind == role), None)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns that are used."""
        return tuple(name for name, column in self._columns.items() if column.usable)

    @property
    def kinds(self) -> Mapping[str, str]:
        """For each of those, "categorical" or "numeric"."""
        return MappingProxyType({name: self._columns[name].kind for name in self.columns})

    @property
    def left_out(self) -> Mapping[str, str]:
        """For each other column, the reason."""
        return MappingProxyType({n: c.kind for n, c in self._columns.items() if not c.usable})

    def to_dict(self) -> dict[str, Any]:
        """How the table was read, as JSON values."""
        weights, groups = self._named_as(WEIGHTS), self._named_as(GROUPS)
        return {
            "rows": self._rows,
            "columns": {name: as_json(column) for name, column in self._columns.items()},
            "notes": list(map(str, self._notes)),
            "weights": None if weights is None else {"column": weights, "total": self._total},
            "groups": None if groups is None else {"column": groups, "count": self._group_count},
        }

    def to_frame(self) -> Any:
        """The columns that are used, as they were read, in a pandas data frame.

        Returns
        -------
        pandas.DataFrame
            Categories have the dtype ``category``, and numbers are floats. The weights follow under
            their column's name, and so do the groups, numbered from 0.

        Examples
        --------
        >>> import perpend as pp
        >>> pp.table({"dose": ["0.5", "?", "2", "1"], "ill": ["no", "yes", "no", "NA"]}).to_frame()
           dose  ill
        0   0.5   no
        1   NaN  yes
        2   2.0   no
        3   1.0  NaN
        """
        self._check_rows()
        columns: dict[str, Any] = {}
        for column in map(self._columns.__getitem__, self.columns):
            values, states = column.values, column.states
            columns[column.name] = categorical_of(values, states) if states else values
        for role, numbers in ((WEIGHTS, self._weights), (GROUPS, self._groups)):
            if (name := self._named_as(role)) is not None:
                columns[name] = numbers
        return frame_of(columns)

    def _without_rows(self) -> "Table":
        """The account alone, which no job accepts."""
        made = self._of(map(Column.without_rows, self._columns.values()), self._rows, self._notes)
        made._total, made._group_count = self._total, self._group_count
        made._has_rows, made._row_signs = False, None
        return made

    def _check_rows(self) -> None:
        if not self._has_rows:
            raise PerpendError(Text("data.no_rows"))

    def _column(self, name: str) -> Column:
        check_names([name], self._columns)
        return self._columns[name].checked()

    def _usable(self) -> list[Column]:
        return [column for column in self._columns.values() if column.checked().usable]

    def _only(self, names: Iterable[str]) -> "Table":
        roles = (column for column in self._columns.values() if column.kind in (WEIGHTS, GROUPS))
        columns = [*map(self._column, names), *roles]
        made = self._of(columns, self._rows, self._notes, self._weights, self._groups)
        suggested = suggested_by(tuple(self._columns))
        dropped = (self._columns[n] for n in suggested.needed if n not in made._columns)
        made._unused = {**{c.name: c.values for c in dropped if c.usable}, **self._unused}
        made._dated = self._has_dates()
        return made

    def _take(self, rows: Flags) -> "Table":
        if rows.all():
            return self
        columns = (column.take(rows) for column in self._columns.values())
        weights = None if self._weights is None else self._weights[rows]
        made = self._of(columns, int(rows.sum()), self._notes, weights, self._groups_of(rows))
        made._unused = {name: values[rows] for name, values in self._unused.items()}
        made._dated = self._dated
        return made

    def _at(self, rows: Longs) -> "Table":
        """The rows at these positions, which may repeat. Each counts once, whatever its weight."""
        columns = (c.take(rows) for c in self._columns.values() if c.kind != WEIGHTS)
        return self._of(columns, len(rows), self._notes, None, self._groups_of(rows))

    def _groups_of(self, rows: Flags | Longs) -> Longs | None:
        return None if self._groups is None else renumbered(self._groups[rows])

    def _has_dates(self) -> bool:
        if self._dated or any(map(names_a_time, self._columns)):
            return True
        return any(column.kind == "date" for column in self._columns.values())

    @cached_property
    def _row_signs(self) -> RowSigns | None:
        dated, columns = self._has_dates(), self._columns.values()
        if not (dated or self._unused or any(map(may_be_a_sign, columns))):
            return None
        weighted, grouped = self._weights is not None, self._groups is not None
        used = {name: column.values for name, column in self._columns.items() if column.usable}
        return signs_in(used, self._unused, dated, weighted, grouped)

    @cached_property
    def _bits(self) -> Bits:
        return Bits(self._columns.values(), self._rows)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_bits"}

    def _doubts(self) -> list[Text]:
        """For a test that failed, perhaps only since codes were taken for numbers."""
        names = []
        for column in self._columns.values():
            if column.kind == NUMERIC:
                distinct = np.unique(column.values[column.present()])
                few = len(distinct) <= min(_FEW, self._rows / 10)
                if few and (np.diff(distinct) == 1).all():
                    names.append(column.name)
        return [Text("column.codes", names=listing(names, 8))] if names else []

    def _left_out(self) -> object:
        return left_out_of(self._columns.values())

    def _lines(self, most: int = 30) -> list[object]:
        """The account in brief, for the foot of a report."""
        lines = in_brief(self._columns.values(), most)
        return [*lines, *(f"  {note}" for note in self._remarks())]

    def _remarks(self) -> list[Text]:
        remarks = []
        if (name := self._named_as(WEIGHTS)) is not None:
            remarks.append(Text("weights.used", column=show(name), total=self._total))
        if (name := self._named_as(GROUPS)) is not None:
            remarks.append(Text("groups.used", column=show(name), count=self._group_count))
        return [*remarks, *self._notes]

    def __repr__(self) -> str:
        return f"<Table: {self._rows:,} rows, {len(self.columns):,} columns>"

    def __str__(self) -> str:
        title = Text("data.title", rows=self._rows, columns=len(self._columns))
        return "\n".join(map(str, [title, *in_full(self._columns.values()), *self._remarks()]))


def table(
    source: Any,
    *,
    categorical: Nodes = (),
    numeric: Nodes = (),
    ignore: Nodes = (),
    missing: Values = (),
    not_missing: Values = (),
    weights: str | None = None,
    groups: str | None = None,
) -> Table:
    """Read the columns of a pandas, polars or Arrow table, a 2-D array, or a mapping of columns.

    Every function that takes a table does this itself. Call it to see how the columns are read,
    to override that, or to read them once for many tests.

    Parameters
    ----------
    source : data frame, array or mapping
    categorical, numeric, ignore : str or iterable of str
        Columns to read as categories, to read as numbers, and to leave out.
    missing, not_missing : str, number or iterable of them
        Words to add to those that stand for a missing value, and words to take from them.
    weights : str, optional
        The column that says how often each row occurs, in whole numbers. Rows of weight 0 are
        dropped.
    groups : str, optional
        The column that says which patient, school or other cluster each row belongs to.

    Returns
    -------
    Table

    Raises
    ------
    PerpendError
        If a name is unknown, a weight is no count, a group is blank, or there is only one group.

    Examples
    --------
    >>> import perpend as pp
    >>> read = pp.table({"id": [1, 2, 3], "dose": [0.5, "?", 2]}, numeric="dose")
    >>> dict(read.kinds), dict(read.left_out)
    ({'dose': 'numeric'}, {'id': 'id'})
    """
    wishes = wishes_of(categorical, numeric, ignore, weights, groups)
    dialect = Dialect(missing_words(missing, not_missing))
    if not isinstance(source, Table):
        return assembled(*columns_of(source), wishes, dialect)
    if wishes or dialect.missing != MISSING:
        raise PerpendError(Text("data.read_already"))
    source._check_rows()
    return source


def table_of(source: Any, names: Collection[str] | None = None, advice: object = "") -> Table:
    """Of a source that has not been read yet, only the columns with these names."""
    if isinstance(source, Table):
        source._check_rows()
        check_names(names or (), source._columns, advice)
        return source
    if names is None:
        return assembled(*columns_of(source), {}, _AS_USUAL)
    found, rows = lazy_columns_of(source)
    check_names(names, found, advice)
    named = (read_column(name, found[name](), None, _AS_USUAL) for name in dict.fromkeys(names))
    made, suggested = Table._of(named, rows), suggested_by(tuple(found))
    made._dated = bool(suggested.times)
    made._unused = {
        name: _unused_values(name, found[name](), _AS_USUAL)
        for name in suggested.needed
        if name not in names or made._columns[name].kind in _MAYBE_IDS
    }
    return made


def _unused_values(name: str, cells: Cells, dialect: Dialect) -> NDArray[Any]:
    return plain_values(cells, dialect, numerals=bool(COUNT_NAME.fullmatch(name)))


def assembled(
    found: Source,
    rows: int,
    wishes: Mapping[str, str],
    dialect: Dialect,
    notes: Sequence[Text] = (),
) -> Table:
    """`wishes` gives some columns a kind, or the role "ignored", "weights" or "groups"."""
    check_names(wishes, found)
    named = {wish: name for name, wish in wishes.items()}
    weights = groups = kept = None
    if WEIGHTS in named:
        weights = read_weights(named[WEIGHTS], found[named[WEIGHTS]](), dialect)
        if not weights.all():
            kept = weights > 0
            notes = [*notes, Text("weights.dropped", count=rows - int(kept.sum()))]
            weights, dialect, rows = weights[kept], dialect.take(kept), int(kept.sum())
        dialect = replace(dialect, weights=weights)

    def cells(name: str) -> Cells:
        return found[name]() if kept is None else found[name]().take(kept)

    if GROUPS in named:
        groups = read_groups(named[GROUPS], cells(named[GROUPS]), dialect)
    columns = (read_column(name, cells(name), wishes.get(name), dialect) for name in found)
    made, suggested = Table._of(columns, rows, notes, weights, groups), suggested_by(tuple(found))
    made._unused = {
        name: _unused_values(name, cells(name), dialect)
        for name, column in made._columns.items()
        if column.kind in _MAYBE_IDS
        or (name in suggested.ids and column.kind in ("ignored", "text", "faulty"))
        or (name in suggested.counts and column.kind == CATEGORICAL)
    }
    return made


def check_names(names: Iterable[str], known: Collection[str], advice: object = "") -> None:
    for name in names:
        if name not in known:
            raise PerpendError(
                Text("column.unknown", name=show(name), hint=suggestion(name, known), advice=advice)
            )
