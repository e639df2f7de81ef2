"""From rows of cells, as a CSV file or a sheet has them, to named columns.

People put titles above the header, totals and notes below the data, and empty rows anywhere; some
files have no header at all. Whatever is passed over is reported.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._support.arrays import Longs
from perpend._support.numerals import is_number
from perpend.data import check_size, distinct_names
from perpend.errors import PerpendError
from perpend.formats._delimited import OPENING_ROWS, Row
from perpend.formats.tables._footer import (
    MAX_SUMMARY_ROWS,
    has_summary_label,
    without_footnotes,
    without_summaries,
)
from perpend.formats.tables._header import Header, filled_width, head_of, ragged_row
from perpend.messages import Text

_BLOCK_CELLS = 200_000


class Grid(NamedTuple):
    """The cells of a table as text."""

    names: list[str]
    blocks: list[NDArray[Any]]
    """The rows, in arrays of strings, which take much less memory than lists of them."""
    lines: Longs
    """The line of each row in its file."""
    notes: list[Text]

    def column(self, place: int) -> NDArray[Any]:
        return np.concatenate([block[:, place] for block in self.blocks])


def grid_of(rows: Iterator[Row], has_header: bool | None) -> Grid:
    """The table in some rows. Whether it has a header is told from them, unless it is given."""
    rows = (row for row in rows if any(map(str.strip, row[1])))
    opening = list(islice(rows, OPENING_ROWS))
    if not opening:
        raise PerpendError(Text("data.empty"))
    head = head_of(opening, has_header)
    notes = list(head.notes)
    body = _Body(head)
    labelled: list[Row] = []
    data = without_footnotes(chain(opening[head.start :], rows), notes)
    body.extend(_up_to_summary_labels(data, labelled))
    for row in without_summaries(labelled, body.column, head.width, notes):
        body.extend(iter([row]))
    if not body.blocks:
        raise PerpendError(Text("data.empty"))

    names, blocks = head.names or [""] * head.width, body.blocks
    kept = [
        place
        for place, name in enumerate(names)
        if name.strip() or any(_has_text(block[:, place]) for block in blocks)
    ]
    if len(kept) < head.width:
        blocks = [block[:, kept] for block in blocks]
    names = distinct_names(names)
    return Grid([names[place] for place in kept], blocks, np.array(body.lines), notes)


def _has_text(cells: NDArray[Any]) -> bool:
    return bool((np.strings.strip(cells) != "").any())


def _up_to_summary_labels(rows: Iterator[Row], labelled: list[Row]) -> Iterator[Row]:
    """The rows, but for any last ones labelled like summaries, which are put in `labelled`."""
    last = deque(islice(rows, MAX_SUMMARY_ROWS))
    for row in rows:
        yield last.popleft()
        last.append(row)
    while last and has_summary_label(last[-1][1]):
        labelled.insert(0, last.pop())
    yield from last


class _Body:
    """The rows of data, checked and packed into blocks as they come."""

    def __init__(self, head: Header) -> None:
        self._head = head
        self.blocks: list[NDArray[Any]] = []
        self.lines: list[int] = []

    def extend(self, rows: Iterator[Row]) -> None:
        header, width, needed = self._head.names, self._head.width, self._head.needed
        while block := list(islice(rows, max(1, _BLOCK_CELLS // width))):
            for line, cells in block:
                if len(cells) != width:
                    if len(cells) < needed or filled_width(cells) > width:
                        raise ragged_row(line, len(cells), width)
                    cells[:] = (cells + [""] * width)[:width]
                if cells == header and not any(map(is_number, cells)):
                    raise PerpendError(Text("grid.header_again", line=line))
                self.lines.append(line)
            check_size(len(self.lines), width)
            self.blocks.append(np.array([cells for _, cells in block], np.dtypes.StringDType()))

    def column(self, place: int) -> list[str]:
        return [cell for block in self.blocks for cell in block[:, place].tolist()]
