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
from perpend._support.arrays import Floats, Ints, Longs
from perpend.data.independence._coding import joined
from perpend.data.independence._sample import Sample, Side, Untestable
from perpend.messages import Text

_SPARSE = 0.125
"""Strata are sparse when the bias of G² exceeds this share of the spread of its χ²."""
_AMPLE = 8.0
"""With this expected count in every cell, the G² of a 2 × 2 table is χ² times Williams's factor."""
_NEGLIGIBLE = 1e-12
_MOST_DENSE = 2**31 - 1
"""The cells of a larger contingency table cannot be numbered in 32 bits."""
_ROWS_A_STEP = 30
"""Interpreted, counting so many rows takes as long as a kernel's unit of work."""
_N_LOG_N = np.arange(2048) * np.log(np.arange(2048).clip(1))


class Contingency(NamedTuple):
    """The contingency tables of X against Y in all strata, with their G²."""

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
    """Count a sample of categories. Raises `Untestable` if there are no degrees of freedom."""
    length = sample.length
    (x, height), (y, width) = _states(sample.x, length), _states(sample.y, length)
    codes, radices = [], []
    for _, values, states in sample.given:
        codes.append(values)
        radices.append(states)
    codes += x, y
    radices += height, width
    if math.prod(radices) <= min(max(4 * length, 1024), _MOST_DENSE):
        count_cells = _count_cells.for_loops(length / _ROWS_A_STEP)
        cells, counts = count_cells(np.array(codes), np.array(radices, np.int32), sample.weights)
    else:
        keys = (sample.codes(sample.given) * height + x) * width + y
        cells, place = np.unique(keys, return_inverse=True)
        counts = np.bincount(place, sample.weights).astype(float)
    summarise = _summarise.for_loops(len(cells) * (30 if with_cumulants else 3))
    statistic, df, rows, bias, *cumulants = summarise(cells, counts, height, width, with_cumulants)
    if not df:
        several = cells[0] // (height * width) != cells[-1] // (height * width)
        raise Untestable(Text("untestable.strata" if several else "untestable.fixed"))
    mean, variance, third = map(float, cumulants)
    summary = float(statistic), int(df), int(rows), float(bias), (mean, variance, third)
    return Contingency(cells, counts, height, width, *summary)


def _states(side: Side, rows: int) -> tuple[NDArray[Any], int]:
    if len(side) == 1:
        return side[0].values, side[0].states
    codes = joined([each.values for each in side], rows)
    return codes, int(codes.max()) + 1


@Kernel
def _count_cells(codes: NDArray[Any], radices: Ints, weights: Longs | None) -> tuple[Longs, Floats]:
    """The cells that occur, and their counts. Each row of `codes` is a digit of the cell."""
    keys = np.zeros(codes.shape[1], np.int32)
    for digit in range(len(radices)):
        keys *= radices[digit]
        keys += codes[digit]
    counts = np.zeros(np.prod(radices), np.int64)
    for row, key in enumerate(keys.view(np.uint32)):
        counts[key] += 1 if weights is None else weights[row]
    cells = counts.nonzero()[0]
    return cells, counts[cells].astype(np.float64)


@Kernel
def _summarise(
    cells: Longs, counts: Floats, height: int, width: int, with_cumulants: bool
) -> tuple[float, int, float, float, float, float, float]:
    """G², its degrees of freedom, the rows, Williams's bias, and the three cumulants."""
    by_row, by_column, row_counts = np.zeros(height), np.zeros(width), np.zeros(width)
    columns, cumulants = np.empty(width, np.int64), np.zeros(3)
    statistic, df, rows, bias, start = 0.0, 0, 0.0, 0.0, 0
    while start < len(cells):
        first = cells[start] - cells[start] % (height * width)
        stop, total, rows_seen, columns_seen = start, 0.0, 0, 0
        while stop < len(cells) and cells[stop] < first + height * width:
            i, j = (cells[stop] - first) // width, cells[stop] % width
            rows_seen += by_row[i] == 0
            if by_column[j] == 0:
                columns[columns_seen] = j
                columns_seen += 1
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
        if rows_seen > 1 and columns_seen > 1:
            df += (rows_seen - 1) * (columns_seen - 1)
            bias += (total * over_rows - 1) * (total * over_columns - 1) / (6 * total)
            if with_cumulants:
                some = cells[start:stop], counts[start:stop], columns[:columns_seen]
                _add_cumulants(*some, by_column, row_counts, total, cumulants)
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
    row_counts: Floats,
    total: float,
    cumulants: Floats,
) -> None:
    """Add the cumulants of one stratum, row by row. The margins in `by_column` are used up.

    The columns are taken from the last state to the first, not in the order in which they turn
    up, which would tell something of the cells that are yet to come.
    """
    width, k = len(row_counts), 0
    for placed in range(1, len(columns)):
        at = placed
        while at and columns[at - 1] < columns[at]:
            columns[at - 1], columns[at] = columns[at], columns[at - 1]
            at -= 1
    while k < len(cells):
        row, wanted = cells[k] // width, 0.0
        while k < len(cells) and cells[k] // width == row:
            row_counts[cells[k] % width] = counts[k]
            wanted += counts[k]
            k += 1
        pool = total
        total -= wanted
        for j in columns:
            if wanted == 0:
                break
            _add_two_by_two(wanted, by_column[j], pool, cumulants)
            pool -= by_column[j]
            wanted -= row_counts[j]
            by_column[j] -= row_counts[j]
            row_counts[j] = 0


@lean
def _add_two_by_two(row: float, column: float, total: float, cumulants: Floats) -> None:
    """Add the cumulants of G² in a 2 × 2 table with this first row, first column and total."""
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
