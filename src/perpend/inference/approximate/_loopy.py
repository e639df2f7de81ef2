"""Sum-product on the factor graph, in logarithms (Kschischang, Frey and Loeliger 2001).

Factors are visited in breadth-first order, backward and forward in turn. On a forest the first two
sweeps give the exact answer. With cycles, messages are damped and sweeps go on until they settle.
"""

import math
from typing import NamedTuple

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Floats, Longs
from perpend.models import Factors, cuts_of

TOLERANCE = 1e-8
"""The sweeps end when no entry of a message, scaled to a largest one of 1, moves by more."""

_LOWEST = -700.0
"""Around a cycle a message can sink without end, so a positive one is held above this."""


class Beliefs(NamedTuple):
    marginals: Floats
    log_z: float
    """Bethe's estimate; -inf if the messages show that the product is zero everywhere."""
    exact: bool
    sweeps: int
    change: float


def believe(factors: Factors, damping: float, most_sweeps: int) -> Beliefs:
    sizes, scopes, cuts = factors.sizes, factors.scopes, factors.state_cuts
    entry_cuts, entries = factors.entries
    order = np.empty(len(factors), np.int64)
    walk = _breadth_first.for_loops(len(scopes))
    exact = walk(factors.scope_cuts, scopes, factors.owners, entry_cuts, entries, order)
    orders = order[::-1].copy(), order

    message_cuts = cuts_of(sizes[scopes])
    # For each state: the sum of the finite logs of the messages to it, and how many are zero.
    messages, sums = np.zeros(message_cuts[-1]), np.zeros((cuts[-1], 2))
    widest = int(np.diff(message_cuts[factors.scope_cuts]).max(initial=0))
    arrays = sizes, cuts, factors.scope_cuts, scopes, factors.value_cuts, factors.logs()
    state = message_cuts, messages, sums, np.empty((3, widest + 1))
    sweeps, change, log_z = 0, math.inf, 0.0
    while (
        sweeps < 2 if exact else sweeps < most_sweeps and change > TOLERANCE
    ) and log_z > -math.inf:
        run = _sweep.for_loops(10 * len(factors.values))
        kept = 0.0 if exact or sweeps < 2 else damping
        change, log_z = run(
            *arrays, *state, orders[sweeps & 1], kept, -math.inf if exact else _LOWEST
        )
        sweeps += 1
    if log_z > -math.inf:  # A sweep that keeps the messages as they are gives the factors' share.
        log_z = _sweep.for_loops(0)(*arrays, *state, order, 1.0, -math.inf)[1]

    logs = np.where(sums[:, 1] > 0, -np.inf, sums[:, 0])
    log_sums = np.logaddexp.reduceat(logs, cuts[:-1])
    if log_z == -math.inf or log_sums.min() == -math.inf:
        return Beliefs(logs, -math.inf, exact, sweeps, change)
    log_z += float(((1 - np.diff(entry_cuts)) * log_sums).sum())
    marginals = np.exp(logs - np.repeat(log_sums, sizes))
    return Beliefs(marginals, log_z, exact, sweeps, 0.0 if exact else change)


@Kernel
def _breadth_first(
    scope_cuts: Longs, scopes: Longs, owners: Longs, entry_cuts: Longs, entries: Longs, order: Longs
) -> bool:
    """Fill `order` with the factors, and tell whether the factor graph is a forest."""
    queued, met = np.zeros(len(order), np.bool_), np.zeros(len(entry_cuts), np.bool_)
    done = size = parts = variables = 0
    for root in range(len(order)):
        if not queued[root]:
            queued[root], order[size] = True, root
            size, parts = size + 1, parts + 1
        while done < size:
            factor = order[done]
            done += 1
            for variable in scopes[scope_cuts[factor] : scope_cuts[factor + 1]]:
                if not met[variable]:
                    met[variable], variables = True, variables + 1
                    for entry in entries[entry_cuts[variable] : entry_cuts[variable + 1]]:
                        if not queued[owners[entry]]:
                            queued[owners[entry]], order[size] = True, owners[entry]
                            size += 1
    return len(scopes) == len(order) + variables - parts


@helper
def _log_add(a: float, b: float) -> float:
    high, low = max(a, b), min(a, b)
    return high if low == -math.inf else high + math.log1p(math.exp(low - high))


@Kernel
def _sweep(
    sizes: Longs,
    state_cuts: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    value_cuts: Longs,
    logs: Floats,
    message_cuts: Longs,
    messages: Floats,
    sums: Floats,
    space: Floats,
    order: Longs,
    kept: float,
    lowest: float,
) -> tuple[float, float]:
    """Renew each factor's messages. Gives the largest change, and the sum of the factors' log Z."""
    heard, told, before = space[0], space[1], space[2]
    spots = np.zeros(len(heard), np.int64)
    change = log_z = 0.0
    for factor in order:
        first, width = scope_cuts[factor], scope_cuts[factor + 1] - scope_cuts[factor]
        base = message_cuts[first]
        for i in range(width):
            spots[i] = message_cuts[first + i] - base
            for state in range(sizes[scopes[first + i]]):
                own, at = messages[base + spots[i] + state], state_cuts[scopes[first + i]] + state
                zeros, finite = (1, 0.0) if own == -math.inf else (0, own)
                heard[spots[i] + state] = -math.inf if sums[at, 1] > zeros else sums[at, 0] - finite
                told[spots[i] + state] = -math.inf

        for cell in range(value_cuts[factor], value_cuts[factor + 1]):
            if logs[cell] > -math.inf:
                before[0], after = logs[cell], 0.0
                for i in range(width - 1):
                    before[i + 1] = before[i] + heard[spots[i]]
                for i in range(width - 1, -1, -1):
                    told[spots[i]] = _log_add(told[spots[i]], before[i] + after)
                    after += heard[spots[i]]
            for i in range(width - 1, -1, -1):
                spots[i] += 1
                if spots[i] < message_cuts[first + i + 1] - base:
                    break
                spots[i] = message_cuts[first + i] - base

        mass = -math.inf if width else logs[value_cuts[factor]]
        for spot in range(sizes[scopes[first]] if width else 0):
            mass = _log_add(mass, told[spot] + heard[spot])
        if mass == -math.inf:
            return change, mass
        log_z += mass
        for i in range(width if kept < 1 else 0):
            size, top = sizes[scopes[first + i]], -math.inf
            for state in range(size):
                top = max(top, told[spots[i] + state])
            for state in range(size):
                old, new = messages[base + spots[i] + state], told[spots[i] + state] - top
                at = state_cuts[scopes[first + i]] + state
                change = max(change, abs(math.exp(new) - math.exp(old)))
                if old == -math.inf:  # A zero stays one.
                    continue
                if new == -math.inf:
                    sums[at, 0] -= old
                    sums[at, 1] += 1
                else:
                    new = kept * old + (1 - kept) * max(new, lowest)
                    sums[at, 0] += new - old
                messages[base + spots[i] + state] = new
    return change, log_z
