"""The search for the DAG with the best score, through orders of its nodes.

Given an order, each node takes its parents from those before it. A node is lifted out and tried
in every other place, which may turn, add and drop many edges at once (BOSS, Andrews and others
2023; FLOP, Wienöbst and others 2025). When no node gains by that, a *kick* grows a connected
group from a random node and reorders it so that its arrows point away from that node. The nodes
that this touches are tried again, and the outcome is kept unless it is worse.
"""

from typing import NamedTuple

import numpy as np

from perpend._jit import HOT, Kernel, lean, small
from perpend.graphs.arrays import Bytes, Flags, Ints, Longs
from perpend.learning._families import (
    FREE,
    NOISE,
    REQUIRED,
    Families,
    Rings,
    copy,
    look,
    settle,
    toggle,
)
from perpend.learning.scores import Counts, Gaussian, Mixed, Scorer, holds, slots_of

_HEAD, _TAIL, _KICKS, _RANDOM, _STAGE, _PROBED = range(6)
_START, _CLIMBING, _KICKED = range(3)
_SLICE = 2e9
"""Work between looks at Ctrl-C."""
_LEAST_KICKED, _MORE_KICKED = 3, 40


class Order(NamedTuple):
    """With p nodes, family rows p.. are tried, 2p.. saved, and the last two a lifted node's."""

    nodes: Ints
    places: Ints
    saved: Ints
    group: Ints
    changed: Flags
    queue: Ints
    queued: Flags
    tally: Longs


class Effort(NamedTuple):
    kicks: int
    again: int
    """So many kicks at least follow one that gained."""
    patience: float
    """After a kick, a lifted node goes no further once it has lost so much."""
    probes: bool
    """Whether to try each parent that gains nothing alone, as one of a pair may (XOR)."""


def search(
    scorer: Scorer, rules: Bytes, most: int, price: float, effort: Effort, rng: np.random.Generator
) -> list[list[int]]:
    """The parents of each node. The required edges have no cycle."""
    count = len(rules)
    rings = Rings.of(rules, most, price, 40 * count * count + 100 * effort.kicks)
    families = Families.of(rings, 3 * count + 2)
    nodes, places, saved, group, queue = np.zeros((5, count), np.int32)
    nodes[:] = rng.permutation(count)
    changed, queued = np.zeros((2, count), np.bool_)
    tally = np.array([0, 0, effort.kicks, rng.integers(1, 2**31 - 1), _START, 0])
    order = Order(nodes, places, saved, group, changed, queue, queued, tally)
    step = 1 + int(_SLICE / scorer.work())
    while not _improve.for_work(HOT)(*slots_of(scorer), rings, families, order, effort, step):
        pass
    return [families.parents[v, : families.counts[v]].tolist() for v in range(count)]


@Kernel
def _improve(
    a: Counts | None,
    b: Gaussian | None,
    c: Mixed | None,
    r: Rings,
    f: Families,
    o: Order,
    effort: Effort,
    step: int,
) -> bool:
    """Go on for about `step` new rings. True when the search is over."""
    count, tally, stop = len(o.nodes), o.tally, r.made[0] + step
    if tally[_STAGE] == _START:
        _start(a, b, c, r, f, o)
        tally[_STAGE] = _CLIMBING
    for _ in range(1 + 20_000_000 // count):
        if r.made[0] > stop:
            break
        if tally[_HEAD] < tally[_TAIL]:
            node = np.int64(o.queue[tally[_HEAD] % count])
            tally[_HEAD] += 1
            _reinsert(a, b, c, r, f, o, node, effort.patience if tally[_STAGE] == _KICKED else np.inf)
            o.queued[node] = False
        elif tally[_STAGE] == _KICKED:
            if _judge(f, o):
                tally[_KICKS] = max(tally[_KICKS], effort.again)
            tally[_STAGE] = _CLIMBING
        elif tally[_KICKS]:
            tally[_KICKS] -= 1
            tally[_STAGE] = _KICKED
            _kick(a, b, c, r, f, o)
        elif effort.probes and tally[_PROBED] < count:
            _probe(a, b, c, r, f, o, tally[_PROBED])
            tally[_PROBED] += 1
        else:
            return True
    return False


@lean
def _start(
    a: Counts | None, b: Gaussian | None, c: Mixed | None, r: Rings, f: Families, o: Order
) -> None:
    """The first order grows a tree of the strongest pairs."""
    count, nodes, pull = len(o.nodes), o.nodes, o.saved
    for place in range(count):
        best = place
        for k in range(place, count):
            if pull[nodes[k]] > pull[nodes[best]]:
                best = k
        node = np.int64(nodes[best])
        nodes[best], nodes[place], o.places[node] = nodes[place], node, place
        look(a, b, c, r, f, node, node)
        for other in range(count):
            pull[other] = max(pull[other], r.moves[f.slots[node], other])
        _enqueue(o, node)
    _refit(a, b, c, r, f, o, np.int64(0), count)


@lean
def _refit(
    a: Counts | None,
    b: Gaussian | None,
    c: Mixed | None,
    r: Rings,
    f: Families,
    o: Order,
    start: int,
    stop: int,
) -> None:
    """Fit the families to a stretch of the order that has changed, required parents going first."""
    nodes, places, trial = o.nodes, o.places, 3 * len(o.nodes)
    for place in range(start, stop):
        node, k = np.int64(nodes[place]), 0
        while k < f.counts[node]:
            parent = np.int64(f.parents[node, k])
            k += 1
            if places[parent] > place and r.rules[node, parent] == REQUIRED:
                nodes[places[parent]], places[node] = node, places[parent]
                nodes[place], places[parent] = parent, place
                node, k = parent, 0
        copy(f, trial, node)
        for k in range(f.counts[node]):
            parent = np.int64(f.parents[node, k])
            if places[parent] > place:
                toggle(f, trial, parent, r.tags[1, parent])
        settle(a, b, c, r, f, trial, node, places, place)
        _adopt(f, o, node, trial)


@small
def _enqueue(o: Order, node: int) -> None:
    if not o.queued[node]:
        o.queued[node] = True
        o.queue[o.tally[_TAIL] % len(o.queue)] = node
        o.tally[_TAIL] += 1


@small
def _adopt(f: Families, o: Order, node: int, row: int) -> None:
    """Give the node the family in that row. Those who are touched will be tried again."""
    if f.keys[node] != f.keys[row]:
        for each in (node, row):
            for k in range(f.counts[each]):
                _enqueue(o, np.int64(f.parents[each, k]))
        _enqueue(o, node)
        copy(f, node, row)


@lean
def _reinsert(
    a: Counts | None,
    b: Gaussian | None,
    c: Mixed | None,
    r: Rings,
    f: Families,
    o: Order,
    node: int,
    patience: float,
) -> None:
    """Move the node to its best place."""
    count, nodes, places = len(o.nodes), o.nodes, o.places
    start, walker, kept = np.int64(places[node]), 3 * count, 3 * count + 1
    best, best_place, tag = NOISE, start, r.tags[1, node]
    for step in (-1, 1):
        copy(f, walker, node)
        places[node] = -1 if step < 0 else count
        others, gain, place = 0.0, 0.0, start + step
        while 0 <= place < count and gain > -patience:
            other = np.int64(nodes[place])
            trial = count + other
            if step < 0:  # The node loses the other as a candidate parent, and becomes one of its.
                if holds(f.parents[walker], f.counts[walker], other):
                    if r.rules[node, other] == REQUIRED:
                        break
                    toggle(f, walker, other, r.tags[1, other])
                    settle(a, b, c, r, f, walker, node, places, place)
                if r.keys[f.slots[other]] != f.keys[other]:
                    look(a, b, c, r, f, other, other)
                changed = r.moves[f.slots[other], node] > 0
            else:
                changed = holds(f.parents[other], f.counts[other], node)
                if changed and r.rules[other, node] == REQUIRED:
                    break
                if r.keys[f.slots[walker]] != f.keys[walker] or r.moves[f.slots[walker], other]:
                    settle(a, b, c, r, f, walker, node, places, place + 1)
            o.changed[other] = changed
            if changed:
                copy(f, trial, other)
                toggle(f, trial, node, tag)
                settle(a, b, c, r, f, trial, other, places, place)
                others += f.scores[trial] - f.scores[other]
            gain = others + f.scores[walker] - f.scores[node]
            if gain > best:
                best, best_place = gain + NOISE, place
                copy(f, kept, walker)
            place += step
    step = 1 if best_place > start else -1
    for place in range(start, best_place, step):
        other = np.int64(nodes[place + step])
        nodes[place], places[other] = other, place
        if o.changed[other]:
            _adopt(f, o, other, count + other)
    nodes[best_place], places[node] = node, best_place
    if best_place != start:
        _adopt(f, o, node, kept)


@small
def _below(o: Order, bound: int) -> int:
    """A random whole number, by Park and Miller's generator."""
    o.tally[_RANDOM] = o.tally[_RANDOM] * 48_271 % 2_147_483_647
    return int(o.tally[_RANDOM] % bound)


@small
def _neighbour(f: Families, o: Order, node: int) -> int:
    """A random parent or child, or else any node."""
    seen = f.counts[node]
    chosen = f.parents[node, _below(o, np.int64(seen))] if seen else _below(o, len(o.nodes))
    for other in o.nodes[o.places[node] :]:
        if holds(f.parents[other], f.counts[other], node):
            seen += 1
            chosen = chosen if _below(o, np.int64(seen)) else other
    return int(chosen)


@lean
def _kick(
    a: Counts | None, b: Gaussian | None, c: Mixed | None, r: Rings, f: Families, o: Order
) -> None:
    count = len(o.nodes)
    for node in range(count):
        copy(f, 2 * count + node, node)
        o.saved[node] = o.nodes[node]
    group, inside, size = o.group, o.changed, np.int64(1)
    wanted = _LEAST_KICKED + _below(o, 1 + _below(o, np.int64(_MORE_KICKED)))
    inside[:] = False
    group[0] = _below(o, count)
    inside[group[0]] = True
    for _ in range(4 * min(wanted, count)):
        other = _neighbour(f, o, np.int64(group[_below(o, size)]))
        if not inside[other]:
            group[size], inside[other] = other, True
            size += 1
            if size == wanted:
                break
    start, stop, k = count, np.int64(0), 0
    for place in range(count):
        if inside[o.nodes[place]]:
            o.nodes[place], o.places[group[k]] = group[k], place
            start, stop, k = min(start, place), place + 1, k + 1
    _refit(a, b, c, r, f, o, start, stop)


@lean
def _judge(f: Families, o: Order) -> bool:
    """Whether the kick and what followed it gained. If they did harm, they are undone."""
    count, gain = len(o.nodes), 0.0
    for node in range(count):
        gain += f.scores[node] - f.scores[2 * count + node]
    if not gain > -NOISE:
        for node in range(count):
            copy(f, node, 2 * count + node)
            o.nodes[node] = o.saved[node]
            o.places[o.saved[node]] = node
    return gain > 1


@lean
def _probe(
    a: Counts | None, b: Gaussian | None, c: Mixed | None, r: Rings, f: Families, o: Order, node: int
) -> None:
    trial, place = 3 * len(o.nodes), np.int64(o.places[node])
    for k in range(place):
        other = np.int64(o.nodes[k])
        new = not holds(f.parents[node], f.counts[node], other)
        if new and r.rules[node, other] == FREE and f.counts[node] < r.most:
            copy(f, trial, node)
            toggle(f, trial, other, r.tags[1, other])
            settle(a, b, c, r, f, trial, node, o.places, place)
            if f.scores[trial] > f.scores[node] + NOISE:
                _adopt(f, o, node, trial)
