"""`read_table`. The package does not import this module, so that reading a graph loads less."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from perpend._support.arguments import Nodes, one_of, whole_number
from perpend._support.extras import need
from perpend._support.files import errors_in, path_of
from perpend.data import (
    Cells,
    Dialect,
    Source,
    Table,
    Values,
    check_size,
    column_options,
    columns_of,
    missing_words,
    read_columns,
)
from perpend.errors import PerpendError
from perpend.formats._delimited import (
    OPENING_ROWS,
    Row,
    decimal_mark_of,
    lines_in,
    rows_in,
    separator_of,
)
from perpend.formats._kinds import suffix_of
from perpend.formats._source import opened, read_file
from perpend.formats.tables._grid import grid_of
from perpend.formats.tables._workbook import sheet_rows
from perpend.messages import Text

_NOT_TABLES = (".xls", ".ods", ".json", ".jsonl", ".sav", ".dta", ".rds", ".arff", ".bif", ".zip")
_SIGNS_OF_WRONG_SEPARATOR = ("grid.ragged", "grid.quote")


class Layout(NamedTuple):
    """What the caller says of a file. Whatever is None is told from the file itself."""

    skip: int = 0
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None


class Found(NamedTuple):
    """The columns of a file, before they are told apart into categories and numbers."""

    columns: Source
    rows: int
    dialect: Dialect
    notes: list[Text]

    def table(self, options: dict[str, str], missing: frozenset[str]) -> Table:
        """Read the columns. `options` gives some of them a kind or a role."""
        dialect = replace(self.dialect, missing=missing)
        return read_columns(self.columns, self.rows, options, dialect, self.notes)


def read_table(
    path: str | os.PathLike[str],
    *,
    categorical: Nodes = (),
    numeric: Nodes = (),
    ignore: Nodes = (),
    missing: Values = (),
    not_missing: Values = (),
    weights: str | None = None,
    groups: str | None = None,
    skip: int = 0,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a table from delimited text such as CSV, gzipped or not, or from Parquet or xlsx.

    Parameters
    ----------
    path : str or path
        The file. Any suffix but ``.parquet``, ``.pq``, ``.xlsx`` and ``.xlsm`` means text.
    categorical, numeric, ignore : str or iterable of str
        Columns to read as categories, to read as numbers, and to leave out.
    missing, not_missing : str, number or iterable of them
        Words to add to those that stand for a missing value, and words to take from them.
    weights : str, optional
        The column that says how often each row occurs.
    groups : str, optional
        The column that says which patient, school or other cluster each row belongs to.
    skip : int, default 0
        The number of lines to pass over first.
    header : bool, optional
        Whether the first row holds the names. By default that is told from the file. Without a
        header, the columns are called ``V1``, ``V2`` and so on.
    separator : str, optional
        The character between cells, where a space means any run of spaces and tabs. By default it
        is told from the file.
    decimal : {".", ","}, optional
        The decimal mark. By default it is told from the file.
    sheet : str, optional
        The sheet of a workbook, by default the first.
    encoding : str, optional
        The text encoding, as in `read_graph`.

    Returns
    -------
    Table
        The columns, with a summary of how each was read and of the lines that were passed over.

    Raises
    ------
    PerpendError
        If the file cannot be read as a table. The message names the file and the line.

    See Also
    --------
    table : Read the columns of a data frame or an array.

    Notes
    -----
    Titles, a row of units, footnotes and empty rows are passed over. So are last rows that are
    labelled as totals or means and hold the sums or means of the rows above. The time is linear
    in the size of the file. Parquet and xlsx need the extra ``data``.

    Examples
    --------
    >>> import perpend as pp
    >>> from pathlib import Path
    >>> _ = Path("trial.csv").write_text("arm;dose\\nA;0,5\\nB;1,25\\nA;2\\nTotal;3,75\\n")
    >>> trial = pp.read_table("trial.csv")
    >>> len(trial), dict(trial.kinds)
    (3, {'arm': 'categorical', 'dose': 'numeric'})
    """
    file = path_of(path)
    options = column_options(categorical, numeric, ignore, weights, groups)
    with errors_in(file):
        found = found_in_file(file, Layout(skip, header, separator, decimal, sheet, encoding))
        return found.table(options, missing_words(missing, not_missing))


def found_in_file(file: Path, layout: Layout) -> Found:
    """The columns of a file of any format of tables."""
    suffix = suffix_of(file)
    if suffix in _NOT_TABLES:
        raise PerpendError(Text("file.no_table", suffix=suffix))
    if suffix in (".xlsx", ".xlsm"):
        return _found_in_rows(sheet_rows(file, layout.sheet), layout, Dialect())
    if layout.sheet is not None:
        raise PerpendError(Text("sheet.none"))
    if suffix in (".parquet", ".pq"):
        return Found(*_parquet_columns(file), Dialect(), [])
    return found_in_text(read_file(file, layout.encoding), layout)


def found_in_text(text: str, layout: Layout) -> Found:
    """The columns of delimited text."""
    separator = layout.separator
    if separator is not None:
        if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
            raise PerpendError(Text("grid.separator", value=repr(separator)[:60]))
        return _found_in_cells(text, separator, layout)
    skip = min(whole_number("skip", layout.skip, 0), len(text))
    separator = separator_of("".join(islice(lines_in(text), skip, skip + OPENING_ROWS)))
    assumed = Text("separator.assumed", separator=repr(separator))
    try:
        found = _found_in_cells(text, separator, layout)
    except PerpendError as error:
        if error.args[0].key in _SIGNS_OF_WRONG_SEPARATOR:
            raise PerpendError(Text("separator.blamed", cause=error, assumed=assumed)) from None
        raise
    if separator == " ":  # It may as well be the space within the names of one column.
        found.notes.append(assumed)
    return found


def _found_in_cells(text: str, separator: str, layout: Layout) -> Found:
    dialect = Dialect(point=decimal_mark_of(text, separator), semicolons=separator == ";")
    return _found_in_rows(rows_in(text, separator), layout, dialect)


def _found_in_rows(rows: Iterator[Row], layout: Layout, dialect: Dialect) -> Found:
    one_of(layout.header, (None, True, False))
    one_of(layout.decimal, (None, ".", ","))
    skip = whole_number("skip", layout.skip, 0)
    grid = grid_of((row for row in rows if row[0] > skip), layout.header)

    def cells(place: int) -> Cells:
        return Cells(grid.column(place))

    columns: Source = {name: partial(cells, place) for place, name in enumerate(grid.names)}
    point = layout.decimal or dialect.point
    dialect = replace(dialect, point=point, certain=bool(layout.decimal), lines=grid.lines)
    return Found(columns, len(grid.lines), dialect, grid.notes)


def _parquet_columns(file: Path) -> tuple[Source, int]:
    arrow, parquet = need("pyarrow"), need("pyarrow.parquet")
    with opened(file) as stream:
        try:
            reader = parquet.ParquetFile(stream)
            check_size(reader.metadata.num_rows, reader.metadata.num_columns)
            frame = reader.read()
        except (arrow.ArrowException, OSError) as error:
            raise PerpendError(Text("file.damaged", format="Parquet", reason=str(error))) from None
    # pandas saves the labels of its rows as a column.
    index = [name for name in frame.column_names if name.startswith("__index_level_")]
    return columns_of(frame.drop_columns(index))
