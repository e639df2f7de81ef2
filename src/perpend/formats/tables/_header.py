"""Find the header among the opening rows of a table, below any title and above any units."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from perpend._support.numerals import is_number
from perpend.data import DATE, MISSING
from perpend.errors import PerpendError, warn
from perpend.formats._delimited import Row
from perpend.messages import Text

_COLUMNS_JUDGED = 500
_CELLS_JUDGED = 30
_NUMERAL = re.compile(r"(?<![\w^])\d")
"""The start of a number. In a unit such as `m2` or `m^2`, a digit is an exponent."""

CellTest = Callable[[str], object]


class Header(NamedTuple):
    """What the opening rows show of a table."""

    names: list[str] | None
    """The header's cells, or None if there is no header."""
    start: int
    """The place of the first row of data among the opening rows."""
    width: int
    """The number of cells that a row has."""
    needed: int
    """A row may end early, but not before so many cells."""
    notes: list[Text]


def count_filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def filled_width(cells: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip()), 0)


def ragged_row(line: int, cells: int, width: int) -> PerpendError:
    return PerpendError(Text("grid.ragged", line=line, cells=cells, width=width))


def type_test(cells: list[str]) -> CellTest | None:
    """The test for a number, or for a date, if most of a column's first cells pass it."""
    sample = cells[:_CELLS_JUDGED]
    tests: tuple[CellTest, ...] = is_number, DATE.fullmatch
    for test in tests:
        if sum(1 for cell in sample if test(cell)) > 0.8 * len(sample):
            return test
    return None


def head_of(opening: list[Row], has_header: bool | None) -> Header:
    """Lay out a table from its opening rows. Whether it has a header is told, unless given."""
    rows = [cells for _, cells in opening]
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda each: (widths[each], each > 1))
    used = max(filled_width(cells[:width]) for cells in rows)  # Rows may end in empty cells.

    start = next((at for at, cells in enumerate(rows) if not _is_title(cells, width, used)), 0)
    top, below = rows[start], rows[start + 1 :]
    row_names = len(top) == width - 1 and used == width and _has_row_names(below, width)
    if row_names:
        top = ["row", *top]
    elif below and (len(top) == used - 1 or (has_header is None and _spans_columns(top, below))):
        # One cell short, it is a title with a comma in it, or else a faulty header: see below.
        start, top, below = start + 1, below[0], below[1:]
    line = opening[start][0]
    regular = [cells for cells in below if len(cells) == width]

    if has_header is None and not (row_names or _has_word_above_numbers(top, regular)):
        if start:
            line_above, above = opening[start - 1]
            if count_filled(above) > 1 and line_above == line - 1 and len(above) != width:
                raise ragged_row(line, width, len(above))  # That was no title, but the header.
        has_header = _differs_from_data(top, regular)
        if not has_header:
            start = 0
            warn(Text("grid.no_header", line=opening[0][0]))

    notes = [Text("grid.title", line=line)] if start else []
    if has_header is False:
        return Header(None, start, width, used, notes)
    start += 1
    if below and len(below[0]) == width and _holds_units(below[0], regular[1:]):
        notes.append(Text("grid.units", line=opening[start][0]))
        start += 1
    return Header(top, start, len(top), filled_width(top), notes)


def _is_title(cells: list[str], width: int, used: int) -> bool:
    """Whether a row has too many cells or too few to be the header, or is a comment."""
    if filled_width(cells) > width or len(cells) < used - 1:
        return True
    if cells[0].startswith("#") and len(cells) != width:
        return True
    filled = count_filled(cells)
    only_first = filled == 1 and bool(cells[0].strip())
    return 2 * filled < used or (only_first and used > 1)


def _has_row_names(below: list[list[str]], width: int) -> bool:
    """R writes the names of the rows without a header for them."""
    names = [cells[0] for cells in below if len(cells) == width]
    numbered = names == [str(number) for number in range(1, len(names) + 1)]
    return numbered or (len(set(names)) == len(names) > 2 and not any(map(is_number, names)))


def _columns(top: list[str], below: list[list[str]]) -> Iterator[tuple[str, list[str]]]:
    """Each cell of the top row with the cells below it that are not missing, if there are any."""
    for cell, *column in zip(top[:_COLUMNS_JUDGED], *below, strict=False):
        if known := [each for each in map(str.strip, column) if each not in MISSING]:
            yield cell.strip(), known


def _has_word_above_numbers(top: list[str], below: list[list[str]]) -> bool:
    """Whether a word stands above a column of numbers or dates."""
    for cell, column in _columns(top, below):
        if cell not in MISSING and (test := type_test(column)) and not test(cell):
            return True
    return False


def _spans_columns(top: list[str], below: list[list[str]]) -> bool:
    """Whether the top row names groups of columns, with gaps, above the names of the columns."""
    names, *data = below
    if not len(top) == len(names) == count_filled(names):
        return False
    has_gap = any(not cell.strip() for cell in top[1:])
    if not has_gap or any(cell.strip() in MISSING or is_number(cell.strip()) for cell in names):
        return False
    recurs = any(cell in column for cell, column in _columns(names, data))
    return not recurs and _has_word_above_numbers(names, data)


def _holds_units(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row has words above the columns of numbers, and nothing else."""
    words = 0
    for cell, column in _columns(row, below):
        if cell not in MISSING:
            has_number = is_number(cell) or _NUMERAL.search(cell)
            if has_number or cell in column or type_test(column) is not is_number:
                return False
            words += 1
    return words > 0


def _differs_from_data(top: list[str], below: list[list[str]]) -> bool:
    """Whether the top row is a header, by a vote of the columns. A tie says that it is."""
    names = [cell.strip() for cell in top if cell.strip()]
    if len(names) > 2 and top not in below and names == list(map(str, range(len(names)))):
        return True  # pandas numbers the columns that have no names.
    votes = 0
    for cell, column in _columns(top, below):
        if cell in MISSING:
            continue
        if type_test(column) or cell in column:
            votes -= 1
        elif 2 * len(set(column)) <= len(column):  # The other cells repeat, and this one does not.
            votes += 1
    return votes >= 0
