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
from perpend._jit.callbacks import Bound
from perpend._jit.intrinsics import wide
from perpend._support.arrays import Bytes, Floats
from perpend._support.progress import progress
from perpend.learning.regression import Singles
from perpend.learning.scores import Scorer, holds
from perpend.learning.search._order import HEAD, TAIL, Order, first_order, probe, refit, reinsert
from perpend.learning.search._parent_sets import (
    NOISE,
    Families,
    Rings,
    copy,
)
from perpend.messages import Text

_KICKS, _RANDOM, _STAGE, _PROBES = range(TAIL + 1, TAIL + 5)
_START, _START_IN_ORDER, _CLIMBING, _KICKED = range(4)
_SLICE = 2e9
"""Work between looks at Ctrl-C."""
_LEAST_KICKED, _MORE_KICKED = 3, 40
_NODES_A_PROBE = 6
"""Probing follows every kick in a smaller graph, and ever fewer in larger ones."""


class Effort(NamedTuple):
    kicks: int
    again: int
    """So many kicks at least follow one that gained."""
    patience: float
    """After a kick, a lifted node goes no further once it has lost so much."""
    probes: bool
    """Whether to be thorough: to try each parent that gains nothing alone, as one of a pair may
    (XOR), and to shuffle the group in every other kick, so that any order can come up."""


class Start(NamedTuple):
    """An order that is nearly right. The families are still grown from nothing."""

    order: list[int]
    fixed: list[int]
    """The nodes that are not lifted."""


class Found(NamedTuple):
    parents: list[list[int]]
    losses: Floats
    """`losses[child, parent]` is how much worse the best DAG with that arrow scored, of those at
    which the search came to rest. It is infinite if none had the arrow."""


def patience_for(rows: int) -> float:
    """Gains grow with the rows. From a third to four times this, the search scores about alike."""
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
    """The required edges have no cycle."""
    count = len(rules)
    rings = Rings.of(rules, most, prices, 40 * count * count + 100 * effort.kicks)
    families = Families.of(rings, 3 * count + 2)
    nodes, places, saved, group, queue = np.zeros((5, count), np.int32)
    given = start.order if start else scorer.score.first_order()
    nodes[:] = given or rng.permutation(count)
    stage = _START_IN_ORDER if given else _START
    changed, queued = np.zeros((2, count), np.bool_)
    queued[start.fixed if start else []] = True  # So that they never join the queue.
    tally = np.array([0, 0, effort.kicks, rng.integers(1, 2**31 - 1), stage, count * effort.probes])
    order = Order(nodes, places, saved, group, changed, queue, queued, tally)
    step = 1 + int(_SLICE / scorer.score.work())
    reach = effort.patience if start else np.inf
    improve, done, best_with = _improve.for_work(HOT), 0, np.full((count, count), -np.inf)
    with progress(Text("search.progress"), effort.kicks) as advance:
        while not improve(scorer.bound, rings, families, order, effort, reach, step, best_with):
            kicked = max(done, effort.kicks - int(tally[_KICKS]))
            advance(kicked - done)
            done = kicked
    parents = [families.parents[v, : families.counts[v]].tolist() for v in range(count)]
    return Found(parents, np.subtract(families.scores[:count].sum(), best_with, out=best_with))


@Kernel
def _improve(
    score: Bound,
    r: Rings,
    f: Families,
    o: Order,
    effort: Effort,
    reach: float,
    step: int,
    best_with: Floats,
) -> bool:
    """Go on for about `step` new rings. True when the search is over. `reach` is the patience
    before the first kick."""
    count, tally, stop = len(o.nodes), o.tally, r.made[0] + step
    if tally[_STAGE] < _CLIMBING:
        first_order(score, r, f, o, tally[_STAGE] == _START_IN_ORDER)
        tally[_STAGE] = _CLIMBING
    for _ in range(1 + 20_000_000 // count):
        if r.made[0] > stop:
            break
        if tally[_PROBES]:
            tally[_PROBES] -= 1
            probe(score, r, f, o, tally[_PROBES])
        elif tally[HEAD] < tally[TAIL]:
            node = wide(o.queue[tally[HEAD] % count])
            tally[HEAD] += 1
            reinsert(score, r, f, o, node, effort.patience if tally[_STAGE] == _KICKED else reach)
            o.queued[node] = False
        elif tally[_STAGE] == _KICKED:
            _note_arrows(f, best_with)
            if _judge(f, o):
                tally[_KICKS] = max(tally[_KICKS], effort.again)
            tally[_STAGE] = _CLIMBING
        elif tally[_KICKS]:
            tally[_KICKS] -= 1
            tally[_STAGE] = _KICKED
            tally[_PROBES] = (
                count * effort.probes * (tally[_KICKS] % (1 + count // _NODES_A_PROBE) == 0)
            )
            _kick(score, r, f, o, effort.probes and tally[_KICKS] % 2 == 1)
        else:
            return True
    return False


@small
def _below(o: Order, bound: int) -> int:
    """A random whole number, by Park and Miller's generator."""
    o.tally[_RANDOM] = o.tally[_RANDOM] * 48_271 % 2_147_483_647
    return int(o.tally[_RANDOM] % bound)


@small
def _neighbour(f: Families, o: Order, node: int) -> int:
    """A random parent or child, or else any node."""
    seen = f.counts[node]
    chosen = f.parents[node, _below(o, wide(seen))] if seen else _below(o, len(o.nodes))
    for other in o.nodes[o.places[node] :]:
        if holds(f.parents[other], f.counts[other], node):
            seen += 1
            chosen = chosen if _below(o, wide(seen)) else other
    return int(chosen)


@lean
def _kick(score: Bound, r: Rings, f: Families, o: Order, shuffled: bool) -> None:
    count = len(o.nodes)
    for node in range(count):
        copy(f, 2 * count + node, node)
        o.saved[node] = o.nodes[node]
    group, inside, size = o.group, o.changed, wide(1)
    wanted = _LEAST_KICKED + _below(o, 1 + _below(o, wide(_MORE_KICKED)))
    inside[:] = False
    group[0] = _below(o, count)
    inside[group[0]] = True
    for _ in range(4 * min(wanted, count)):
        other = _neighbour(f, o, wide(group[_below(o, size)]))
        if not inside[other]:
            group[size], inside[other] = other, True
            size += 1
            if size == wanted:
                break
    for last in range(size * shuffled):
        k = _below(o, last + 1)
        group[last], group[k] = group[k], group[last]
    start, stop, k = count, wide(0), 0
    for place in range(count):
        if inside[o.nodes[place]]:
            o.nodes[place], o.places[group[k]] = group[k], place
            start, stop, k = min(start, place), place + 1, k + 1
    refit(score, r, f, o, start, stop)


@lean
def _note_arrows(f: Families, best_with: Floats) -> None:
    total = 0.0
    for node in range(len(best_with)):
        total += f.scores[node]
    for node in range(len(best_with)):
        for k in range(f.counts[node]):
            best_with[node, f.parents[node, k]] = max(best_with[node, f.parents[node, k]], total)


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
