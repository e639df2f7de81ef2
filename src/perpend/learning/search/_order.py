"""An order of the nodes with their families, and the moves that improve it.

A node that a move touches joins a queue, to be tried again.
"""

from typing import NamedTuple

from perpend._jit import lean, small
from perpend._jit.callbacks import Bound
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Flags, Ints, Longs
from perpend.learning.scores import holds
from perpend.learning.search._parent_sets import (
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

HEAD, TAIL = range(2)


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
    """The ends of the queue, then whatever the search keeps count of."""


@lean
def first_order(score: Bound, r: Rings, f: Families, o: Order, keep: bool) -> None:
    """Grow a tree of the strongest pairs, unless the order that came is to be kept."""
    count, nodes, pull = len(o.nodes), o.nodes, o.saved
    for place in range(count):
        best = place
        for k in range(place, count):
            if not keep and pull[nodes[k]] > pull[nodes[best]]:
                best = k
        node = wide(nodes[best])
        nodes[best], nodes[place], o.places[node] = nodes[place], node, place
        look(score, r, f, node, node)
        for other in range(count):
            pull[other] = max(pull[other], r.moves[f.slots[node], other])
        _enqueue(o, node)
    refit(score, r, f, o, wide(0), count)


@lean
def refit(score: Bound, r: Rings, f: Families, o: Order, start: int, stop: int) -> None:
    """Fit the families to a stretch of the order that has changed, required parents going first."""
    nodes, places, trial = o.nodes, o.places, 3 * len(o.nodes)
    for place in range(start, stop):
        node, k = wide(nodes[place]), 0
        while k < f.counts[node]:
            parent = wide(f.parents[node, k])
            k += 1
            if places[parent] > place and r.rules[node, parent] == REQUIRED:
                nodes[places[parent]], places[node] = node, places[parent]
                nodes[place], places[parent] = parent, place
                node, k = parent, 0
        copy(f, trial, node)
        for k in range(f.counts[node]):
            parent = wide(f.parents[node, k])
            if places[parent] > place:
                toggle(f, trial, parent, r.tags[1, parent])
        settle(score, r, f, trial, node, places, place)
        _adopt(f, o, node, trial)


@small
def _enqueue(o: Order, node: int) -> None:
    if not o.queued[node]:
        o.queued[node] = True
        o.queue[o.tally[TAIL] % len(o.queue)] = node
        o.tally[TAIL] += 1


@small
def _adopt(f: Families, o: Order, node: int, row: int) -> None:
    """Give the node the family in that row. Those who are touched will be tried again."""
    if f.keys[node] != f.keys[row]:
        for each in (node, row):
            for k in range(f.counts[each]):
                _enqueue(o, wide(f.parents[each, k]))
        _enqueue(o, node)
        copy(f, node, row)


@lean
def reinsert(score: Bound, r: Rings, f: Families, o: Order, node: int, patience: float) -> None:
    """Move the node to its best place."""
    count, nodes, places = len(o.nodes), o.nodes, o.places
    start, walker, kept = wide(places[node]), 3 * count, 3 * count + 1
    best, best_place, tag = NOISE, start, r.tags[1, node]
    for step in (-1, 1):
        copy(f, walker, node)
        places[node] = -1 if step < 0 else count
        others, gain, place = 0.0, 0.0, start + step
        while 0 <= place < count and gain > -patience:
            other = wide(nodes[place])
            trial = count + other
            if step < 0:  # The node loses the other as a candidate parent, and becomes one of its.
                if holds(f.parents[walker], f.counts[walker], other):
                    if r.rules[node, other] == REQUIRED:
                        break
                    toggle(f, walker, other, r.tags[1, other])
                    settle(score, r, f, walker, node, places, place)
                if r.keys[f.slots[other]] != f.keys[other]:
                    look(score, r, f, other, other)
                changed = r.moves[f.slots[other], node] > 0
            else:
                changed = holds(f.parents[other], f.counts[other], node)
                if changed and r.rules[other, node] == REQUIRED:
                    break
                if r.keys[f.slots[walker]] != f.keys[walker] or r.moves[f.slots[walker], other]:
                    settle(score, r, f, walker, node, places, place + 1)
            o.changed[other] = changed
            if changed:
                copy(f, trial, other)
                toggle(f, trial, node, tag)
                settle(score, r, f, trial, other, places, place)
                others += f.scores[trial] - f.scores[other]
            gain = others + f.scores[walker] - f.scores[node]
            if gain > best:
                best, best_place = gain + NOISE, place
                copy(f, kept, walker)
            place += step
    step = 1 if best_place > start else -1
    for place in range(start, best_place, step):
        other = wide(nodes[place + step])
        nodes[place], places[other] = other, place
        if o.changed[other]:
            _adopt(f, o, other, count + other)
    nodes[best_place], places[node] = node, best_place
    if best_place != start:
        _adopt(f, o, node, kept)


@lean
def probe(score: Bound, r: Rings, f: Families, o: Order, node: int) -> None:
    """Force each further parent in. A family that is full gives up each of its own for it."""
    trial, place = 3 * len(o.nodes), wide(o.places[node])
    for other in o.nodes[:place]:
        for k in range(r.most):
            if holds(f.parents[node], f.counts[node], wide(other)) or r.rules[node, other] != FREE:
                break
            full = f.counts[node] == r.most
            old = wide(f.parents[node, k])
            copy(f, trial, node)
            if full and r.rules[node, old] == FREE:
                toggle(f, trial, old, r.tags[1, old])
            if f.counts[trial] < r.most:
                toggle(f, trial, wide(other), r.tags[1, other])
                settle(score, r, f, trial, node, o.places, place)
                if f.scores[trial] > f.scores[node] + NOISE:
                    _adopt(f, o, node, trial)
            if not full:
                break
