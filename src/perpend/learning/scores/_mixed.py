"""The BIC of categories and numbers together: the homogeneous conditional Gaussian model.

In a set of columns, the categories have a joint distribution, and the numbers are normal with
a mean for each of its cells and one covariance. A family scores what its set gains over the
set of its parents, so equivalent DAGs score alike. Sums over the rows are kept in a hash table,
since few different sets of categories come up.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._jit import lean, small, summing
from perpend._jit.callbacks import Callback, Pointer
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Floats, Ints, Longs
from perpend.data import Column, standard_units
from perpend.learning.regression import Singles
from perpend.learning.scores._gaussian import RIDGE
from perpend.learning.scores._score import MOST_PARENTS
from perpend.learning.scores._sets import insert, tags_for

_SET, _SUMS, _PRODUCT = range(3)
_USED, _EPOCH, _INDEXED = range(3)
_MOST = MOST_PARENTS + 2
_MOST_SUMS = 1 << 22
"""How many sums by cell can be held."""


class Columns(NamedTuple):
    numbers: Singles
    codes: NDArray[np.int16]
    sizes: Longs
    """The states of each column; 0 for a numeric one."""
    places: Longs
    """Its row in `numbers` or in `codes`."""
    tags: Longs

    @classmethod
    def of(cls, columns: Sequence[Column]) -> "Columns":
        sizes, rows = np.array([len(column.states) for column in columns]), len(columns[0].values)
        places = np.where(sizes, (sizes > 0).cumsum(), (sizes == 0).cumsum()) - 1
        numbers = np.empty((np.count_nonzero(sizes == 0), rows), np.float32)
        codes = np.empty((np.count_nonzero(sizes), rows), np.int16)
        for column, place in zip(columns, places, strict=True):
            if column.states:
                codes[place] = column.values
            else:
                numbers[place] = standard_units(column.values)
        return cls(numbers, codes, sizes, places, tags_for(len(columns)).copy())


class Mixed(NamedTuple):
    """The conditional Gaussian BIC score: the columns, a hash table, and scratch space."""

    columns: Columns
    rows: int
    cost: float
    keys: Longs
    values: Floats
    sums: Floats
    counters: Longs
    cells: NDArray[np.uint32]
    """The cell of each row, for the categories whose key is `counters[_INDEXED]`."""
    members: Longs
    scatter: Floats

    @classmethod
    def of(cls, columns: Sequence[Column], rows: Longs | None, cost: float) -> "Mixed":
        if rows is not None:
            columns = [replace(column, values=column.values[rows]) for column in columns]
        length = len(columns[0].values)
        slots = 1 << min(20, (64 * len(columns) ** 2).bit_length())
        return cls(
            Columns.of(columns),
            length,
            cost,
            np.zeros(slots, np.int64),
            np.empty(slots),
            np.empty(_MOST_SUMS),
            np.zeros(3, np.int64),
            np.empty(length, np.uint32),
            np.empty((3, _MOST), np.int64),
            np.empty((_MOST, _MOST)),
        )

    def gains(self) -> Callback:
        return _gains

    def initial_order(self) -> list[int]:
        return []

    def work(self) -> int:
        return self.rows * len(self.columns.sizes)


@Callback
def _gains(pointer: Pointer[Mixed], node: int, parents: Ints, gains: Floats) -> float:
    data = pointer[0]
    score, sizes = _family(data, node, parents, wide(-1)), data.columns.sizes
    if score == -np.inf:
        return score
    # A number is added to a set, or taken from it, by one more row of the set's Cholesky factor.
    count, cells = len(parents) + 1, max(sizes[node], 1)
    for parent in parents:
        cells *= max(sizes[parent], 1)
    quick = (count + len(gains)) * cells <= len(data.sums) and count < _MOST
    if quick:
        _toggle_numbers(data, count, node, gains, 1.0)
        for place in range(count - 1):
            data.members[0, place] = parents[place]
        _toggle_numbers(data, count - 1, node, gains, -1.0)
    for other in range(len(gains)):
        if other != node and gains[other] > -np.inf and (sizes[other] or not quick):
            gains[other] = _family(data, node, parents, other) - score
    return score


@lean
def _toggle_numbers(data: Mixed, count: int, node: int, gains: Floats, sign: float) -> None:
    """Add to each wanted number's gain `sign` times what toggling it does to `_joint`."""
    _, of_cells, cells, width = _split_members(data, count)
    start = _factorise(data, count, of_cells, cells, width, len(gains))
    sizes, factor, numeric = data.columns.sizes, data.scatter, data.members[1]
    place = 0
    for other in range(len(gains)):
        inside = place < width and numeric[place] == other
        place += inside
        if sizes[other] or other == node or gains[other] == -np.inf:
            continue
        if inside:  # Its variance given the others is one over its entry in the inverse.
            precision = 0.0
            for i in range(place - 1, width):
                value = 1.0 if i == place - 1 else 0.0
                for k in range(place - 1, i):
                    value -= factor[i, k] * factor[width, k]
                factor[width, i] = value / factor[i, i]
                precision += factor[width, i] ** 2
            change = data.cost * (cells + width) - data.rows / 2 * math.log(precision)
        elif sign > 0 and 2 * (cells + width + 1) > data.rows:
            change = -np.inf
        else:
            numeric[width] = other
            spread = _factor_row(data, count, of_cells, cells, start, width)
            change = -data.cost * (cells + width + 1) - data.rows * math.log(spread)
        gains[other] += sign * change


@lean
def _family(data: Mixed, node: int, parents: Ints, toggled: int) -> float:
    """The score of the family with one parent added or removed, or as it is if that is -1."""
    members, count = data.members[0], wide(0)
    for parent in parents:
        if parent == toggled:
            toggled = -1
        else:
            members[count] = parent
            count += 1
    if toggled >= 0:
        count = insert(members, count, toggled)
    without = _joint(data, count) if count else 0.0
    score = _joint(data, insert(members, count, node))
    return score - without if score > -np.inf else score


@lean
def _joint(data: Mixed, count: int) -> float:
    """The penalised log-likelihood of the first `count` members."""
    key, of_cells, cells, width = _split_members(data, count)
    slot = key & (len(data.keys) // 2 - 1)
    if data.keys[slot] == key:
        return float(data.values[slot])
    if (width + 1) * cells > _MOST_SUMS or (
        width and count > 1 and 2 * (cells + width) > data.rows
    ):
        return -np.inf
    start, fit = _factorise(data, count, of_cells, cells, width, wide(0)), 0.0
    for each in data.sums[start : start + cells]:
        fit += each * math.log(each / data.rows) if each else 0.0
    for i in range(width):
        fit -= data.rows * math.log(data.scatter[i, i])
    parameters = cells - 1 + cells * width + width * (width + 1) / 2
    score = float(fit - data.cost * parameters)
    data.keys[slot], data.values[slot] = key, score
    return score


@small
def _split_members(data: Mixed, count: int) -> tuple[int, int, int, int]:
    """The keys of the members and of their categories, their cells, and how many are numbers.

    Those are listed in `members[1]`.
    """
    sizes, tags = data.columns.sizes, data.columns.tags
    key, of_cells, cells, width = 0, 1, 1, 0
    for node in data.members[0, :count]:
        key ^= tags[node, _SET]
        if sizes[node]:
            of_cells ^= tags[node, _SET]
            cells = min(cells * sizes[node], _MOST_SUMS + 1)
        else:
            data.members[1, width] = node
            width += 1
    return key, of_cells, cells, width


@lean
def _factorise(data: Mixed, count: int, of_cells: int, cells: int, width: int, spare: int) -> int:
    """Put in `scatter` the Cholesky factor of the covariance within the cells, with room in `sums`
    for `spare` more numbers. Gives where the counts start there."""
    if data.counters[_USED] + (width + 1 + spare) * cells > len(data.sums):
        data.counters[_USED] = 0
        data.counters[_EPOCH] += 1
    start = _sums(data, data.members[0, :count], of_cells, cells, wide(-1))
    for row in range(width):
        _factor_row(data, count, of_cells, cells, start, row)
    return start


@small
def _factor_row(data: Mixed, count: int, of_cells: int, cells: int, start: int, i: int) -> float:
    """Fill row i of the factor. Its last entry is that number's spread, given those before it."""
    numeric, starts, factor, sums = data.members[1], data.members[2], data.scatter, data.sums
    starts[i] = _sums(data, data.members[0, :count], of_cells, cells, numeric[i])
    for j in range(i + 1):
        value = _product(data, numeric[i], numeric[j])
        for cell in range(cells):
            if sums[start + cell]:
                value -= sums[starts[i] + cell] * sums[starts[j] + cell] / sums[start + cell]
        value /= data.rows
        for k in range(j):
            value -= factor[i, k] * factor[j, k]
        factor[i, j] = value / factor[j, j] if j < i else math.sqrt(max(value, 0) + RIDGE)
    return float(factor[i, i])


@small
def _slot_for(keys: Longs, key: int) -> int:
    """The slot for a sum over the rows. Those are costly, so they have the upper half of the hash
    table to themselves, and one replaces another only when four slots are taken."""
    half = len(keys) // 2
    for step in range(4):
        slot = half + ((key + step) & (half - 1))
        if keys[slot] == key or not keys[slot]:
            return slot
    return half + ((key + (key >> 40 & 3)) & (half - 1))


@summing
def _sums(data: Mixed, members: Longs, of_cells: int, cells: int, node: int) -> int:
    """Where the sum of the node in each cell starts in `data.sums`; for -1, the counts."""
    columns, index = data.columns, data.cells
    key = of_cells ^ (columns.tags[node, _SUMS] if node >= 0 else 0) ^ (data.counters[_EPOCH] << 32)
    slot = _slot_for(data.keys, key)
    if data.keys[slot] == key:
        return int(data.values[slot])
    if data.counters[_INDEXED] != of_cells:
        data.counters[_INDEXED] = of_cells
        index[:] = 0
        for member in members:
            if columns.sizes[member]:
                size, codes = columns.sizes[member], columns.codes[columns.places[member]]
                for row in range(len(index)):
                    index[row] = index[row] * size + codes[row]
    start = data.counters[_USED]
    sums = data.sums[start : start + cells]
    counting = node < 0
    values = columns.numbers[0 if counting else columns.places[node]]
    if cells <= 4:  # A pass for each cell takes many rows at a time, and is quicker.
        for cell in range(cells):
            total = 0.0
            for row in range(len(index)):
                term = 1.0 if counting else np.float64(values[row])
                total += term * (index[row] == cell)
            sums[cell] = total
    else:
        sums[:] = 0
        for row in range(len(index)):
            sums[index[row]] += 1.0 if counting else np.float64(values[row])
    data.counters[_USED] += cells
    data.keys[slot], data.values[slot] = key, start
    return int(start)


@summing
def _product(data: Mixed, a: int, b: int) -> float:
    columns = data.columns
    key = columns.tags[a, _PRODUCT] + columns.tags[b, _PRODUCT]
    slot = _slot_for(data.keys, key)
    if data.keys[slot] != key:
        first, second = columns.numbers[columns.places[a]], columns.numbers[columns.places[b]]
        total = 0.0
        for row in range(data.rows):
            total += np.float64(first[row]) * np.float64(second[row])
        data.keys[slot], data.values[slot] = key, total
    return float(data.values[slot])
