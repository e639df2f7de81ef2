"""A greedy order in which to sum the variables out, and the clique that each one leaves.

Summing a variable out joins its neighbours. The next to go is the one that adds the fewest edges
(min-fill), or the lightest edges, or makes the smallest table. No rule is best on all networks.
"""

import math
from typing import NamedTuple

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Flags, Floats, Longs
from perpend.models import Factors

_FEWEST_EDGES, _LIGHTEST_EDGES, _SMALLEST_TABLE = range(3)

_WIDEST = 62
"""No table over more variables could be held, so a node with more neighbours is not even scored."""
_HOPELESS = 1e18
_WIDE, _LAST = 1e30, 1e60

# A node's columns. Its neighbours are a linked list, from which the gone ones drop when it is read.
_FIRST, _DEGREE, _GONE, _PLACE, _STALE = range(5)


class Elimination(NamedTuple):
    """Variable `order[i]` goes at step i, with `members[cuts[i] : cuts[i + 1]]` as neighbours."""

    order: Longs
    cuts: Longs
    members: Longs
    cells: float
    """Of the tables of all steps."""
    complete: bool


def eliminate(factors: Factors, last: list[int]) -> Elimination:
    """The variables of `last` share a clique, and go last. Those with one state take no part."""
    best = _by_rule(factors, last, _FEWEST_EDGES)
    uniform = len(set(factors.sizes.tolist()) - {1}) < 2  # Then all edges weigh the same.
    for rule in (_SMALLEST_TABLE, _LIGHTEST_EDGES)[: 2 - uniform]:
        # Another try costs about as much as summing 3,000 cells for each variable.
        if best.complete and best.cells > 3_000 * len(best.order) + 100_000:
            other = _by_rule(factors, last, rule)
            best = other if other.complete and other.cells < best.cells else best
    return best


def _by_rule(factors: Factors, last: list[int], rule: int) -> Elimination:
    count = len(factors.sizes)
    scopes = np.concatenate([factors.scopes, np.array(last, np.int64)])
    scope_cuts = np.append(factors.scope_cuts, len(scopes))
    is_last = np.zeros(count, np.bool_)
    is_last[last] = True
    room = 1 << (2 * len(scopes) + 64).bit_length()
    while True:
        order, cuts, members = (np.zeros(size, np.int64) for size in (count, count + 1, room))
        run = _eliminate.for_loops(len(scopes) ** 2)  # A wide model gains very many edges.
        steps, cells = run(factors.sizes, scope_cuts, scopes, is_last, rule, order, cuts, members)
        if steps >= 0:
            complete = steps == np.count_nonzero(factors.sizes > 1)
            return Elimination(order[:steps], cuts[: steps + 1], members, cells, complete)
        room *= 4


@helper
def _slot(edges: Longs, a: int, b: int) -> int:
    """Where the edge is in a hash table, or else the empty place where it belongs."""
    key = min(a, b) * 67_108_879 + max(a, b)
    slot = (min(a, b) * 2_654_435_761 + max(a, b) * 40_499_203 >> 7) & (len(edges) - 1)
    while edges[slot] != 0 and edges[slot] != key:
        slot = (slot + 1) & (len(edges) - 1)
    return slot


@helper
def _join(nodes: Longs, links: Longs, edges: Longs, used: int, a: int, b: int) -> int:
    """Add the edge if it is new. Gives how many rows of `links` are then in use."""
    slot = _slot(edges, a, b)
    if edges[slot] != 0:
        return used
    edges[slot] = min(a, b) * 67_108_879 + max(a, b)
    for near, far in ((a, b), (b, a)):
        links[used, 0], links[used, 1] = far, nodes[near, _FIRST]
        nodes[near, _FIRST] = used
        nodes[near, _DEGREE] += 1
        used += 1
    return used


@helper
def _gather(nodes: Longs, links: Longs, node: int, around: Longs) -> int:
    count, link, before = 0, nodes[node, _FIRST], 0
    while link:
        if not nodes[links[link, 0], _GONE]:
            around[count], before = links[link, 0], link
            count += 1
        elif before:
            links[before, 1] = links[link, 1]
        else:
            nodes[node, _FIRST] = links[link, 1]
        link = links[link, 1]
    return count


@helper
def _score(sizes: Longs, edges: Longs, node: int, around: Longs, count: int, rule: int) -> float:
    added, cells = 0.0, float(sizes[node])
    for i in range(count):
        cells *= sizes[around[i]]
        for j in range(i):
            if edges[_slot(edges, around[i], around[j])] == 0:
                added += sizes[around[i]] * sizes[around[j]] if rule == _LIGHTEST_EDGES else 1
    if rule == _SMALLEST_TABLE and added:
        return cells
    return added + 1 - 1 / (2 + math.log(cells))


@helper
def _settle(heap: Longs, scores: Floats, nodes: Longs, place: int, size: int) -> None:
    """Move an entry of the heap up or down to where its score belongs."""
    node = heap[place]
    while True:
        other = (place - 1) >> 1
        if place == 0 or scores[heap[other]] <= scores[node]:
            other = 2 * place + 1
            if other + 1 < size and scores[heap[other + 1]] < scores[heap[other]]:
                other += 1
            if other >= size or scores[heap[other]] >= scores[node]:
                break
        heap[place] = heap[other]
        nodes[heap[place], _PLACE], place = place, other
    heap[place], nodes[node, _PLACE] = node, place


@Kernel
def _eliminate(
    sizes: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    is_last: Flags,
    rule: int,
    order: Longs,
    cuts: Longs,
    members: Longs,
) -> tuple[int, float]:
    """Gives the steps taken, or -1 if there are more edges than `members` has room for."""
    count, room = len(sizes), len(members)
    nodes, links = np.zeros((count, 5), np.int64), np.zeros((2 * room + 2, 2), np.int64)
    edges, scores = np.zeros(2 * room, np.int64), np.zeros(count)
    heap, stale = np.zeros(count, np.int64), np.zeros(count, np.int64)
    around = np.zeros(count, np.int64)
    used = 1  # Link 0 ends a list.
    for factor in range(len(scope_cuts) - 1):
        for i in range(scope_cuts[factor], scope_cuts[factor + 1]):
            for j in range(scope_cuts[factor], i):
                if used >= 2 * room:
                    return -1, 0.0
                if sizes[scopes[i]] > 1 and sizes[scopes[j]] > 1:
                    used = _join(nodes, links, edges, used, scopes[i], scopes[j])
    size = 0
    for node in range(count):
        if sizes[node] > 1:
            heap[size], stale[size], nodes[node, _PLACE] = node, node, size
            size += 1

    steps, waiting, total = size, size, 0.0
    for step in range(steps):
        for i in range(waiting):
            node = stale[i]
            nodes[node, _STALE] = 0
            scores[node] = _LAST if is_last[node] else _WIDE
            if nodes[node, _DEGREE] <= _WIDEST and not is_last[node]:
                degree = _gather(nodes, links, node, around)
                scores[node] = _score(sizes, edges, node, around, degree, rule)
            # At first the heap grows by one node at a time.
            _settle(heap, scores, nodes, nodes[node, _PLACE], size if step else i + 1)
        node, waiting = heap[0], 0
        size -= 1
        heap[0] = heap[size]
        _settle(heap, scores, nodes, nodes[node, _PLACE], size)

        degree = _gather(nodes, links, node, around)
        cells = float(sizes[node])
        for i in range(min(degree, _WIDEST + 1)):
            cells *= sizes[around[i]]
        total += cells
        if total > _HOPELESS:
            return step, total
        start = cuts[step]
        order[step], cuts[step + 1], nodes[node, _GONE] = node, start + degree, 1
        for i in range(degree):
            members[start + i] = stale[waiting] = around[i]
            nodes[around[i], _DEGREE] -= 1
            nodes[around[i], _STALE] = 1
            waiting += 1
        for i in range(start, start + degree):
            for j in range(start, i):
                a, b, before = members[i], members[j], used
                if used >= 2 * room:
                    return -1, 0.0
                used = _join(nodes, links, edges, used, a, b)
                if nodes[b, _DEGREE] < nodes[a, _DEGREE]:
                    a, b = b, a
                if used == before or nodes[a, _DEGREE] > 4 * _WIDEST:
                    continue
                for k in range(_gather(nodes, links, a, around)):  # They now lack one edge fewer.
                    other = around[k]
                    if not nodes[other, _STALE] and edges[_slot(edges, other, b)] != 0:
                        nodes[other, _STALE], stale[waiting] = 1, other
                        waiting += 1
    return steps, total
