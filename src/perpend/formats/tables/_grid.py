"""From rows of cells, as a CSV file or a sheet has them, to named columns.

People put titles above the header, totals and notes below the data, and empty rows anywhere; some
files have no header at all. Whatever is passed over is reported.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._support.arrays import Longs
from perpend.data import DATE, MISSING, check_size, distinct_names, is_number
from perpend.errors import PerpendError, warn
from perpend.formats._delimited import OPENING, Row
from perpend.messages import Text

_PAGE_CELLS = 200_000
_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|mean|average|summe|gesamt|[合总小]计|总和|平均值?|均值)"
    r"\s*[:：]?\s*(?:[(（].*[)）])?",
    re.I,
)


class Grid(NamedTuple):
    names: list[str]
    pages: list[NDArray[Any]]
    lines: Longs
    notes: list[Text]

    def column(self, place: int) -> NDArray[Any]:
        return np.concatenate([page[:, place] for page in self.pages])


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def grid_of(rows: Iterator[Row], header: bool | None) -> Grid:
    rows = (row for row in rows if any(map(str.strip, row[1])))
    opening = list(islice(rows, OPENING))
    if not opening:
        raise PerpendError(Text("data.empty"))
    widths = Counter(len(cells) for _, cells in opening)
    width = max(widths, key=lambda each: (widths[each], each > 1))
    used = max(_reach(cells[:width]) for _, cells in opening)
    start = next(
        (at for at, (_, cells) in enumerate(opening) if not _is_title(cells, width, used)), 0
    )
    (line, first), below = opening[start], [cells for _, cells in opening[start + 1 :]]
    row_names = len(first) == width - 1 and used == width and _has_row_names(below, width)
    if len(first) == used - 1 and not row_names and below:  # A title with a comma, or else ragged.
        start, (line, first), below = start + 1, opening[start + 1], below[1:]
    first = ["row", *first] if row_names else first
    if header is None:
        even = [cells for cells in below if len(cells) == width]
        sure = row_names or _names_numbers(first, even)
        header = sure or _unlike_the_rest(first, even)
        above = opening[start - 1] if start else (0, [])
        if not sure and filled(above[1]) > 1 and above[0] == line - 1 and len(above[1]) != width:
            raise _ragged(line, width, len(above[1]))  # That was no title, but the header.
        start = start if header else 0
        if not header:
            warn(Text("grid.no_header", line=opening[start][0]))
    notes = [Text("grid.title", line=line)] * bool(start)
    if header:
        width = max(len(first), used) if _reach(first) >= used else len(first)
    body = _without_summaries(_without_foot(chain(opening[start + header :], rows), notes), notes)
    pages, lines = _pages(body, width, used, first if header else None)
    names = (first if header else []) + [""] * width
    kept = [j for j in range(width) if names[j].strip() or any(_any_in(p[:, j]) for p in pages)]
    if len(kept) < width:
        pages = [page[:, kept] for page in pages]
    names = distinct_names(names[:width])
    return Grid([names[j] for j in kept], pages, lines, notes)


def _any_in(cells: NDArray[Any]) -> bool:
    return bool((np.strings.strip(cells) != "").any())


def _reach(cells: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip()), 0)


def _is_title(cells: list[str], width: int, used: int) -> bool:
    if (
        _reach(cells) > width
        or len(cells) < used - 1
        or cells[0].startswith("#") > (len(cells) == width)
    ):
        return True
    count = filled(cells)
    return 2 * count < used or (count == 1 < used and bool(cells[0].strip()))


def _has_row_names(below: list[list[str]], width: int) -> bool:
    """R writes the names of the rows without a header for them."""
    names = [cells[0] for cells in below if len(cells) == width]
    numbered = names == [str(number) for number in range(1, len(names) + 1)]
    return numbered or (len(set(names)) == len(names) > 2 and not any(map(is_number, names)))


def _columns(first: list[str], below: list[list[str]]) -> Iterator[tuple[str, list[str], Any]]:
    """Each first cell, the known cells below it, and the test that most of those pass, if any."""
    for top, *column in zip(first[:500], *below, strict=False):
        cells = [cell for cell in map(str.strip, column) if cell not in MISSING]
        if cells and top.strip() not in MISSING:
            some, tests = cells[:30], (is_number, DATE.fullmatch)
            passed = (t for t in tests if sum(bool(t(cell)) for cell in some) > 0.8 * len(some))
            yield top.strip(), cells, next(passed, None)


def _names_numbers(first: list[str], below: list[list[str]]) -> bool:
    """Whether a word stands above numbers or dates."""
    return any(test and not test(top) for top, _, test in _columns(first, below))


def _unlike_the_rest(first: list[str], below: list[list[str]]) -> bool:
    """By a vote of the columns; or because it counts them, as pandas does when they lack names."""
    names = [cell.strip() for cell in first if cell.strip()]
    if names[2:] and first not in below and names == list(map(str, range(len(names)))):
        return True
    votes = 0
    for top, cells, test in _columns(first, below):
        votes += -1 if test or top in cells else 2 * len(set(cells)) <= len(cells)
    return votes >= 0


def _without_foot(rows: Iterator[Row], notes: list[Text]) -> Iterator[Row]:
    """Lone cells after the last full row are notes, if a gap or their shape sets them apart."""
    held: list[Row] = []
    for row in rows:
        if not held or any(map(str.strip, row[1][1:])) or len(held[0][1]) == 1 or len(held) > 20:
            yield from held
            held.clear()
        held.append(row)
    if len(held) > 1:
        (last, _), (line, cells) = held[:2]
        if not is_number(cells[0].strip()) and (
            line > last + 1 or (len(cells) == 1 and len(cells[0].split()) > 2)
        ):
            notes.append(Text("grid.foot", line=line))
            del held[1:]
    yield from held


def _without_summaries(rows: Iterator[Row], notes: list[Text]) -> Iterator[Row]:
    """The last rows, if they are labelled as totals or means, and no row of data is."""
    held: list[Row] = []
    is_data = False
    for row in rows:
        label = next(cell for cell in map(str.strip, row[1]) if cell)
        if not is_data and _SUMMARY.fullmatch(label) and len(held) < 4 and filled(row[1]) > 1:
            held.append(row)
            continue
        is_data = is_data or bool(held)
        yield from held
        held.clear()
        yield row
    notes += [Text("grid.total", line=line) for line, _ in held]


def _pages(
    rows: Iterator[Row], width: int, used: int, header: list[str] | None
) -> tuple[list[NDArray[Any]], Longs]:
    pages, lines = [], []
    needed = _reach(header) if header else used
    while page := list(islice(rows, max(1, _PAGE_CELLS // width))):
        for line, cells in page:
            if len(cells) != width:
                if len(cells) < needed or _reach(cells) > width:
                    raise _ragged(line, len(cells), width)
                cells[:] = (cells + [""] * width)[:width]
            if cells == header and not any(map(is_number, cells)):
                raise PerpendError(Text("grid.header_again", line=line))
            lines.append(line)
        check_size(len(lines), width)
        pages.append(np.array([cells for _, cells in page], np.dtypes.StringDType()))
    if not pages:
        raise PerpendError(Text("data.empty"))
    return pages, np.array(lines)


def _ragged(line: int, cells: int, width: int) -> PerpendError:
    return PerpendError(Text("grid.ragged", line=line, cells=cells, width=width))
