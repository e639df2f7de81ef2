"""The parents of one node, chosen greedily from the nodes before it in an order.

The cache holds, for each family that has been scored, its score and a *move* for each other node. A
move is 0 unless adding or removing that node gains. It packs the rank of its gain above the node's
number, counted backward, so the best move is a plain maximum and the earlier column wins a tie. A
family's key is the XOR of a random word for its node and one for each parent (Zobrist hashing).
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
TOLERANCE = 1e-4
"""A smaller gain may be rounding error."""
_CACHE_BYTES = 64 << 20


class ScoreCache(NamedTuple):
    """The constraints of a search, and a hash table of the families that it has scored."""

    rules: Bytes
    """`rules[child, parent]`"""
    most: int
    """The most parents that a node may have."""
    prices: Singles
    """The penalty for each edge, beyond what the score charges for its parameters."""
    tags: Longs
    """The random words: row 0 for a node as the child, and row 1 for a node as a parent."""
    buckets: Ints
    """By the low bits of a key, its slot in `keys`, `scores` and `moves`."""
    keys: Longs
    scores: Floats
    moves: Ints
    gains: Floats
    """Scratch space."""
    made: Longs
    """How many families were scored. The oldest gives way to the newest."""

    @classmethod
    def of(cls, rules: Bytes, most: int, prices: Singles, expected: int) -> "ScoreCache":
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
    def of(cls, cache: ScoreCache, rows: int) -> "Families":
        """At the start, each node has just its required parents."""
        parents = np.zeros((rows, cache.most + 1), np.int32)
        counts, slots = np.zeros((2, rows), np.int32)
        keys = np.zeros(rows, np.int64)
        keys[: len(cache.rules)] = cache.tags[0]
        for node, parent in zip(*np.nonzero(cache.rules == REQUIRED), strict=True):
            parents[node, counts[node]] = parent
            counts[node] += 1
            keys[node] ^= cache.tags[1, parent]
        return cls(parents, counts, keys, np.zeros(rows), slots)


@small
def copy_family(families: Families, to: int, source: int) -> None:
    for k in range(families.counts[source]):
        families.parents[to, k] = families.parents[source, k]
    families.counts[to], families.keys[to] = families.counts[source], families.keys[source]
    families.scores[to], families.slots[to] = families.scores[source], families.slots[source]


@small
def toggle_parent(families: Families, row: int, node: int, tag: int) -> None:
    """Add the node to the sorted parents, or remove it."""
    parents, count, place = families.parents[row], families.counts[row], 0
    while place < count and parents[place] < node:
        place += 1
    if place < count and parents[place] == node:
        for k in range(place, count - 1):
            parents[k] = parents[k + 1]
        families.counts[row] -= 1
    else:
        for k in range(count, place, -1):
            parents[k] = parents[k - 1]
        parents[place] = node
        families.counts[row] += 1
    families.keys[row] ^= tag


@lean
def load_score(score: Bound, cache: ScoreCache, families: Families, row: int, node: int) -> None:
    """Give the family in this row its score and its slot in the cache, scoring it if need be."""
    key = families.keys[row]
    if not _is_cached(cache, families, row):
        slot = _score_family(score, cache, node, families.parents[row, : families.counts[row]])
        cache.buckets[key & (len(cache.buckets) - 1)], cache.keys[slot] = slot, key
        families.slots[row], families.scores[row] = slot, cache.scores[slot]


@small
def _is_cached(cache: ScoreCache, families: Families, row: int) -> bool:
    slot = cache.buckets[families.keys[row] & (len(cache.buckets) - 1)]
    families.slots[row], families.scores[row] = slot, cache.scores[slot]
    return bool(cache.keys[slot] == families.keys[row])


@lean
def _score_family(score: Bound, cache: ScoreCache, node: int, parents: Ints) -> int:
    """Score a family and its moves into the oldest slot of the cache, and return that slot."""
    slot, gains, rules = cache.made[0] % len(cache.keys), cache.gains, cache.rules[node]
    cache.made[0] += 1
    free = 0.0 if len(parents) < cache.most else -np.inf
    for other in range(len(gains)):
        gains[other] = free if rules[other] == FREE else -np.inf
    for parent in parents:
        gains[parent] = 0.0
    total, moves, prices = (
        gains_of(score, node, parents, gains),
        cache.moves[slot],
        cache.prices[node],
    )
    for parent in parents:
        gains[parent] = gains[parent] + 2 * prices[parent] if rules[parent] == FREE else -np.inf
        total -= prices[parent]
    gains[node] = -np.inf
    barred = np.float32(0.0 if total > -np.inf else np.inf)
    for other in range(len(gains)):
        gain = np.float32(gains[other]) - prices[other] - barred
        rank = np.int32(np.sqrt(gain if gain > 0 else np.float32(0)) * np.float32(32))
        moves[other] = (
            (min(int(rank) + 1, _TOP_RANK) << _BITS | _LAST - other) if gain > TOLERANCE else 0
        )
    cache.scores[slot] = total
    return int(slot)


@lean
def grow_shrink(
    score: Bound,
    cache: ScoreCache,
    families: Families,
    row: int,
    node: int,
    places: Ints,
    bound: int,
) -> None:
    """Make the best move among the nodes whose place is below `bound`, for as long as one gains.

    A score may only estimate its gains, so a move that turns out not to gain is undone and erased.
    """
    before, tried, failed = -np.inf, wide(-1), wide(-1)
    while True:
        if not _is_cached(cache, families, row):
            load_score(score, cache, families, row, node)
        if failed >= 0:
            cache.moves[families.slots[row], failed] = 0
        if tried >= 0 and families.scores[row] <= before:
            other, tried, failed = tried, wide(-1), tried
        else:
            best = _best_move(cache.moves[families.slots[row]], places, np.int32(bound))
            if not best:
                break
            other = wide(_LAST - (best & _LAST))
            before, tried, failed = families.scores[row], other, wide(-1)
        toggle_parent(families, row, other, cache.tags[1, other])


@small
def _best_move(moves: Ints, places: Ints, bound: np.int32) -> int:
    best = np.int32(0)
    for other in range(len(moves)):
        best = max(best, np.int32(moves[other] * (places[other] < bound)))
    return int(best)
