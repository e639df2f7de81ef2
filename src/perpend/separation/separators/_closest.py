"""The minimal separator closest to one side, in linear time (van der Zander and Liśkiewicz 2019).

A minimal separator lies among the ancestors of X, Y and the nodes that it must hold, and there
separation is a cut in the moral graph. That graph is never built. A ball rolled from X with every
usable node given meets exactly X's neighbours in it, and they separate unless Y is among them. A
second ball, rolled from Y with only those given, meets the ones that are needed.
"""

import numpy as np

from perpend._jit import FAR, NEAR, Kernel, helper
from perpend._jit.intrinsics import prefetch
from perpend._support.arrays import Bytes, Ints
from perpend.graphs import Core, nearest_descendants
from perpend.graphs.arrays import CONFOUNDED, NEIGHBOURS

# The bits of a node's mark; the first two are its states. A search leaves only the last three.
_BY_TAIL, _BY_HEAD, _GOAL, _CUT, _ANCESTOR, USABLE, FIXED, _ALWAYS_ANCESTOR = (
    1 << i for i in range(8)
)
"""A separator may hold a USABLE node, and always holds a FIXED one. No node is both."""
_STATES = _BY_TAIL | _BY_HEAD
_KEPT = _ANCESTOR | _ALWAYS_ANCESTOR


def lasting_marks(core: Core) -> Bytes:
    marks = np.full(len(core.names), USABLE, np.uint8)
    marks[core.latent] = 0
    marks[core.selected] = FIXED
    if core.kind == "undirected":
        marks |= _ALWAYS_ANCESTOR
    elif len(core.selected):
        marks[nearest_descendants(core.csr, core.selected) >= 0] |= _ALWAYS_ANCESTOR
    return marks


def work_space(marks: Bytes) -> Ints:
    return np.empty(4 * len(marks), np.int32)


@helper
def _climb(csr: Ints, marks: Bytes, queue: Ints, seeds: Ints, size: int) -> int:
    """Mark the ancestors of `seeds`, add the new ones to `queue[:size]`, and give the new size."""
    done = size
    for seed in seeds:
        if not marks[seed] & _KEPT:
            marks[seed] |= _ANCESTOR
            queue[size] = seed
            size += 1
    while done < size:
        if done + FAR < size:
            prefetch(csr, 4 * queue[done + FAR])
            prefetch(csr, csr[4 * queue[done + NEAR]])
        row = 4 * queue[done]
        done += 1
        for slot in range(csr[row], csr[row + CONFOUNDED]):
            parent = csr[slot] >> 1
            if not marks[parent] & _KEPT:
                marks[parent] |= _ANCESTOR
                queue[size] = parent
                size += 1
    return size


@helper
def _roll(
    csr: Ints, marks: Bytes, queue: Ints, seeds: Ints, wall: int, met: Ints, enough: int
) -> int:
    """Put into `met` the nodes with the `wall` bit that a ball meets; -1 if it meets a goal."""
    size = 0
    for seed in seeds:
        marks[seed] |= _STATES
        queue[size] = 2 * seed
        size += 1
    done = count = 0
    while done < size and 0 <= count < enough:
        if done + FAR < size:
            prefetch(csr, 4 * (queue[done + FAR] >> 1))
            prefetch(csr, csr[4 * (queue[done + NEAR] >> 1)])
        node, by_head = queue[done] >> 1, queue[done] & 1
        start, stop = csr[4 * node], csr[4 * node + 4]
        if marks[node] & (wall | FIXED) and done >= len(seeds):
            stop = csr[4 * node + NEIGHBOURS] if by_head else start
        done += 1
        for slot in range(start, stop):
            other = csr[slot] >> 1
            mark = marks[other]
            state = (csr[slot] & 1) if mark & (wall | FIXED) else 0
            if mark & _KEPT and not mark & (1 << state):
                if mark & _GOAL:
                    count = -1
                    break
                if mark & wall and not mark & _STATES:
                    met[count] = other
                    count += 1
                marks[other] = mark | (1 << state)
                queue[size] = 2 * other + state
                size += 1
    for i in range(size):
        marks[queue[i] >> 1] &= 255 - _STATES
    return count


@helper
def _flip(marks: Bytes, nodes: Ints, bit: int) -> None:
    for node in nodes:
        marks[node] ^= bit


@helper
def _cut(csr: Ints, marks: Bytes, queue: Ints, near: Ints, far: Ints, trim: bool, met: Ints) -> int:
    _flip(marks, far, _GOAL)
    count = _roll(csr, marks, queue, near, USABLE, met, len(marks))
    _flip(marks, far, _GOAL)
    if count <= 0 or not trim:
        return count
    wall = queue[:count]
    for i in range(count):
        wall[i] = met[i]
    _flip(marks, wall, _CUT)
    count = _roll(csr, marks, queue[count:], far, _CUT, met, count)
    _flip(marks, wall, _CUT)
    return count


@Kernel
def closest_cut(
    csr: Ints, marks: Bytes, space: Ints, ids: Ints, far: int, more: int, trim: bool
) -> int:
    """Cut ids[:far] from ids[far:more] among the ancestors of all `ids`. Spoils `marks`.

    The cut goes to the start of `space`. Gives its size, or -1 if there is none. Without `trim`,
    it is all the usable neighbours of the near side, needed or not.
    """
    count = len(marks)
    _climb(csr, marks, space, ids, 0)
    return _cut(csr, marks, space[count:], ids[:far], ids[far:more], trim, space[:count])


@Kernel
def pair_cuts(
    csr: Ints, marks: Bytes, space: Ints, nodes: Ints, at: Ints, found: Ints, members: Ints
) -> int:
    """For the pairs of `nodes` from the places `at` on, the smaller of their two closest cuts.

    Tries as many pairs as `found` has rows, while `members` has room, and moves `at` past them.
    Gives how many rows it filled: each has two places, and where their cut ends in `members`.
    """
    count = len(marks)
    ancestors, other = np.empty(count, np.int32), space[:count]
    queue = space[count:]
    rows = used = own = 0
    first = -1
    for _ in range(len(found)):
        if at[1] >= len(nodes) or used + count > len(members):
            break
        i, j = at[0], at[1]
        at[0], at[1] = (i, j + 1) if j + 1 < len(nodes) else (i + 1, i + 2)
        a, b = nodes[i : i + 1], nodes[j : j + 1]
        if i != first:
            _flip(marks, ancestors[:own], _ANCESTOR)
            first, own = i, _climb(csr, marks, ancestors, a, 0)
        both = _climb(csr, marks, ancestors, b, own)
        size = _cut(csr, marks, queue, b, a, True, members[used:])
        if size > 1:
            rival = _cut(csr, marks, queue, a, b, True, other)
            if rival < size:
                size = rival
                for k in range(size):
                    members[used + k] = other[k]
        _flip(marks, ancestors[own:both], _ANCESTOR)
        if size >= 0:
            used += size
            found[rows, 0], found[rows, 1], found[rows, 2] = i, j, used
            rows += 1
    _flip(marks, ancestors[:own], _ANCESTOR)
    return rows
