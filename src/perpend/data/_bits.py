"""Categories as sets of rows, a bit for each row, so that a count is an AND and a popcount."""

import math
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._jit import Kernel, lean, small
from perpend._jit.intrinsics import LANES, count_common, keep_common
from perpend._support.arrays import Longs
from perpend.data._column import CATEGORICAL, Column

Found = tuple[float, int, int, float]
"""G², its degrees of freedom, the number of rows, and the bias of G²."""
Words = NDArray[np.uint64]

MOST_CELLS = 4_096
"""For a contingency table with more cells, a pass over the rows is quicker."""
_MOST_STATES = 32
_PLACE = 5
"""The bytes that describe a column: the number of its states, and then where they start."""
_N_LOG_N = np.arange(2048) * np.log(np.arange(2048).clip(1))


def packed(codes: NDArray[Any], states: int, out: Words) -> None:
    """Fill `out[state]`, which is zero, with the rows in each state."""
    scratch = out.view(np.uint8)[:, : (len(codes) + 7) // 8]
    for first in range(0, states, _MOST_STATES):
        some = np.arange(first, min(first + _MOST_STATES, states), dtype=codes.dtype)
        scratch[first : first + len(some)] = np.packbits(codes == some[:, None], axis=1)


def words_for(rows: int) -> int:
    return (rows + 63) // 64


def _in_lanes(height: int, length: int) -> Words:
    """An array of zeros whose rows are aligned for vector instructions."""
    flat = np.zeros(height * length + LANES, np.uint64)
    start = -flat.ctypes.data // 8 % LANES
    return flat[start : start + height * length].reshape(height, length)


class Bits:
    """The categorical columns of a table that have few states.

    A test takes about as long as a few lines of Python, so its way to the kernel is kept short:
    each column is known by some bytes, which say where its states are.
    """

    def __init__(self, columns: Iterable[Column], rows: int) -> None:
        categorical = (column for column in columns if column.kind == CATEGORICAL)
        kept = [column for column in categorical if len(column.states) <= _MOST_STATES]
        starts = [0, *accumulate(len(column.states) for column in kept)]
        self._words = _in_lanes(starts[-1], -(-words_for(rows) // LANES) * LANES)
        self._places: dict[str, bytes] = {}
        for column, start, stop in zip(kept, starts, starts[1:], strict=False):
            packed(column.values, stop - start, self._words[start:stop])
            self._places[column.name] = bytes([stop - start]) + start.to_bytes(_PLACE - 1)
        self._kernel: Callable[[Words, bytes], Found] | None = None
        self.plain_rows: bool | None = None
        """Whether the table's rows raise no doubt, once a test has asked."""

    def g_squared(self, x: str, y: str, given: Iterable[str]) -> Found | None:
        """Test `x ⊥ y | given`. None if there are no degrees of freedom, or if the names are not
        those of distinct columns that can be counted this way."""
        places = self._places
        try:
            asked = places[x] + places[y]
            for name in given:
                asked += places[name]
        except (KeyError, TypeError):
            return None
        found = (self._kernel or self._choose_kernel(asked))(self._words, asked)
        return found if found[1] else None

    def _choose_kernel(self, asked: bytes) -> Callable[[Words, bytes], Found]:
        form = _g_squared.for_loops(20 * self._words.shape[1])
        if hasattr(form, "compile"):
            self._kernel = _g_squared.for_types(self._words, asked)
        return form


@small
def _size(asked: bytes, column: int) -> int:
    return int(asked[_PLACE * column])


@small
def _start(asked: bytes, column: int) -> int:
    start = 0
    for k in range(1, _PLACE):
        start = start << 8 | asked[_PLACE * column + k]
    return start


@small
def _n_log_n(count: int) -> float:
    return float(_N_LOG_N[count]) if count < len(_N_LOG_N) else count * math.log(count)


@Kernel
def _g_squared(words: Words, asked: bytes) -> Found:
    columns, cells = len(asked) // _PLACE, 1
    for column in range(columns):
        cells *= _size(asked, column)
        for earlier in range(column):
            if cells > MOST_CELLS or _start(asked, earlier) == _start(asked, column):
                return 0.0, 0, 0, 0.0
    length = max(words.shape[1], 2 * _MOST_STATES)
    flat = np.empty((columns + 1) * length + LANES, np.uint64)
    start = (LANES - np.int64(flat.ctypes.data) // 8 % LANES) % LANES
    scratch = flat[start : start + (columns + 1) * length].reshape(columns + 1, length)
    return _over_strata(words, asked, scratch, scratch[0].view(np.int64))


@lean
def _over_strata(words: Words, asked: bytes, scratch: Words, tallies: Longs) -> Found:
    """Sum G² over the strata, depth first, so that an empty stratum is not cut any further.

    `scratch[k]` holds the rows in the present states of the given columns up to the k-th asked for,
    and the one after those is cut by X too.
    """
    columns, length = len(asked) // _PLACE, words.shape[1]
    x, height, y, width = _start(asked, 0), _size(asked, 0), _start(asked, 1), _size(asked, 1)
    for w in range(length):
        scratch[1, w] = ~np.uint64(0)
    half, df, rows, bias = 0.0, 0, 0, 0.0
    depth, tallies[_MOST_STATES + 2] = 2, 0
    while depth > 1:
        if depth < columns:
            state = tallies[_MOST_STATES + depth]
            if state == _size(asked, depth):
                depth -= 1
                continue
            tallies[_MOST_STATES + depth] += 1
            if keep_common(scratch, depth, words, _start(asked, depth) + state, length):
                depth += 1
                tallies[_MOST_STATES + depth] = 0
            continue
        depth -= 1
        total, rows_seen, columns_seen, by_row, by_column = 0, 0, 0, 0.0, 0.0
        for j in range(width):
            tallies[j] = 0
        for i in range(height):
            if not keep_common(scratch, depth + 1, words, x + i, length):
                continue
            margin = 0
            for j in range(width):
                count = count_common(scratch, depth + 1, words, y + j, length)
                half += _n_log_n(count)
                margin += count
                tallies[j] += count
            if margin:
                half -= _n_log_n(margin)
                total, rows_seen, by_row = total + margin, rows_seen + 1, by_row + 1 / margin
        for j in range(width):
            if tallies[j]:
                half -= _n_log_n(tallies[j])
                columns_seen, by_column = columns_seen + 1, by_column + 1 / tallies[j]
        if total:
            half += _n_log_n(total)
            rows += total
            df += (rows_seen - 1) * (columns_seen - 1)
            if rows_seen > 1 and columns_seen > 1:
                bias += (total * by_row - 1) * (total * by_column - 1) / (6 * total)
    return max(2 * half, 0.0), df, rows, bias
