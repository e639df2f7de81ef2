"""The rows of CSV and its kin, each with the number of its line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from perpend.data import has_decimal_comma
from perpend.errors import PerpendError
from perpend.messages import Text

Row = tuple[int, list[str]]
"""A line number, and the cells."""

OPENING = 200
"""The rows from which the layout is told."""
_FIGURE = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_SEPARATORS = "\t;|,，"
_SURE_POINT = re.compile(r"-?(?:\d*\.(?:\d\d?|\d{4,})|0\.\d+)\s*")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def rows_in(text: str, separator: str) -> Iterator[Row]:
    lines = (match[0] for match in _LINE.finditer(text))
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise PerpendError(Text("grid.quote", line=line)) from None


def filled_rows(text: str) -> list[Row]:
    """With stripped cells, and without empty rows or the empty cells that end a row."""
    rows = []
    for line, cells in rows_in(text, separator_of(text)):
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        rows += [(line, cells)] * bool(cells)
    if not rows:
        raise PerpendError(Text("file.empty"))
    return rows


def is_figure(cell: str) -> bool:
    return len(cell) < 100 and bool(_FIGURE.fullmatch(cell))


def figure_in(cell: str) -> float | None:
    """With a decimal point or comma."""
    return float(cell.replace(",", ".")) if is_figure(cell) else None


def separator_of(text: str) -> str:
    """The one that cuts most of the opening rows into the same number of cells."""

    def evenness(separator: str) -> float:
        widths: Counter[int] = Counter()
        with suppress(PerpendError):
            for _, cells in islice((row for row in rows_in(text, separator) if row[1]), OPENING):
                widths[len(cells)] += 1
        even = max((count for width, count in widths.items() if width > 1), default=0)
        return even / max(1, widths.total())

    share = {separator: evenness(separator) for separator in _SEPARATORS}
    best = max(share, key=share.__getitem__)
    if share[best] < 0.5 and evenness(" ") > max(0.7, share[best]):
        return " "
    return best if share[best] else ","


def decimal_mark_of(text: str, separator: str) -> str | None:
    """None where the opening rows do not show it."""
    cells = [cell for _, row in islice(rows_in(text, separator), OPENING) for cell in row[:200]]
    if any(has_decimal_comma(cell.strip()) for cell in cells if "," in cell):
        return "," if separator != "," else None
    return "." if separator == "," or any(map(_SURE_POINT.fullmatch, cells)) else None
