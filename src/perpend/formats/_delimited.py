"""The rows of delimited text, such as CSV, each with the number of its line."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from perpend._support.numerals import has_decimal_comma, has_decimal_point
from perpend.errors import PerpendError, warn
from perpend.messages import Text

Row = tuple[int, list[str]]
"""A line number, and the cells of the row that starts there."""

OPENING_ROWS = 200
"""The layout of a file is told from so many rows at its top."""
SEPARATORS = "\t;|,，"

_QUOTED = re.compile(rf'(?<![^\n {SEPARATORS}])"(?:[^"]++|"")*+"')
_WIDE_COMMA = "\x1f"
"""Stands for the full-width comma."""
_FOR_SNIFFER = str.maketrans({"，": _WIDE_COMMA, '"': None, "'": None})
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def lines_in(text: str) -> Iterator[str]:
    """The lines with their line breaks, without a copy of the whole text."""
    return (match[0] for match in _LINE.finditer(text))


def separator_of(text: str) -> str:
    """What stands between the cells. A space means any run of spaces and tabs."""
    # The standard sniffer counts ASCII characters, inside quotes too, in every line that it gets.
    opening = "".join(islice(lines_in(text), OPENING_ROWS))
    sample = _QUOTED.sub("x", opening).translate(_FOR_SNIFFER)
    separators = _possible_separators(sample)
    lines = [re.sub(" +", " ", line).strip(" ") for line in sample.split("\n")]
    rows = [line for line in lines if not set(line).isdisjoint(separators) and line[0] != "#"]
    body = rows[1:] or rows  # The first line may be a title.
    found = [mark for mark in separators if any(mark in row for row in body)]
    # If it is a header, it has the separator as often as the row below it.
    found = [mark for mark in found if rows[0].count(mark) == body[0].count(mark) > 0] or found
    if len(found) > 1:
        sniffer = csv.Sniffer()
        sniffer.preferred = found
        try:
            found = [sniffer.sniff("\n".join(body), "".join(found)).delimiter]
        except csv.Error:
            warn(Text("separator.unknown"))
            return ","
    return found[0].replace(_WIDE_COMMA, "，") if found else ","  # A single column has none.


def _possible_separators(sample: str) -> str:
    """A space is one only if most lines have no other. Else it is part of names: `lung cancer`."""
    marks = SEPARATORS.translate(_FOR_SNIFFER)
    lines = [line.strip() for line in sample.split("\n") if line.strip()]
    spaced = [line for line in lines if " " in line and set(line).isdisjoint(marks)]
    return marks + " " if 2 * len(spaced) > len(lines) else marks


def rows_in(text: str, separator: str) -> Iterator[Row]:
    """Every row, also an empty one, with its cells as they are written."""
    lines = lines_in(text)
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


def filled_rows(text: str, separator: str) -> list[Row]:
    """The rows that are not empty, with tidy cells and without the empty cells that end a row."""
    rows = []
    for line, written in rows_in(text, separator):
        cells = [tidy(cell) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((line, cells))
    if not rows:
        raise PerpendError(Text("file.empty"))
    return rows


def tidy(cell: str) -> str:
    """The cell without white space around it, and with plain spaces for no-break ones."""
    return cell.strip().replace("\xa0", " ")


def decimal_mark_of(text: str, separator: str) -> str | None:
    """The decimal mark of the numbers, or None where the opening rows do not show it."""
    opening = islice(rows_in(text, separator), OPENING_ROWS)
    cells = [cell.strip() for _, row in opening for cell in row[:200]]
    if any(map(has_decimal_comma, cells)):
        return "," if separator != "," else None
    if separator == "," or any(map(has_decimal_point, cells)):
        return "."
    return None
