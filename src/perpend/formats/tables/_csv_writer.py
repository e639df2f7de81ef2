"""A table of named states as CSV or TSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from perpend._support.arrays import Ints
from perpend._support.names import listing
from perpend.errors import warn
from perpend.messages import Text, printable

_FORMULA = re.compile(r"\s*(?:[=@＝＠]|[-+＋－](?![0-9]*\.?[0-9]+\Z))")


def as_text(text: str) -> str:
    """A spreadsheet would run some texts as formulas, and a terminal act on others."""
    return "'" * bool(_FORMULA.match(text)) + printable(text)


def quoted_cell(text: str, separators: str) -> str:
    quoted = any(char in text for char in separators + '"') or text != text.strip()
    return '"' + text.replace('"', '""') + '"' if quoted else text


def with_mark(lines: Iterable[str], words: Iterable[str]) -> Iterator[str]:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    return chain([] if all(map(str.isascii, words)) else ["\ufeff"], lines)


def table_lines(
    names: Sequence[str], states: Sequence[Sequence[str]], pages: Iterable[Ints], separator: str
) -> Iterator[str]:
    """Each page holds the numbers of the states. A line break ends every piece."""
    changed: dict[str, None] = {}

    def cell(text: str) -> str:
        if (safe := as_text(text)) != text:
            changed[text] = None
        return quoted_cell(safe, separator)

    header = separator.join(map(cell, names))
    cells = np.array([cell(state) for own in states for state in own], object)
    starts = np.cumsum([0, *map(len, states[:-1])])
    if changed:
        warn(Text("write.cells", names=listing(changed, 12)))
    yield header + "\n"
    for page in pages:
        yield "".join(separator.join(row) + "\n" for row in cells[page + starts].tolist())
