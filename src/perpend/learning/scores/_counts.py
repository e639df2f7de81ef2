"""The BIC of categories, from sets of rows held as bits.

A family's log-likelihood is the sum of n log n over the cells of its contingency table, less that
sum for its parents. Those sums are cached by set of columns, so equivalent families share them.
They are computed for a set together with all the sets that have one column more or fewer: a cell is
the AND of its states, and one pass over its words counts it against eight other states at once.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perpend._jit import lean, summing
from perpend._jit.callbacks import Callback, Pointer
from perpend._jit.intrinsics import LANES, add_ones, ones_in, wide
from perpend._support.arrays import Floats, Ints, Longs, Mask
from perpend.data import Column, Words, packed, words_for
from perpend.learning.scores._sets import insert, tags_for

MOST_CELLS = 1 << 20
"""The most cells of a CPT. Any two columns fit in it."""
_DEEPEST = MOST_CELLS.bit_length()
_GROUP, _TILE = 64, 256
"""So many cells are counted while so many words of each state are in the processor's cache."""
_CACHE_BYTES = 32 << 20


class Counts(NamedTuple):
    """The discrete BIC score: the columns as bitsets, a cache of sums, and scratch space."""

    by_state: Words
    """For each state of each column, the rows that are in it."""
    starts: Longs
    """Column v has the rows `starts[v]` to `starts[v + 1]` of `by_state`."""
    by_lane: Words
    """`[block, word, lane]`, without each column's last state, whose count is what remains."""
    order: Longs
    """The row that each bit stands for."""
    drawn: Words
    """The rows that count."""
    n_log_n: Floats
    cost: float
    """The penalty for a parameter."""
    tags: Longs
    buckets: Ints
    keys: Longs
    sums: Floats
    """A row for each cached set: its sum with each column toggled, and last its own."""
    made: Longs
    """How many sets were counted. The oldest in the cache gives way to the newest."""
    # The rest is scratch space.
    counts: Words
    totals: Longs
    masks: Words
    live_words: Words
    members: Longs

    @classmethod
    def of(cls, columns: Sequence[Column], rows: Longs | None, cost: float) -> "Counts":
        count = len(columns[0].values if rows is None else rows)
        starts = np.cumsum([0, *(len(column.states) for column in columns)])
        by_state = np.zeros((starts[-1], words_for(count)), np.uint64)
        order = _alike_together(columns, rows)
        in_order = order if rows is None else rows[order]
        for column, start, stop in zip(columns, starts, starts[1:], strict=False):
            packed(column.values.take(in_order), len(column.states), by_state[start:stop])
        n_log_n = np.arange(count + 1.0)
        n_log_n[1:] *= np.log(n_log_n[1:])
        drawn = _bits_of(np.ones(count, np.bool_))
        return cls._from_bitsets(
            by_state, starts, _by_lane(by_state, starts), order, drawn, n_log_n, cost
        )

    @classmethod
    def _from_bitsets(
        cls,
        by_state: Words,
        starts: Longs,
        by_lane: Words,
        order: Longs,
        drawn: Words,
        n_log_n: Floats,
        cost: float,
    ) -> "Counts":
        """A score on these bitsets, with an empty cache."""
        columns = len(starts) - 1
        slots = min(64 * columns**2, _CACHE_BYTES // (8 * columns + 32))
        masks, live_words = np.empty((2, _DEEPEST, _TILE), np.uint64)
        return cls(
            by_state,
            starts,
            by_lane,
            order,
            drawn,
            n_log_n,
            cost,
            tags_for(columns)[:, 0].copy(),
            np.zeros(2 << slots.bit_length(), np.int32),
            np.zeros(slots, np.int64),
            np.empty((slots, columns + 1)),
            np.zeros(1, np.int64),
            np.empty((_GROUP, len(by_lane) * LANES), np.uint64),
            np.empty(MOST_CELLS, np.int64),
            masks,
            live_words,
            np.empty((3, _DEEPEST), np.int64),
        )

    def among(self, rows: Mask, cost: float) -> "Counts":
        """The score on some of the rows. The columns are shared, and not copied."""
        shared = self.by_state, self.starts, self.by_lane, self.order
        return self._from_bitsets(*shared, _bits_of(rows[self.order]), self.n_log_n, cost)

    def part(self, nodes: Longs) -> "Counts":
        """The score on some of the columns."""
        sizes = np.diff(self.starts)[nodes]
        starts = np.append(0, sizes.cumsum())
        by_state = self.by_state[
            np.arange(starts[-1]) + np.repeat(self.starts[nodes] - starts[:-1], sizes)
        ]
        by_lane = _by_lane(by_state, starts)
        return self._from_bitsets(
            by_state, starts, by_lane, self.order, self.drawn, self.n_log_n, self.cost
        )

    def gains(self) -> Callback:
        return _gains

    def initial_order(self) -> list[int]:
        return []

    def work(self) -> int:
        return 10 * self.by_lane.size


def _alike_together(columns: Sequence[Column], rows: Longs | None) -> Longs:
    """An order of the rows that sorts them by the columns with the most states.

    No count depends on the order. But the rows of a cell then lie in fewer words, and the counting
    skips the empty ones.
    """
    count = len(columns[0].values if rows is None else rows)
    keys, span = np.zeros(count, np.int32), 1
    for column in sorted(columns, key=lambda column: -len(column.states)):
        span *= len(column.states)
        if span >= 1 << 31:
            break
        keys *= len(column.states)
        keys += column.values if rows is None else column.values.take(rows)
    return keys.argsort()


def _bits_of(rows: Mask) -> Words:
    words = np.zeros(words_for(len(rows)), np.uint64)
    words.view(np.uint8)[: (len(rows) + 7) // 8] = np.packbits(rows)
    return words


def _by_lane(by_state: Words, starts: Longs) -> Words:
    kept, length = np.delete(np.arange(starts[-1]), starts[1:] - 1), by_state.shape[1]
    blocks = -(-len(kept) // LANES)
    room = np.empty((blocks * length + 1) * LANES, np.uint64)
    aligned = room[-room.ctypes.data // 8 % LANES :][: len(room) - LANES]
    by_lane = aligned.reshape(blocks, length, LANES)
    for block, states in zip(by_lane, np.resize(kept, (blocks, LANES)), strict=True):
        block[:] = by_state[states].T
    return by_lane


@Callback
def _gains(pointer: Pointer[Counts], node: int, parents: Ints, gains: Floats) -> float:
    data = pointer[0]
    starts, members = data.starts, data.members[0]
    states, rows, count = starts[node + 1] - starts[node], 1, wide(0)
    for parent in parents:
        rows *= starts[parent + 1] - starts[parent]
        if rows * states > MOST_CELLS:
            return -np.inf
        members[count] = parent
        count += 1
    penalty, sums = data.cost * rows * (states - 1), data.sums[_slot_of(data, count)]
    fit = -sums[-1]
    most = MOST_CELLS // (rows * states)
    for other in range(len(gains)):
        size = starts[other + 1] - starts[other]
        gains[other] -= penalty * (size - 1) + sums[other] if size <= most else np.inf
    for parent in parents:
        gains[parent] = penalty * (1 - 1 / (starts[parent + 1] - starts[parent])) - sums[parent]
    sums = data.sums[_slot_of(data, insert(members, count, node))]
    fit += sums[-1]
    for other in range(len(gains)):
        gains[other] += sums[other] - fit
    return float(fit - penalty)


@summing
def _slot_of(data: Counts, count: int) -> int:
    """The row of `sums` for the set of the first `count` members."""
    starts, n_log_n, totals = data.starts, data.n_log_n, data.totals
    members, key, cells = data.members[0, :count], 1, 1
    for member in members:
        key ^= data.tags[member]
        cells *= starts[member + 1] - starts[member]
    bucket = key & (len(data.buckets) - 1)
    if data.keys[data.buckets[bucket]] == key:
        return int(data.buckets[bucket])
    slot = data.made[0] % len(data.keys)
    data.made[0] += 1
    data.buckets[bucket], data.keys[slot] = slot, key
    sums = data.sums[slot]
    sums[:] = 0
    others = len(starts) - 1
    for first in range(0, cells, _GROUP):
        last = min(first + _GROUP, cells)
        _count(data, members, first, last)
        for cell in range(first, last):
            if totals[cell] > 1:
                counts, total, state = (
                    data.counts[cell - first],
                    np.uint64(totals[cell]),
                    np.uint64(0),
                )
                sums[-1] += n_log_n[total]
                for other in range(others):
                    stop = np.uint64(starts[other + 1] - other - 1)
                    rest, value = total - counts[state], n_log_n[counts[state]]
                    state += np.uint64(1)
                    while state < stop:
                        rest -= counts[state]
                        value += n_log_n[counts[state]]
                        state += np.uint64(1)
                    sums[other] += value + n_log_n[rest]
    stride = 1
    for member in members:
        size, value = starts[member + 1] - starts[member], 0.0
        for block in range(0, cells, stride * size):
            for cell in range(block, block + stride):
                merged = 0
                for k in range(size):
                    merged += totals[cell + k * stride]
                value += n_log_n[merged]
        sums[member] = value
        stride *= size
    return int(slot)


@lean
def _count(data: Counts, members: Longs, first: int, last: int) -> None:
    """Fill `totals` and `counts` for these cells. The first member changes fastest.

    Level k of the scratch holds the words of a tile that are not empty in the present states of
    the members from k on, so that a cell redoes only the levels whose state has changed.
    """
    by_state, by_lane, starts, depth = data.by_state, data.by_lane, data.starts, len(members)
    masks, live_words, rows, sizes = data.masks, data.live_words, data.members[1], data.members[2]
    data.counts[: last - first] = 0
    data.totals[first:last] = 0
    for start in range(0, by_state.shape[1], _TILE):
        sizes[depth], rest, stale = min(_TILE, by_state.shape[1] - start), first, depth
        total = 0
        for w in range(sizes[depth]):
            masks[depth, w], live_words[depth, w] = data.drawn[start + w], start + w
            total += ones_in(masks[depth, w])
        for k in range(depth):
            rest, state = divmod(rest, starts[members[k] + 1] - starts[members[k]])
            rows[k] = starts[members[k]] + state
        for cell in range(first, last):
            for k in range(stale - 1, -1, -1):
                words, kept, total = by_state[rows[k]], np.uint64(0), 0
                mask, positions, above, places = (
                    masks[k],
                    live_words[k],
                    masks[k + 1],
                    live_words[k + 1],
                )
                for w in range(np.uint64(sizes[k + 1])):
                    place = places[w]
                    word = above[w] & words[place]
                    mask[kept], positions[kept] = word, place
                    kept += np.uint64(word != 0)
                    total += ones_in(word)
                sizes[k] = kept
            if total:
                data.totals[cell] += total
                counts = data.counts[cell - first]
                for block in range(len(by_lane)):
                    lanes = counts[block * LANES : (block + 1) * LANES]
                    add_ones(lanes, by_lane[block], live_words[0], masks[0], sizes[0])
            for k in range(depth):
                rows[k], stale = rows[k] + 1, k + 1
                if rows[k] < starts[members[k] + 1]:
                    break
                rows[k] = starts[members[k]]
