"""Categories as sets of rows, a bit for each row, so that a count is an AND and a popcount."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._jit import Kernel
from perpend._jit.intrinsics import ones_in
from perpend.data._column import CATEGORICAL, Column
from perpend.graphs.arrays import Longs

Words = NDArray[np.uint64]

MOST_CELLS = 4_096
"""Of a table that is counted this way. A pass over the rows is quicker for a larger one."""
_MOST_STATES = 32


def packed(codes: NDArray[Any], states: int, out: Words) -> None:
    """Fill `out[state]`, which is zero, with the rows in each state."""
    room = out.view(np.uint8)[:, : (len(codes) + 7) // 8]
    for first in range(0, states, _MOST_STATES):
        some = np.arange(first, min(first + _MOST_STATES, states), dtype=codes.dtype)
        room[first : first + len(some)] = np.packbits(codes == some[:, None], axis=1)


def words_for(rows: int) -> int:
    return (rows + 63) // 64


class Bits:
    """The categorical columns of a table that have few states."""

    def __init__(self, columns: Iterable[Column], rows: int) -> None:
        kept = [c for c in columns if c.kind == CATEGORICAL and len(c.states) <= _MOST_STATES]
        self.place = {column.name: place for place, column in enumerate(kept)}
        self.starts = np.cumsum([0, *(len(column.states) for column in kept)])
        self.words = np.zeros((self.starts[-1], words_for(rows)), np.uint64)
        for column, start, stop in zip(kept, self.starts, self.starts[1:], strict=False):
            packed(column.values, len(column.states), self.words[start:stop])

    def g_squared(self, names: list[str]) -> tuple[float, int, int, float] | None:
        """G², its degrees of freedom, the rows and its bias, for the first two names given the
        rest; or None if they cannot be counted this way."""
        try:
            places = np.array([self.place[name] for name in names])
        except KeyError:
            return None
        found = _g_squared.for_loops(20 * self.words.shape[1])(self.words, self.starts, places)
        return found if found[1] >= 0 else None


@Kernel
def _g_squared(words: Words, starts: Longs, places: Longs) -> tuple[float, int, int, float]:
    x, y = starts[places[0]], starts[places[1]]
    height, width = starts[places[0] + 1] - x, starts[places[1] + 1] - y
    strata = 1
    for place in places[2:]:
        strata *= starts[place + 1] - starts[place]
        if strata * height * width > MOST_CELLS:
            return 0.0, -1, 0, 0.0
    length = words.shape[1]
    stratum = np.empty(length, np.uint64)
    margins = np.empty(height + width, np.int64)
    half, df, rows, bias = 0.0, 0, 0, 0.0
    for number in range(strata):
        stratum[:] = ~np.uint64(0)
        for place in places[2:]:
            number, state = divmod(number, starts[place + 1] - starts[place])
            within = words[starts[place] + state]
            for w in range(length):
                stratum[w] &= within[w]
        margins[:] = 0
        for i in range(height):
            for j in range(width):
                count, first, second = 0, words[x + i], words[y + j]
                for w in range(length):
                    count += ones_in(stratum[w] & first[w] & second[w])
                if count:
                    half += count * np.log(count)
                    margins[i] += count
                    margins[height + j] += count
        total, tall, wide, by_row, by_column = 0, 0, 0, 0.0, 0.0
        for k in range(height + width):
            if margins[k]:
                half -= margins[k] * np.log(margins[k])
                if k < height:
                    total, tall, by_row = total + margins[k], tall + 1, by_row + 1 / margins[k]
                else:
                    wide, by_column = wide + 1, by_column + 1 / margins[k]
        if total:
            half += total * np.log(total)
            rows += total
            df += (tall - 1) * (wide - 1)
            bias += (total * by_row - 1) * (total * by_column - 1) / (6 * total)
    return max(2 * half, 0.0), df, rows, bias
