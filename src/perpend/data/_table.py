"""A table whose columns have been read, and the account of how."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

import numpy as np

from perpend.data._bits import Bits
from perpend.data._column import CATEGORICAL, NUMERIC, Column
from perpend.data._reading import Dialect, read_column, state_name
from perpend.data._sources import Source, columns_of
from perpend.data._spelling import MISSING
from perpend.errors import PerpendError
from perpend.graphs import Nodes, listing, node_names, show, suggestion
from perpend.graphs.arrays import Flags
from perpend.messages import Listing, Readable, Text
from perpend.messages import table as lined_up

_FEW = 40

Values = str | float | Iterable[str | float]


class Table(Readable):
    """Immutable columns of categories and numbers. Make one with `table` or `read_table`.

    Printed, it says how each column was read.
    """

    _columns: dict[str, Column]
    _rows: int
    _notes: tuple[Text, ...]

    def __init__(self, *_: object, **__: object) -> None:
        raise PerpendError(Text("data.constructor"))

    @classmethod
    def _of(cls, columns: Iterable[Column], rows: int, notes: Sequence[Text] = ()) -> Self:
        made = cls.__new__(cls)
        made._columns = {column.name: column for column in columns}
        made._rows, made._notes = rows, tuple(notes)
        return made

    def __len__(self) -> int:
        return self._rows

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
        columns = {
            name: {
                "kind": column.kind if column.usable else None,
                "left_out": None if column.usable else column.kind,
                "states": list(column.states) if column.kind == CATEGORICAL else None,
                "missing": column.missing if column.usable else None,
            }
            for name, column in self._columns.items()
        }
        return {"rows": self._rows, "columns": columns, "notes": list(map(str, self._notes))}

    def _column(self, name: str) -> Column:
        check_names([name], self._columns)
        return self._columns[name].checked()

    def _usable(self) -> list[Column]:
        return [column for column in self._columns.values() if column.checked().usable]

    def _only(self, names: Iterable[str]) -> "Table":
        return self._of(map(self._column, names), self._rows, self._notes)

    def _take(self, rows: Flags) -> "Table":
        if rows.all():
            return self
        columns = (column.take(rows) for column in self._columns.values())
        return self._of(columns, int(rows.sum()), self._notes)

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
                names += [column.name] * bool(few and (np.diff(distinct) == 1).all())
        return [Text("column.codes", names=listing(names, 8))] * bool(names)

    def _left_out(self) -> object:
        """A sentence that names those columns, or nothing."""
        unused = [column for column in self._columns.values() if not column.usable]
        items = (Text("data.aside", name=show(c.name), aside=reason_of(c)) for c in unused)
        return Text("data.were_out", names=Listing(items, len(unused), 8)) if unused else ""

    def _lines(self, most: int = 30) -> list[object]:
        """The account in brief, for the foot of a report."""
        groups: dict[str, list[object]] = {CATEGORICAL: [], NUMERIC: [], "gaps": [], "out": []}
        for name, column in self._columns.items():
            label = show(name)
            if not column.usable:
                groups["out"].append(Text("data.aside", name=label, aside=reason_of(column)))
                continue
            sized = Text("data.aside", name=label, aside=len(column.states))
            groups[column.kind].append(sized if column.states else label)
            if column.missing:
                groups["gaps"].append(Text("data.aside", name=label, aside=f"{column.missing:,}"))
        lines: list[object] = []
        for key, items in groups.items():
            if items:
                lines += [f"  {Text(f'data.{key}')}", *Listing(items, len(items), most).lines(4)]
        return [*lines, *(f"  {note}" for note in self._notes)]

    def __repr__(self) -> str:
        return f"<Table: {self._rows:,} rows, {len(self.columns):,} columns>"

    def __str__(self) -> str:
        rows = [(show(name), *_described(column)) for name, column in self._columns.items()]
        title = Text("data.title", rows=self._rows, columns=len(self._columns))
        return "\n".join(map(str, [title, *lined_up(rows), *self._notes]))


def reason_of(column: Column) -> Text:
    return Text(f"reason.{column.kind}")


def _described(column: Column) -> tuple[object, object, object]:
    if not column.usable:
        return Text("column.out"), "", column.fault or reason_of(column)
    gaps = Text("column.missing", count=column.missing) if column.missing else ""
    if column.states:
        return Text("column.categorical"), gaps, listing(column.states, 6)
    known = column.values[column.present()]
    return Text("column.numeric"), gaps, f"{known.min():g} … {known.max():g}"


def table(
    source: Any,
    *,
    categorical: Nodes = (),
    numeric: Nodes = (),
    ignore: Nodes = (),
    missing: Values = (),
    not_missing: Values = (),
) -> Table:
    """Read the columns of a pandas, polars or Arrow table, a 2-D array, or a mapping of columns.

    Every function that takes a table does this itself. Call it to see how the columns are read,
    to override that, or to read them once for many tests. `missing` adds to the words that stand
    for a missing value, and `not_missing` takes from them.

    >>> import perpend as pp
    >>> read = pp.table({"id": [1, 2, 3], "dose": [0.5, "?", 2]}, numeric="dose")
    >>> dict(read.kinds), dict(read.left_out)
    ({'dose': 'numeric'}, {'id': 'id'})
    """
    wishes = wishes_of(categorical, numeric, ignore)
    dialect = Dialect(missing_words(missing, not_missing))
    if not isinstance(source, Table):
        return assembled(*columns_of(source), wishes, dialect)
    if wishes or dialect.missing != MISSING:
        raise PerpendError(Text("data.read_already"))
    return source


def table_of(source: Any, names: Collection[str] | None = None, advice: object = "") -> Table:
    """Of a source that has not been read yet, only the columns with these names."""
    if isinstance(source, Table):
        check_names(names or (), source._columns, advice)
        return source
    found, rows = columns_of(source)
    if names is not None:
        check_names(names, found, advice)
        found = {name: found[name] for name in names}
    return assembled(found, rows, {}, Dialect())


def wishes_of(categorical: Nodes, numeric: Nodes, ignore: Nodes) -> dict[str, str]:
    wishes: dict[str, str] = {}
    for kind, names in ((CATEGORICAL, categorical), (NUMERIC, numeric), ("ignored", ignore)):
        for name in node_names(names):
            if wishes.setdefault(name, kind) != kind:
                raise PerpendError(Text("data.two_wishes", column=show(name)))
    return wishes


def missing_words(more: Values, fewer: Values) -> frozenset[str]:
    def words(given: Values) -> set[str]:
        items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        return {state_name(item) if type(item) is float else str(item).strip() for item in items}

    return (MISSING | words(more)) - (words(fewer) - {""})


def assembled(
    found: Source,
    rows: int,
    wishes: Mapping[str, str],
    dialect: Dialect,
    notes: Sequence[Text] = (),
) -> Table:
    check_names(wishes, found)
    columns = (read_column(name, get(), wishes.get(name), dialect) for name, get in found.items())
    return Table._of(columns, rows, notes)


def check_names(names: Iterable[str], known: Collection[str], advice: object = "") -> None:
    for name in names:
        if name not in known:
            raise PerpendError(
                Text("column.unknown", name=show(name), hint=suggestion(name, known), advice=advice)
            )
