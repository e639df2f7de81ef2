"""An order of the nodes with their families, and the moves that improve it.

A node that a move touches joins a queue, to be tried again.
"""

from typing import NamedTuple

from perpend._jit import lean, small
from perpend._jit.callbacks import Bound
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Ints, Longs, Mask
from perpend.learning.scores import holds
from perpend.learning.search._parent_sets import (
    FREE,
    REQUIRED,
    TOLERANCE,
    Families,
    ScoreCache,
    copy_family,
    grow_shrink,
    load_score,
    toggle_parent,
)

HEAD, TAIL = range(2)


class Order(NamedTuple):
    """An order of the nodes, and the state of the search over it.

    With p nodes, the first p rows of `Families` are the present families. The next p are on trial,
    the next p were saved before a perturbation, and the last two belong to the node being moved.
    """

    nodes: Ints
    places: Ints
    """The position of each node in `nodes`."""
    saved: Ints
    """The nodes as they stood before a perturbation."""
    group: Ints
    """The nodes that a perturbation reorders."""
    changed: Mask
    """The nodes whose family on trial differs from their present one."""
    queue: Ints
    queued: Mask
    counters: Longs
    """The ends of the queue, then whatever the search keeps count of."""


@lean
def initial_order(
    score: Bound, cache: ScoreCache, families: Families, order: Order, keep: bool
) -> None:
    """Order the nodes as a tree of the strongest pairs grows, unless the order is to be kept."""
    count, nodes, attraction = len(order.nodes), order.nodes, order.saved
    for place in range(count):
        best = place
        for k in range(place, count):
            if not keep and attraction[nodes[k]] > attraction[nodes[best]]:
                best = k
        node = wide(nodes[best])
        nodes[best], nodes[place], order.places[node] = nodes[place], node, place
        load_score(score, cache, families, node, node)
        for other in range(count):
            attraction[other] = max(attraction[other], cache.moves[families.slots[node], other])
        _enqueue(order, node)
    refit(score, cache, families, order, wide(0), count)


@lean
def refit(
    score: Bound, cache: ScoreCache, families: Families, order: Order, start: int, stop: int
) -> None:
    """Fit the families to a stretch of the order that has changed, required parents going first."""
    nodes, places, trial = order.nodes, order.places, 3 * len(order.nodes)
    for place in range(start, stop):
        node, k = wide(nodes[place]), 0
        while k < families.counts[node]:
            parent = wide(families.parents[node, k])
            k += 1
            if places[parent] > place and cache.rules[node, parent] == REQUIRED:
                nodes[places[parent]], places[node] = node, places[parent]
                nodes[place], places[parent] = parent, place
                node, k = parent, 0
        copy_family(families, trial, node)
        for k in range(families.counts[node]):
            parent = wide(families.parents[node, k])
            if places[parent] > place:
                toggle_parent(families, trial, parent, cache.tags[1, parent])
        grow_shrink(score, cache, families, trial, node, places, place)
        _adopt(families, order, node, trial)


@small
def _enqueue(order: Order, node: int) -> None:
    if not order.queued[node]:
        order.queued[node] = True
        order.queue[order.counters[TAIL] % len(order.queue)] = node
        order.counters[TAIL] += 1


@small
def _adopt(families: Families, order: Order, node: int, row: int) -> None:
    """Give the node the family in that row, and queue the nodes that this touches."""
    if families.keys[node] != families.keys[row]:
        for each in (node, row):
            for k in range(families.counts[each]):
                _enqueue(order, wide(families.parents[each, k]))
        _enqueue(order, node)
        copy_family(families, node, row)


@lean
def reinsert(
    score: Bound, cache: ScoreCache, families: Families, order: Order, node: int, patience: float
) -> None:
    """Move the node to its best place."""
    count, nodes, places = len(order.nodes), order.nodes, order.places
    start, lifted, kept = wide(places[node]), 3 * count, 3 * count + 1
    best, best_place, tag = TOLERANCE, start, cache.tags[1, node]
    for step in (-1, 1):
        copy_family(families, lifted, node)
        places[node] = -1 if step < 0 else count
        others, gain, place = 0.0, 0.0, start + step
        while 0 <= place < count and gain > -patience:
            other = wide(nodes[place])
            trial = count + other
            if step < 0:  # The node loses the other as a candidate parent, and becomes one of its.
                if holds(families.parents[lifted], families.counts[lifted], other):
                    if cache.rules[node, other] == REQUIRED:
                        break
                    toggle_parent(families, lifted, other, cache.tags[1, other])
                    grow_shrink(score, cache, families, lifted, node, places, place)
                if cache.keys[families.slots[other]] != families.keys[other]:
                    load_score(score, cache, families, other, other)
                changed = cache.moves[families.slots[other], node] > 0
            else:
                changed = holds(families.parents[other], families.counts[other], node)
                if changed and cache.rules[other, node] == REQUIRED:
                    break
                if (
                    cache.keys[families.slots[lifted]] != families.keys[lifted]
                    or cache.moves[families.slots[lifted], other]
                ):
                    grow_shrink(score, cache, families, lifted, node, places, place + 1)
            order.changed[other] = changed
            if changed:
                copy_family(families, trial, other)
                toggle_parent(families, trial, node, tag)
                grow_shrink(score, cache, families, trial, other, places, place)
                others += families.scores[trial] - families.scores[other]
            gain = others + families.scores[lifted] - families.scores[node]
            if gain > best:
                best, best_place = gain + TOLERANCE, place
                copy_family(families, kept, lifted)
            place += step
    step = 1 if best_place > start else -1
    for place in range(start, best_place, step):
        other = wide(nodes[place + step])
        nodes[place], places[other] = other, place
        if order.changed[other]:
            _adopt(families, order, other, count + other)
    nodes[best_place], places[node] = node, best_place
    if best_place != start:
        _adopt(families, order, node, kept)


@lean
def probe_parents(
    score: Bound, cache: ScoreCache, families: Families, order: Order, node: int
) -> None:
    """Try each further parent, even at a loss. A full family swaps each of its own for it."""
    trial, place = 3 * len(order.nodes), wide(order.places[node])
    for other in order.nodes[:place]:
        for k in range(cache.most):
            if (
                holds(families.parents[node], families.counts[node], wide(other))
                or cache.rules[node, other] != FREE
            ):
                break
            full = families.counts[node] == cache.most
            old = wide(families.parents[node, k])
            copy_family(families, trial, node)
            if full and cache.rules[node, old] == FREE:
                toggle_parent(families, trial, old, cache.tags[1, old])
            if families.counts[trial] < cache.most:
                toggle_parent(families, trial, wide(other), cache.tags[1, other])
                grow_shrink(score, cache, families, trial, node, order.places, place)
                if families.scores[trial] > families.scores[node] + TOLERANCE:
                    _adopt(families, order, node, trial)
            if not full:
                break
