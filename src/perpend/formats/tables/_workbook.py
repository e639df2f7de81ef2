"""The rows of a sheet in an xlsx workbook, as text."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from perpend._support.extras import need
from perpend._support.names import listing, show, suggestion
from perpend.data import check_size
from perpend.errors import PerpendError, warn
from perpend.formats._delimited import Row
from perpend.formats._source import MAX_BYTES, opened
from perpend.messages import Text


def sheet_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    """The rows that are not empty, all of one width, from the named sheet or else the first."""
    openpyxl = need("openpyxl")
    with opened(path) as stream:
        try:
            if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MAX_BYTES:
                raise PerpendError(Text("limit.bytes", limit=MAX_BYTES >> 20))
            with warnings.catch_warnings(action="ignore"):  # About styles that it does not keep.
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            sheets = {each.title: each for each in book.worksheets}
            rows = _filled_rows(_chosen_sheet(sheets, sheet))
        except PerpendError:
            raise
        except Exception as error:  # openpyxl lets through whatever its parsers raise.
            raise PerpendError(Text("file.damaged", format="xlsx", reason=str(error))) from None
    width = max((len(cells) for _, cells in rows), default=0)
    check_size(len(rows), width)
    return ((line, cells + [""] * (width - len(cells))) for line, cells in rows)


def _chosen_sheet(sheets: dict[str, Any], name: str | None) -> Any:
    if name is None:
        name, *others = [title for title, each in sheets.items() if each.sheet_state == "visible"]
        if others:
            warn(Text("sheet.first", name=show(name), others=listing(others, 8)))
    if name not in sheets:
        hint = suggestion(str(name), sheets)
        raise PerpendError(Text("sheet.unknown", name=show(str(name)), hint=hint))
    return sheets[name]


def _filled_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some programs declare a wrong size.
    rows = []
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = ["" if value is None else str(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((line, cells))
    return rows
