"""Tell what stands below a table's data: footnotes, and rows of totals or means."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import takewhile

import numpy as np

from perpend._support.names import show
from perpend._support.numerals import is_number, number_in, numbers_in
from perpend.data import MISSING
from perpend.formats._delimited import Row
from perpend.formats.tables._header import count_filled, type_test
from perpend.messages import Text

MAX_SUMMARY_ROWS = 4
_MAX_FOOTNOTE_ROWS = 20
_NEARER = 20
_SUMMARY_LABEL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|mean|average|summe|gesamt|[合总小]计|总和|平均值?|均值"
    r"|median|sd|std|中位数|标准差)"
    r"\s*[:：]?\s*(?:[(（].*[)）])?",
    re.IGNORECASE,
)

ColumnAt = Callable[[int], list[str]]
"""Gives the cells of the column at a place."""


def without_footnotes(rows: Iterator[Row], notes: list[Text]) -> Iterator[Row]:
    """The rows up to any footnotes, which are reported in `notes` when the rows run out.

    Rows of one cell after the last full row are footnotes, if a gap or their text sets them apart.
    """
    held: list[Row] = []  # The latest full row, and the rows of one cell after it.
    for row in rows:
        is_full = any(map(str.strip, row[1][1:]))
        if held and (is_full or len(held[0][1]) == 1 or len(held) > _MAX_FOOTNOTE_ROWS):
            yield from held
            held.clear()
        held.append(row)
    if len(held) > 1:
        (last_line, _), (line, cells) = held[:2]
        text = cells[0].strip()
        is_remark = len(cells) == 1 and (len(text.split()) > 2 or text == "```")
        if not is_number(text) and (line > last_line + 1 or is_remark):
            notes.append(Text("grid.foot", line=line))
            del held[1:]
    yield from held


def _label_place(cells: list[str]) -> int:
    return next(place for place, cell in enumerate(cells) if cell.strip())


def has_summary_label(cells: list[str]) -> bool:
    """Whether a row starts with a word such as "Total" or "Average", and has more than that."""
    label = cells[_label_place(cells)].strip()
    return bool(_SUMMARY_LABEL.fullmatch(label)) and count_filled(cells) > 1


def without_summaries(
    labelled: list[Row], column_at: ColumnAt, width: int, notes: list[Text]
) -> Iterator[Row]:
    """Those of the last rows, all labelled like summaries, that are data after all.

    "Average" may be a grade as well as a mean, so the label alone decides nothing. From the first
    row that is shown to summarise the columns above it, all are left out. `column_at` must include
    the rows given so far. `notes` is told which rows were left out, and which were kept although
    no other row has their label.
    """
    for at, (line, cells) in enumerate(labelled):
        place = _label_place(cells)
        label = cells[place].strip()
        above = _known(column_at(place)) if place < width else []
        below = [row[place].strip() for _, row in labelled[at + 1 :] if place < len(row)]
        is_category = label.casefold() in map(str.casefold, above + below)
        if not is_category:
            fits_no_column = len(cells) != width or type_test(above) is not None
            if fits_no_column or _sums_up(cells, column_at):
                notes.extend(Text("grid.total", line=number) for number, _ in labelled[at:])
                return
            notes.append(Text("grid.no_total", line=line, label=show(label)))
        yield line, cells


def _known(cells: list[str]) -> list[str]:
    return [cell for cell in map(str.strip, cells) if cell not in MISSING]


def _sums_up(cells: list[str], column_at: ColumnAt) -> bool:
    """Whether at least half of a row's numbers, and one at least, summarise their columns."""
    verdicts = [
        _is_summary_of(cell, _known(column_at(place)))
        for place, cell in enumerate(map(str.strip, cells))
        if cell not in MISSING and is_number(cell)
    ]
    return verdicts.count(True) >= max(1, verdicts.count(False))


def _is_summary_of(cell: str, column: list[str]) -> bool | None:
    """Whether a number is the sum or the mean of a column, or the count of a column of words.

    None where a row of data could well agree by chance, as a score of 3 does with a mean of 3.
    """
    if type_test(column) is not is_number:
        return len(column) > 1 and number_in(cell) == len(column)
    verdict: bool | None = False
    for point in ".,":
        value, values = number_in(cell, point), numbers_in(column, point)
        values = values[np.isfinite(values)]
        if not math.isfinite(value) or 2 * len(values) <= len(column):
            continue
        with np.errstate(over="ignore", invalid="ignore"):
            total = float(values.sum())
        decimals = len(list(takewhile(str.isdecimal, cell.partition(point)[2])))
        rounding = 0.5 * 10.0**-decimals + 1e-9 * abs(value)
        # A spreadsheet adds the exact values and shows them rounded, so its errors add up too.
        drift = math.sqrt(len(values)) if decimals else 1
        is_sum = abs(value - total) <= rounding * drift
        # A total that was not renewed after an edit is still far nearer to the sum than to any row.
        is_sum |= _NEARER * abs(value - total) < np.abs(values - value).min()
        is_mean = abs(value - total / len(values)) <= rounding
        if not (is_sum or is_mean):
            continue
        like_data = values.min() <= value <= values.max() and (not decimals or value in values)
        if not like_data:
            return True
        verdict = None
    return verdict
