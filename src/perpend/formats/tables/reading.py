"""Reading tables. It is apart from the package's other names, since it loads more."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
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
    assembled,
    check_size,
    columns_of,
    missing_words,
    wishes_of,
)
from perpend.errors import PerpendError
from perpend.formats._delimited import Row, decimal_mark_of, rows_in, separator_of
from perpend.formats._kinds import suffix_of
from perpend.formats._source import opened, read_file
from perpend.formats.tables._grid import grid_of
from perpend.formats.tables._workbook import sheet_rows
from perpend.messages import Text

_NOT_TABLES = (".xls", ".ods", ".json", ".jsonl", ".sav", ".dta", ".rds", ".arff", ".bif", ".zip")


class Layout(NamedTuple):
    """What the caller says of a file. None is left to be told from the file."""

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

    def table(self, wishes: dict[str, str], missing: frozenset[str]) -> Table:
        dialect = replace(self.dialect, missing=missing)
        return assembled(self.columns, self.rows, wishes, dialect, self.notes)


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
    """The table in a Parquet or xlsx file, or in delimited text such as CSV, gzipped or not.

    Parameters
    ----------
    path : str or path
    categorical, numeric, ignore, missing, not_missing, weights, groups
        As in `table`.
    skip : int
        The number of lines to pass over first.
    header : bool, optional
        Whether the first row holds the names. It is told from the file unless it is given.
    separator, decimal : str, optional
        What stands between cells, and the decimal mark. They too are told from the file.
    sheet : str, optional
        The sheet of a workbook, by default the first.
    encoding : str, optional
        As in `read_graph`.

    Returns
    -------
    Table

    Raises
    ------
    PerpendError
        If the file cannot be read as a table. The message names the line.
    """
    file, wishes = path_of(path), wishes_of(categorical, numeric, ignore, weights, groups)
    with errors_in(file):
        found = found_in_file(file, Layout(skip, header, separator, decimal, sheet, encoding))
        return found.table(wishes, missing_words(missing, not_missing))


def found_in_file(file: Path, layout: Layout) -> Found:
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
    separator = separator_of(text) if layout.separator is None else layout.separator
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise PerpendError(Text("grid.separator", value=repr(separator)[:60]))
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
    index = [name for name in frame.column_names if name.startswith("__index_level_")]
    return columns_of(frame.drop_columns(index))
