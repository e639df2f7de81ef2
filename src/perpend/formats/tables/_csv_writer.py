"""Write a table of categories as CSV or TSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from perpend._support.arrays import Ints
from perpend._support.names import listing
from perpend._support.numerals import NUMERAL
from perpend.errors import warn
from perpend.messages import Text, printable

_FORMULA = re.compile(rf"\s*(?!{NUMERAL}\Z)[-+=@－＋＝＠]")


def as_text(text: str) -> str:
    """The text, changed if a spreadsheet would run it as a formula or a terminal act on it."""
    return "'" + printable(text) if _FORMULA.match(text) else printable(text)


def quoted_cell(text: str, separators: str) -> str:
    """The text as a cell, in quotes if it holds a separator or a quote, or has space around it."""
    needs_quotes = any(char in text for char in separators + '"') or text != text.strip()
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def with_mark(lines: Iterable[str], words: Iterable[str]) -> Iterator[str]:
    """The lines after a byte order mark, which Excel needs unless all the words are ASCII."""
    return chain([] if all(map(str.isascii, words)) else ["\ufeff"], lines)


def table_lines(
    names: Sequence[str], states: Sequence[Sequence[str]], pages: Iterable[Ints], separator: str
) -> Iterator[str]:
    """The header, and then the text of each page: an array of rows, with each state's number."""
    changed: dict[str, None] = {}

    def cell(text: str) -> str:
        if (safe := as_text(text)) != text:
            changed[text] = None
        return quoted_cell(safe, separator)

    header = separator.join(map(cell, names))
    cells = np.array([cell(state) for of_column in states for state in of_column], object)
    starts = np.cumsum([0, *map(len, states[:-1])])
    if changed:
        warn(Text("write.cells", names=listing(changed, 12)))
    yield header + "\n"
    for page in pages:
        yield "".join(separator.join(row) + "\n" for row in cells[page + starts].tolist())
