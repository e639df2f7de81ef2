"""The search for the DAG with the best score, through orders of its nodes.

Given an order, each node takes its parents from those before it. A node is lifted out and tried
in every other place, which may turn, add and drop many edges at once (BOSS, Andrews and others
2023; FLOP, Wienöbst and others 2025). That climbs to a local optimum, and iterated local search
goes on from there. A *perturbation* grows a connected group from a random node, and reorders it so
that its arrows point away from that node. The nodes that this touches are tried again, and the
outcome is kept unless it is worse.
"""

from typing import NamedTuple

import numpy as np

from perpend._jit import HOT, Kernel, lean, small
from perpend._jit.callbacks import Bound
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Bytes, Floats
from perpend._support.progress import progress
from perpend.learning.regression import Singles
from perpend.learning.scores import Scorer, holds
from perpend.learning.search._order import (
    HEAD,
    TAIL,
    Order,
    initial_order,
    probe_parents,
    refit,
    reinsert,
)
from perpend.learning.search._parent_sets import (
    TOLERANCE,
    Families,
    ScoreCache,
    copy_family,
)
from perpend.messages import Text

_PERTURBATIONS, _RANDOM, _STAGE, _PROBES = range(TAIL + 1, TAIL + 5)
_START, _START_IN_ORDER, _CLIMBING, _PERTURBED = range(4)
_SLICE = 2e9
"""How much work is done between checks for Ctrl-C."""
_SMALLEST_GROUP, _GROUP_SPREAD = 3, 40
_NODES_A_PROBE = 6
"""Probing follows every perturbation in a smaller graph, and ever fewer in larger ones."""


class Effort(NamedTuple):
    """How long and how thoroughly to search."""

    perturbations: int
    after_gain: int
    """At least so many more perturbations follow one that gained."""
    patience: float
    """After a perturbation, a lifted node goes no further once it has lost so much."""
    probes: bool
    """Whether to be thorough: to try each parent that gains nothing alone, as one of a pair may
    (XOR), and to shuffle the group in every other perturbation, so that any order can come up."""


class Start(NamedTuple):
    """A warm start, from an order that is nearly right. The parents are still chosen afresh."""

    order: list[int]
    fixed: list[int]
    """The nodes that are not lifted."""


class Found(NamedTuple):
    parents: list[list[int]]
    losses: Floats
    """`losses[child, parent]` is how much worse the best DAG with that arrow scored, of those at
    which the search came to rest. It is infinite if none had the arrow."""


def patience_for(rows: int) -> float:
    """The patience grows with the rows, as gains do. A third or four times of it does as well."""
    return max(10.0, 0.003 * rows)


def search(
    scorer: Scorer,
    rules: Bytes,
    most: int,
    prices: Singles,
    effort: Effort,
    rng: np.random.Generator,
    start: Start | None = None,
) -> Found:
    """The best DAG found with at most `most` parents a node. The required edges have no cycle."""
    count = len(rules)
    cache = ScoreCache.of(rules, most, prices, 40 * count * count + 100 * effort.perturbations)
    families = Families.of(cache, 3 * count + 2)
    nodes, places, saved, group, queue = np.zeros((5, count), np.int32)
    given = start.order if start else scorer.score.initial_order()
    nodes[:] = given or rng.permutation(count)
    stage = _START_IN_ORDER if given else _START
    changed, queued = np.zeros((2, count), np.bool_)
    queued[start.fixed if start else []] = True  # So that they never join the queue.
    probes = count if effort.probes else 0
    counters = np.array([0, 0, effort.perturbations, rng.integers(1, 2**31 - 1), stage, probes])
    order = Order(nodes, places, saved, group, changed, queue, queued, counters)
    step = 1 + int(_SLICE / scorer.score.work())
    reach = effort.patience if start else np.inf
    improve, done, best_with = _improve.for_work(HOT), 0, np.full((count, count), -np.inf)
    with progress(Text("search.progress"), effort.perturbations) as advance:
        while not improve(scorer.bound, cache, families, order, effort, reach, step, best_with):
            perturbed = max(done, effort.perturbations - int(counters[_PERTURBATIONS]))
            advance(perturbed - done)
            done = perturbed
    parents = [families.parents[v, : families.counts[v]].tolist() for v in range(count)]
    return Found(parents, np.subtract(families.scores[:count].sum(), best_with, out=best_with))


@Kernel
def _improve(
    score: Bound,
    cache: ScoreCache,
    families: Families,
    order: Order,
    effort: Effort,
    reach: float,
    step: int,
    best_with: Floats,
) -> bool:
    """Go on for about `step` new families, and return whether the search is over.

    `reach` is the patience before the first perturbation.
    """
    count, counters, stop = len(order.nodes), order.counters, cache.made[0] + step
    if counters[_STAGE] < _CLIMBING:
        initial_order(score, cache, families, order, counters[_STAGE] == _START_IN_ORDER)
        counters[_STAGE] = _CLIMBING
    for _ in range(1 + 20_000_000 // count):
        if cache.made[0] > stop:
            break
        if counters[_PROBES]:
            counters[_PROBES] -= 1
            probe_parents(score, cache, families, order, counters[_PROBES])
        elif counters[HEAD] < counters[TAIL]:
            node = wide(order.queue[counters[HEAD] % count])
            counters[HEAD] += 1
            patience = effort.patience if counters[_STAGE] == _PERTURBED else reach
            reinsert(score, cache, families, order, node, patience)
            order.queued[node] = False
        elif counters[_STAGE] == _PERTURBED:
            _note_arrows(families, best_with)
            if _keep_or_undo(families, order):
                counters[_PERTURBATIONS] = max(counters[_PERTURBATIONS], effort.after_gain)
            counters[_STAGE] = _CLIMBING
        elif counters[_PERTURBATIONS]:
            counters[_PERTURBATIONS] -= 1
            counters[_STAGE] = _PERTURBED
            if effort.probes and counters[_PERTURBATIONS] % (1 + count // _NODES_A_PROBE) == 0:
                counters[_PROBES] = count
            shuffled = effort.probes and counters[_PERTURBATIONS] % 2 == 1
            _perturb(score, cache, families, order, shuffled)
        else:
            return True
    return False


@small
def _random_below(order: Order, bound: int) -> int:
    """A random whole number, by Park and Miller's generator."""
    order.counters[_RANDOM] = order.counters[_RANDOM] * 48_271 % 2_147_483_647
    return int(order.counters[_RANDOM] % bound)


@small
def _random_neighbour(families: Families, order: Order, node: int) -> int:
    """A random parent or child, or else any node."""
    seen = families.counts[node]
    if seen:
        chosen = wide(families.parents[node, _random_below(order, wide(seen))])
    else:
        chosen = wide(_random_below(order, len(order.nodes)))
    for other in order.nodes[order.places[node] :]:
        if holds(families.parents[other], families.counts[other], node):
            seen += 1
            if _random_below(order, wide(seen)) == 0:
                chosen = wide(other)
    return int(chosen)


@lean
def _perturb(
    score: Bound, cache: ScoreCache, families: Families, order: Order, shuffled: bool
) -> None:
    """Save the state, and reorder a random connected group among the places that it holds."""
    count = len(order.nodes)
    for node in range(count):
        copy_family(families, 2 * count + node, node)
        order.saved[node] = order.nodes[node]
    group, inside, size = order.group, order.changed, wide(1)
    wanted = _SMALLEST_GROUP + _random_below(order, 1 + _random_below(order, wide(_GROUP_SPREAD)))
    inside[:] = False
    group[0] = _random_below(order, count)
    inside[group[0]] = True
    for _ in range(4 * min(wanted, count)):
        other = _random_neighbour(families, order, wide(group[_random_below(order, size)]))
        if not inside[other]:
            group[size], inside[other] = other, True
            size += 1
            if size == wanted:
                break
    for last in range(size if shuffled else 0):
        k = _random_below(order, last + 1)
        group[last], group[k] = group[k], group[last]
    start, stop, k = count, wide(0), 0
    for place in range(count):
        if inside[order.nodes[place]]:
            order.nodes[place], order.places[group[k]] = group[k], place
            start, stop, k = min(start, place), place + 1, k + 1
    refit(score, cache, families, order, start, stop)


@lean
def _note_arrows(families: Families, best_with: Floats) -> None:
    """For each arrow of the present DAG, record the best score that a DAG with it has had."""
    total = 0.0
    for node in range(len(best_with)):
        total += families.scores[node]
    for node in range(len(best_with)):
        for k in range(families.counts[node]):
            parent = families.parents[node, k]
            best_with[node, parent] = max(best_with[node, parent], total)


@lean
def _keep_or_undo(families: Families, order: Order) -> bool:
    """Whether the perturbation and the climb after it gained. If they did harm, undo them."""
    count, gain = len(order.nodes), 0.0
    for node in range(count):
        gain += families.scores[node] - families.scores[2 * count + node]
    if not gain > -TOLERANCE:
        for node in range(count):
            copy_family(families, node, 2 * count + node)
            order.nodes[node] = order.saved[node]
            order.places[order.saved[node]] = node
    return gain > 1
