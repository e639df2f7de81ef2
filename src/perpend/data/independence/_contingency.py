"""Contingency tables in strata: their counts, G², and the distribution of G² given the margins.

Only the cells that occur are held, so the cost follows the rows and not the product of the states.

The G² of an r × c table is exactly the sum of the G² of (r − 1)(c − 1) tables of 2 × 2 (Lancaster
1949): a cell, the rest of its row, the rest of its column, and all that lies beyond both. Under
independence each of those is hypergeometric given the ones before it, so its mean, variance and
third cumulant can be had by listing its few possible values. Their sums describe G² where χ² does
not, at about the cost of one permutation.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._jit import Kernel, lean, small
from perpend._support.arrays import Floats, Longs
from perpend.data.independence._coding import joined
from perpend.data.independence._sample import Sample, Side, Untestable
from perpend.messages import Text

_SPARSE = 0.125
"""Strata are sparse when the bias of G² exceeds this share of the spread of its χ²."""
_AMPLE = 8.0
"""With this expected count in every cell, the G² of a 2 × 2 table is χ² times Williams's factor."""
_NEGLIGIBLE = 1e-12
_N_LOG_N = np.arange(2048) * np.log(np.arange(2048).clip(1))


class Contingency(NamedTuple):
    cells: Longs
    """In rising order: (stratum × height + row) × width + column."""
    counts: Floats
    height: int
    width: int
    statistic: float
    df: int
    rows: int
    bias: float
    """How far the mean of G² lies above its degrees of freedom, by Williams's formula."""
    cumulants: tuple[float, float, float]
    """The first three of G² under independence, if they were asked for."""

    @property
    def sparse(self) -> bool:
        return is_sparse(self.bias, self.df)


def is_sparse(bias: float, df: int) -> bool:
    return bias > _SPARSE * math.sqrt(2 * df)


def contingency_of(sample: Sample, with_cumulants: bool = False) -> Contingency:
    """Raises `Untestable` if it has no degrees of freedom."""
    length = sample.length
    (x, height), (y, width) = _states(sample.x, length), _states(sample.y, length)
    size = math.prod(each.states for each in sample.given) * height * width
    if size <= max(4 * length, 1024):
        digits = [*((each.values, each.states) for each in sample.given), (x, height), (y, width)]
        keys: NDArray[Any] = digits[0][0].astype(np.int16 if size < 1 << 15 else np.int64)
        for values, radix in digits[1:]:
            keys *= radix
            keys += values
        counts = np.bincount(keys, sample.weights)
        cells = counts.nonzero()[0]
        counts = counts[cells]
    else:
        keys = (sample.codes(sample.given) * height + x) * width + y
        cells, place = np.unique(keys, return_inverse=True)
        counts = np.bincount(place, sample.weights)
    tallies = counts.astype(float)
    summarise = _summarise.for_loops(len(cells) * (30 if with_cumulants else 3))
    statistic, df, rows, bias, *cumulants = summarise(cells, tallies, height, width, with_cumulants)
    if not df:
        several = cells[0] // (height * width) != cells[-1] // (height * width)
        raise Untestable(Text("untestable.strata" if several else "untestable.fixed"))
    mean, variance, third = map(float, cumulants)
    summary = float(statistic), int(df), int(rows), float(bias), (mean, variance, third)
    return Contingency(cells, tallies, height, width, *summary)


def _states(side: Side, rows: int) -> tuple[NDArray[Any], int]:
    if len(side) == 1:
        return side[0].values, side[0].states
    codes = joined([each.values for each in side], rows)
    return codes, int(codes.max()) + 1


@Kernel
def _summarise(
    cells: Longs, counts: Floats, height: int, width: int, with_cumulants: bool
) -> tuple[float, int, float, float, float, float, float]:
    """G², its degrees of freedom, the rows, Williams's bias, and the three cumulants."""
    by_row, by_column, line = np.zeros(height), np.zeros(width), np.zeros(width)
    columns, cumulants = np.empty(width, np.int64), np.zeros(3)
    statistic, df, rows, bias, start = 0.0, 0, 0.0, 0.0, 0
    while start < len(cells):
        first = cells[start] - cells[start] % (height * width)
        stop, total, tall, wide = start, 0.0, 0, 0
        while stop < len(cells) and cells[stop] < first + height * width:
            i, j = (cells[stop] - first) // width, cells[stop] % width
            tall += by_row[i] == 0
            if by_column[j] == 0:
                columns[wide] = j
                wide += 1
            by_row[i] += counts[stop]
            by_column[j] += counts[stop]
            total += counts[stop]
            stop += 1
        over_rows, over_columns = 0.0, 0.0
        for k in range(start, stop):
            row, column = by_row[(cells[k] - first) // width], by_column[cells[k] % width]
            statistic += 2 * counts[k] * math.log(counts[k] * total / (row * column))
            over_rows += counts[k] / (row * row)
            over_columns += counts[k] / (column * column)
        rows += total
        if tall > 1 and wide > 1:
            df += (tall - 1) * (wide - 1)
            bias += (total * over_rows - 1) * (total * over_columns - 1) / (6 * total)
            if with_cumulants:
                some = cells[start:stop], counts[start:stop], columns[:wide]
                _add_cumulants(*some, by_column, line, total, cumulants)
        for k in range(start, stop):
            by_row[(cells[k] - first) // width] = by_column[cells[k] % width] = 0
        start = stop
    return max(statistic, 0.0), df, rows, bias, cumulants[0], cumulants[1], cumulants[2]


@lean
def _add_cumulants(
    cells: Longs,
    counts: Floats,
    columns: Longs,
    by_column: Floats,
    line: Floats,
    total: float,
    cumulants: Floats,
) -> None:
    """Deal one stratum row by row. `by_column` holds what is left of each column, and is used up.

    The columns are taken from the last state to the first, not in the order in which they turn
    up, which would tell something of the cells that are yet to be dealt.
    """
    width, k = len(line), 0
    for placed in range(1, len(columns)):
        at = placed
        while at and columns[at - 1] < columns[at]:
            columns[at - 1], columns[at] = columns[at], columns[at - 1]
            at -= 1
    while k < len(cells):
        row, wanted = cells[k] // width, 0.0
        while k < len(cells) and cells[k] // width == row:
            line[cells[k] % width] = counts[k]
            wanted += counts[k]
            k += 1
        pool = total
        total -= wanted
        for j in columns:
            if wanted == 0:
                break
            _add_two_by_two(wanted, by_column[j], pool, cumulants)
            pool -= by_column[j]
            wanted -= line[j]
            by_column[j] -= line[j]
            line[j] = 0


@lean
def _add_two_by_two(row: float, column: float, total: float, cumulants: Floats) -> None:
    """Of the G² of a 2 × 2 table with this first row, first column and total."""
    row, column = min(row, total - row), min(column, total - column)
    if row == 0 or column == 0:
        return
    if row * column >= _AMPLE * total:
        by_row = total * total / (row * (total - row)) - 1
        by_column = total * total / (column * (total - column)) - 1
        factor = 1 + by_row * by_column / (6 * total)
        cumulants[0] += factor
        cumulants[1] += 2 * factor**2
        cumulants[2] += 8 * factor**3
        return
    rest = total - row - column
    half = rest * math.log1p(-row * column / ((total - row) * (total - column))) if rest else 0.0
    half -= row * math.log1p(-column / total) + column * math.log1p(-row / total)
    chance, cell = 1.0, 0.0
    mass = first = second = third = 0.0
    while chance > _NEGLIGIBLE * mass:
        value = 2 * half
        mass += chance
        first += chance * value
        second += chance * value * value
        third += chance * value * value * value
        if cell == min(row, column):
            break
        chance *= (row - cell) * (column - cell) / ((cell + 1) * (rest + cell + 1))
        half += _rise(cell) + _rise(rest + cell) - _rise(row - cell - 1) - _rise(column - cell - 1)
        cell += 1
    mean, second, third = first / mass, second / mass, third / mass
    cumulants[0] += mean
    cumulants[1] += second - mean * mean
    cumulants[2] += third - 3 * mean * second + 2 * mean**3


@small
def _rise(count: float) -> float:
    """How much n log n grows from this count to the next."""
    if count + 1 < len(_N_LOG_N):
        return float(_N_LOG_N[int(count) + 1] - _N_LOG_N[int(count)])
    return math.log(count + 0.5) + 1
