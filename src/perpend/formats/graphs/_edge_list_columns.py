"""Which columns of an edge list hold the two ends, the mark and the attributes."""

import re
from itertools import islice
from typing import NamedTuple

from perpend._support.numerals import is_plain_number
from perpend._support.text_positions import on_line
from perpend.errors import PerpendError, warn
from perpend.formats._delimited import OPENING_ROWS, SEPARATORS, Row, lines_in
from perpend.graphs import chain, foreign_mark
from perpend.messages import Text

_HEADER_PAIRS = """from:to source:target source:destination src:dst src:dest parent:child
cause:effect tail:head start:end node1:node2 var1:var2 variable1:variable2 v1:v2 name:to
fromnode:tonode von:nach sourcenode:targetnode 起点:终点 源:目标 源节点:目标节点 原因:结果
父节点:子节点 从:到"""
_NAMES_OF_ENDS = [pair.split(":") for pair in _HEADER_PAIRS.split()]
_DAGITTY_HEADER = {"v": "from", "w": "to", "e": "mark"}

SERIAL_NAME = re.compile(r"(?i)(?:v|var|variable|node)[0-9]+")
"""Such a name, as V1, is as likely a node's as a column's."""


class Header(NamedTuple):
    """A line such as `from;to`, and what stands between its names."""

    line: str
    separator: str


class Columns(NamedTuple):
    """The places of the columns in a row."""

    first: int
    second: int
    mark: int | None
    width: int
    attributes: tuple[tuple[int, str], ...] = ()
    """The place and the name of each further column."""


def cell_at(cells: list[str], place: int | None) -> str:
    """The cell at that place, which is empty if the row ends before it."""
    return cells[place] if place is not None and place < len(cells) else ""


def widest(rows: list[Row]) -> int:
    """The most cells that one of the opening rows has."""
    return max(len(cells) for _, cells in rows[:OPENING_ROWS])


def _column_names(header: list[str]) -> list[str]:
    names = [re.sub(r"[\s_.-]", "", cell.lower()) for cell in header]
    if names[:3] == list(_DAGITTY_HEADER):
        return [_DAGITTY_HEADER.get(name, name) for name in names]
    return names


def ends_in(header: list[str]) -> tuple[int, int] | None:
    """The places of the columns for the two ends, or None if this row is no header."""
    names = _column_names(header)
    for first, second in _NAMES_OF_ENDS:
        if first in names and second in names:
            ends = names.index(first), names.index(second)
            is_edge = SERIAL_NAME.fullmatch(header[ends[0]]) and ends[0] > ends[1]  # As V2,V1.
            return None if is_edge else ends
    return None


def header_in(text: str) -> Header | None:
    """The first of the opening lines that is the header of an edge list, if there is one."""
    for line in islice(lines_in(text), OPENING_ROWS):
        for separator in SEPARATORS:
            cells = line[:1000].replace('"', "").split(separator)
            if len(cells) > 1 and not line.startswith("# ") and ends_in(cells):
                return Header(line, separator)
    return None


def columns_by_header(header: list[str], ends: tuple[int, int], body: list[Row]) -> Columns:
    """The marks are in the first other column that is named for them, or that holds one."""
    others = {place: name for place, name in enumerate(_column_names(header)) if place not in ends}
    mark = None
    for place, name in others.items():
        if name in ("mark", "directed") or _has_marks(body, place):
            mark = place
            break
    attributes = tuple((at, header[at]) for at in others if at != mark and header[at])
    return Columns(*ends, mark, len(header), attributes)


def _has_marks(rows: list[Row], place: int) -> bool:
    for line, cells in rows:
        with on_line(line):
            if foreign_mark(cell_at(cells, place)):
                return True
    return False


def columns_by_content(rows: list[Row]) -> Columns:
    """Without a header, a row is two names, perhaps with a mark or a weight."""
    line, top = rows[0]
    width = widest(rows)
    thirds = [cells[2] for _, cells in rows[1:OPENING_ROWS] or rows if len(cells) > 2]
    with on_line(line):
        if width == 2:
            columns = Columns(0, 1, None, 2)
        elif width == 3 and foreign_mark(cell_at(rows[-1][1], 1)):
            columns = Columns(0, 2, 1, 3)
        elif width == 3 and thirds and all(map(foreign_mark, thirds)):
            columns = Columns(0, 1, 2, 3)
        elif width == 3 and all(map(is_plain_number, [cell_at(top, 2), *thirds])):
            columns = Columns(0, 1, None, 3, ((2, "weight"),))
        else:
            raise PerpendError(Text("edges.shape"))
    # The first row may be a header in words of its own, unless its names come again.
    ends = [cell_at(top, columns.first), cell_at(top, columns.second)]
    recur = any(cell in ends for _, cells in rows[1:] for cell in cells[:2])
    if len(rows) > 1 and columns.mark is None and not (recur or all(map(is_plain_number, ends))):
        warn(Text("edges.no_header", line=line, edge=chain(ends, ["->"])))
    return columns
