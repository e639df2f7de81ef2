"""`Table`, the public face of a `Dataset`, and the functions that read a source into one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from numpy.typing import NDArray

from perpend._support.arguments import Nodes
from perpend._support.frames import categorical_of, frame_of
from perpend._support.results import Result
from perpend.data._column import CATEGORICAL, GROUPS, IGNORED, WEIGHTS
from perpend.data._column_names import headers_of
from perpend.data._dataset import Dataset
from perpend.data._row_dependence import suggested_by
from perpend.data.reading._cells import Cells, Dialect, plain_values
from perpend.data.reading._column_kinds import read_column
from perpend.data.reading._options import Values, column_options, missing_words
from perpend.data.reading._sources import Source, columns_of, lazy_columns_of
from perpend.data.reading._spelling import COUNT_NAME, MISSING
from perpend.data.reading._weights_and_groups import read_groups, read_weights
from perpend.errors import PerpendError
from perpend.messages import Text

_DEFAULT_DIALECT = Dialect()
_MAYBE_IDS = "id", "many"


class Table(Result):
    """An immutable data set whose columns have been read as categories or numbers.

    Make one with `table` or `read_table`. Printed, it says how each column was read, and ``len``
    gives its number of rows.

    Attributes
    ----------
    columns : tuple of str
        The names of the columns that are used.
    kinds : mapping of str to str
        For each of those, "categorical" or "numeric".
    left_out : mapping of str to str
        For each other column, the reason why it is left out.

    Examples
    --------
    >>> import perpend as pp
    >>> read = pp.table({"id": [1, 2, 3, 4], "ill": ["no", "yes", "no", "no"]})
    >>> len(read), read.columns, dict(read.left_out)
    (4, ('ill',), {'id': 'id'})
    """

    _dataset: Dataset

    def __init__(self, *_: object, **__: object) -> None:
        raise PerpendError(Text("data.constructor"))

    def __len__(self) -> int:
        return self._dataset.rows

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns that are used."""
        return self._dataset.names

    @property
    def kinds(self) -> Mapping[str, str]:
        """For each column that is used, "categorical" or "numeric"."""
        return MappingProxyType({name: self._dataset.columns[name].kind for name in self.columns})

    @property
    def left_out(self) -> Mapping[str, str]:
        """For each column that is not used, the reason.

        "id", "date" and "text" are guesses, which give way when a question, a graph or an option
        names the column. The others are "constant", "empty", "many" (categories), "faulty",
        "ignored", "weights" and "groups".
        """
        columns = self._dataset.columns.values()
        return MappingProxyType({each.name: each.kind for each in columns if not each.usable})

    def to_dict(self) -> dict[str, Any]:
        """How the table was read, as JSON values."""
        return self._dataset.to_dict()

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
        dataset = dataset_of(self)
        columns: dict[str, Any] = {}
        for name in dataset.names:
            values, states = dataset.columns[name].values, dataset.columns[name].states
            columns[name] = categorical_of(values, states) if states else values
        for role, numbers in ((WEIGHTS, dataset.weights), (GROUPS, dataset.groups)):
            if (header := dataset.name_of(role)) is not None:
                columns[header] = numbers
        return frame_of(columns)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._dataset = state["_dataset"] if "_dataset" in state else _from_old_pickle(state)

    def __repr__(self) -> str:
        return f"<Table: {len(self):,} rows, {len(self.columns):,} columns>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._dataset.full_summary()))


def _from_old_pickle(state: dict[str, Any]) -> Dataset:
    """Earlier versions kept the fields of the dataset on the table itself."""
    weights, groups = state.get("_weights"), state.get("_groups")
    made = Dataset(state["_columns"].values(), state["_rows"], state["_notes"], weights, groups)
    made.total = state.get("_total", made.total)
    made.group_count = state.get("_group_count", made.group_count)
    made.auxiliary, made.dated = state.get("_unused", {}), state.get("_dated", False)
    made.has_rows = state.get("_has_rows", True)
    return made


def as_table(dataset: Dataset) -> Table:
    """The public face of a dataset."""
    made = Table.__new__(Table)
    made._dataset = dataset
    return made


def dataset_behind(table: Table) -> Dataset:
    """The dataset of a table, even if it has kept only its summary."""
    return table._dataset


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
    source : data frame, array, mapping or list of mappings
        The data. The columns of a 2-D array are called ``x0``, ``x1`` and so on.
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
        The columns, with a summary of how each was read.

    Raises
    ------
    PerpendError
        If a name is unknown, a weight is no count, a group is blank, or there is only one group.

    Notes
    -----
    A column that looks like an ID, dates or free text is left out, unless a later question, graph,
    target or constraint names it. An unreadable cell is an error only in a job that needs its
    column. The time is about linear in the cells.

    Examples
    --------
    >>> import perpend as pp
    >>> read = pp.table({"id": [1, 2, 3], "dose": [0.5, "?", 2]}, numeric="dose")
    >>> dict(read.kinds), dict(read.left_out)
    ({'dose': 'numeric'}, {'id': 'id'})
    """
    options = column_options(categorical, numeric, ignore, weights, groups)
    dialect = Dialect(missing_words(missing, not_missing))
    if not isinstance(source, Table):
        return read_columns(*columns_of(source), options, dialect)
    if options or dialect.missing != MISSING:
        raise PerpendError(Text("data.read_already"))
    source._dataset.check_rows()
    return source


def dataset_of(source: Any) -> Dataset:
    """All the columns of a `Table`, or of anything that `table` takes."""
    if not isinstance(source, Table):
        return read_columns(*columns_of(source), {}, _DEFAULT_DIALECT)._dataset
    source._dataset.check_rows()
    return source._dataset


def dataset_for(source: Any, names: Collection[str], advice: object = "") -> Dataset:
    """The dataset for a job on the named columns. Of a frame, the others are not read.

    `advice` ends the error for a name that is no column.
    """
    if isinstance(source, Table):
        return dataset_of(source).using(names, advice)
    found, rows = lazy_columns_of(source)
    headers, suggested = headers_of(names, found, advice), suggested_by(tuple(found))
    columns, dated = [], bool(suggested.times)
    for name, header in headers.items():
        column = read_column(name, found[header](), None, _DEFAULT_DIALECT)
        columns.append(column.if_named or column)
        dated = dated or column.kind == "date"
    made = Dataset(columns, rows)
    made.dated = dated
    if suggested.needed:
        read = {headers[column.name] for column in columns if column.kind not in _MAYBE_IDS}
        made.auxiliary = {
            header: _auxiliary_values(header, found[header](), _DEFAULT_DIALECT)
            for header in suggested.needed
            if header not in read
        }
    return made


def _auxiliary_values(name: str, cells: Cells, dialect: Dialect) -> NDArray[Any]:
    return plain_values(cells, dialect, numerals=bool(COUNT_NAME.fullmatch(name)))


def read_columns(
    found: Source,
    rows: int,
    options: Mapping[str, str],
    dialect: Dialect,
    notes: Sequence[Text] = (),
) -> Table:
    """Read every column. `options` gives some of them a kind or a role."""
    options = {header: options[name] for name, header in headers_of(options, found).items()}
    named = {option: name for name, option in options.items()}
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
    columns = (read_column(name, cells(name), options.get(name), dialect) for name in found)
    made, suggested = Dataset(columns, rows, notes, weights, groups), suggested_by(tuple(found))
    made.auxiliary = {
        name: _auxiliary_values(name, cells(name), dialect)
        for name, column in made.columns.items()
        if column.kind in _MAYBE_IDS
        or (name in suggested.ids and column.kind in (IGNORED, "text", "faulty"))
        or (name in suggested.counts and column.kind == CATEGORICAL)
    }
    return as_table(made)
