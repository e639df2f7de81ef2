"""The parents of one node, chosen greedily from the nodes before it in an order.

All that is known about a family is its *ring*: its score, and a *move* for each other node, which
is 0 unless adding or removing that node gains. A move holds the rank of its gain above the node's
number, counted backward, so the best one is a plain maximum and the earlier column wins a tie.
Rings are cached by the XOR of random words.
"""

from typing import NamedTuple

import numpy as np

from perpend._jit import lean, small
from perpend._jit.callbacks import Bound
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Bytes, Floats, Ints, Longs
from perpend.learning.regression import Singles
from perpend.learning.scores import gains_of, tags_for

_BITS = 13
_LAST = (1 << _BITS) - 1
_TOP_RANK = (1 << 31 - _BITS) - 1
FREE, FORBIDDEN, REQUIRED = range(3)
NOISE = 1e-4
"""A smaller gain may be rounding error."""
_CACHE_BYTES = 64 << 20


class Rings(NamedTuple):
    rules: Bytes
    """`rules[child, parent]`"""
    most: int
    prices: Singles
    """Of each edge, beyond what the score charges for its parameters."""
    tags: Longs
    buckets: Ints
    keys: Longs
    scores: Floats
    moves: Ints
    gains: Floats
    made: Longs
    """How many were computed. The oldest gives way to the newest."""

    @classmethod
    def of(cls, rules: Bytes, most: int, prices: Singles, expected: int) -> "Rings":
        count = len(rules)
        slots = min(max(expected, 1024), max(_CACHE_BYTES // (4 * count + 32), 4 * count))
        return cls(
            rules,
            most,
            prices,
            tags_for(count).T.copy(),
            np.zeros(2 << slots.bit_length(), np.int32),
            np.zeros(slots, np.int64),
            np.empty(slots),
            np.empty((slots, count), np.int32),
            np.empty(count),
            np.zeros(1, np.int64),
        )


class Families(NamedTuple):
    """Row v is the family of node v; further rows hold families that are tried or saved."""

    parents: Ints
    counts: Ints
    keys: Longs
    scores: Floats
    slots: Ints

    @classmethod
    def of(cls, rings: Rings, rows: int) -> "Families":
        """Each node has its required parents."""
        parents, (counts, slots) = (
            np.zeros((rows, rings.most + 1), np.int32),
            np.zeros((2, rows), np.int32),
        )
        keys = np.zeros(rows, np.int64)
        keys[: len(rings.rules)] = rings.tags[0]
        for node, parent in zip(*np.nonzero(rings.rules == REQUIRED), strict=True):
            parents[node, counts[node]] = parent
            counts[node] += 1
            keys[node] ^= rings.tags[1, parent]
        return cls(parents, counts, keys, np.zeros(rows), slots)


@small
def copy(f: Families, to: int, source: int) -> None:
    for k in range(f.counts[source]):
        f.parents[to, k] = f.parents[source, k]
    f.counts[to], f.keys[to] = f.counts[source], f.keys[source]
    f.scores[to], f.slots[to] = f.scores[source], f.slots[source]


@small
def toggle(f: Families, row: int, node: int, tag: int) -> None:
    """Add the node to the sorted parents, or remove it."""
    parents, count, place = f.parents[row], f.counts[row], 0
    while place < count and parents[place] < node:
        place += 1
    if place < count and parents[place] == node:
        for k in range(place, count - 1):
            parents[k] = parents[k + 1]
        f.counts[row] -= 1
    else:
        for k in range(count, place, -1):
            parents[k] = parents[k - 1]
        parents[place] = node
        f.counts[row] += 1
    f.keys[row] ^= tag


@lean
def look(score: Bound, r: Rings, f: Families, row: int, node: int) -> None:
    """Point the row at its ring, and give it its score."""
    key = f.keys[row]
    if not _found(r, f, row):
        slot = _new_ring(score, r, node, f.parents[row, : f.counts[row]])
        r.buckets[key & (len(r.buckets) - 1)], r.keys[slot] = slot, key
        f.slots[row], f.scores[row] = slot, r.scores[slot]


@small
def _found(r: Rings, f: Families, row: int) -> bool:
    slot = r.buckets[f.keys[row] & (len(r.buckets) - 1)]
    f.slots[row], f.scores[row] = slot, r.scores[slot]
    return bool(r.keys[slot] == f.keys[row])


@lean
def _new_ring(score: Bound, r: Rings, node: int, parents: Ints) -> int:
    slot, gains, rules = r.made[0] % len(r.keys), r.gains, r.rules[node]
    r.made[0] += 1
    free = 0.0 if len(parents) < r.most else -np.inf
    for u in range(len(gains)):
        gains[u] = free if rules[u] == FREE else -np.inf
    for parent in parents:
        gains[parent] = 0.0
    total, moves, prices = gains_of(score, node, parents, gains), r.moves[slot], r.prices[node]
    for parent in parents:
        gains[parent] = gains[parent] + 2 * prices[parent] if rules[parent] == FREE else -np.inf
        total -= prices[parent]
    gains[node] = -np.inf
    barred = np.float32(0.0 if total > -np.inf else np.inf)
    for u in range(len(gains)):
        gain = np.float32(gains[u]) - prices[u] - barred
        rank = np.int32(np.sqrt(gain if gain > 0 else np.float32(0)) * np.float32(32))
        moves[u] = (min(int(rank) + 1, _TOP_RANK) << _BITS | _LAST - u) if gain > NOISE else 0
    r.scores[slot] = total
    return int(slot)


@lean
def settle(
    score: Bound, r: Rings, f: Families, row: int, node: int, places: Ints, bound: int
) -> None:
    """Make the best move among the nodes whose place is below `bound`, for as long as one gains.

    A score may only estimate its gains, so a move that turns out not to gain is undone and struck.
    """
    before, tried, failed = -np.inf, wide(-1), wide(-1)
    while True:
        if not _found(r, f, row):
            look(score, r, f, row, node)
        if failed >= 0:
            r.moves[f.slots[row], failed] = 0
        if tried >= 0 and f.scores[row] <= before:
            other, tried, failed = tried, wide(-1), tried
        else:
            best = _best(r.moves[f.slots[row]], places, np.int32(bound))
            if not best:
                break
            other = wide(_LAST - (best & _LAST))
            before, tried, failed = f.scores[row], other, wide(-1)
        toggle(f, row, other, r.tags[1, other])


@small
def _best(moves: Ints, places: Ints, bound: np.int32) -> int:
    best = np.int32(0)
    for u in range(len(moves)):
        best = max(best, np.int32(moves[u] * (places[u] < bound)))
    return int(best)
