"""A table of named states as CSV or TSV."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from perpend.errors import warn
from perpend.graphs import listing
from perpend.graphs.arrays import Ints
from perpend.messages import Text, printable

_FORMULA = re.compile(r"\s*(?:[=@＝＠]|[-+＋－](?![0-9]*\.?[0-9]+\Z))")


def table_lines(
    names: Sequence[str], states: Sequence[Sequence[str]], pages: Iterable[Ints], separator: str
) -> Iterator[str]:
    """Each page holds the numbers of the states. A line break ends every piece."""
    changed: dict[str, None] = {}

    def cell(text: str) -> str:
        """A spreadsheet would run some texts as formulas, and a terminal act on others."""
        safe = "'" * bool(_FORMULA.match(text)) + printable(text)
        if safe != text:
            changed[text] = None
        quoted = separator in safe or '"' in safe or safe != safe.strip()
        return '"' + safe.replace('"', '""') + '"' if quoted else safe

    header = separator.join(map(cell, names))
    cells = np.array([cell(state) for own in states for state in own], object)
    starts = np.cumsum([0, *map(len, states[:-1])])
    if changed:
        warn(Text("write.cells", names=listing(changed, 12)))
    yield header + "\n"
    for page in pages:
        yield "".join(separator.join(row) + "\n" for row in cells[page + starts].tolist())
