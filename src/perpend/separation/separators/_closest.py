"""The minimal separator closest to one side, in linear time (van der Zander and Liśkiewicz 2019).

A minimal separator lies among the ancestors of X, Y and the nodes that it must hold, and there
separation is a cut in the moral graph. That graph is never built. A Bayes-ball search from X, with
every usable node given, meets exactly X's neighbours in it, and they separate unless Y is among
them. A second search, from Y with only those neighbours given, meets the ones that are needed.
"""

import numpy as np

from perpend._jit import Kernel, lean
from perpend._support.arrays import Bytes, Ints
from perpend.separation._bayes_ball import (
    ANCESTOR,
    GIVEN,
    STATES,
    TARGET,
    USABLE,
    mark_ancestors,
    search,
)


def work_space(marks: Bytes) -> Ints:
    """Room for a cut, for a copy of it, and for a queue of two states for each node."""
    return np.empty(4 * len(marks), np.int32)


@lean
def _add_ancestors(csr: Ints, marks: Bytes, ancestors: Ints, size: int, seeds: Ints) -> int:
    """Mark the ancestors of `seeds`, append the new ones to `ancestors[:size]`, and count all."""
    return mark_ancestors(csr, marks, ancestors, size, seeds, ANCESTOR, 0)[0]


@lean
def _given_nodes_met(
    csr: Ints, marks: Bytes, queue: Ints, seeds: Ints, given_bit: int, met: Ints, enough: int
) -> int:
    """Put into `met` the nodes with the `given_bit` that a search from `seeds` meets.

    Returns their number, or -1 if the search reaches a target. `enough` is as in `search`.
    """
    for place in range(len(seeds)):
        marks[seeds[place]] |= STATES
        queue[place] = 2 * seeds[place]
    size, connected, _ = search(csr, marks, queue, 0, len(seeds), given_bit, enough)
    count = 0
    for place in range(size):
        node = queue[place] >> 1
        mark = marks[node]
        # A node may be queued in both states. Its marks are cleared at the first.
        if mark & given_bit and mark & STATES and place >= len(seeds):
            met[count] = node
            count += 1
        marks[node] = mark & (255 - STATES)
    return -1 if connected else count


@lean
def _toggle(marks: Bytes, nodes: Ints, bit: int) -> None:
    for place in range(len(nodes)):
        marks[nodes[place]] ^= bit


@lean
def _cut(csr: Ints, marks: Bytes, queue: Ints, near: Ints, far: Ints, trim: bool, cut: Ints) -> int:
    """Fill in the `cut` that is closest to `near`. Returns its size, or -1 if there is none."""
    _toggle(marks, far, TARGET)
    count = _given_nodes_met(csr, marks, queue, near, USABLE, cut, 0)
    _toggle(marks, far, TARGET)
    if count <= 0 or not trim:
        return count
    candidates = queue[:count]
    for place in range(count):
        candidates[place] = cut[place]
    _toggle(marks, candidates, GIVEN)
    count = _given_nodes_met(csr, marks, queue[count:], far, GIVEN, cut, count)
    _toggle(marks, candidates, GIVEN)
    return count


@Kernel
def closest_cut(
    csr: Ints, marks: Bytes, space: Ints, ids: Ints, far_start: int, far_end: int, trim: bool
) -> int:
    """Cut `ids[:far_start]` from `ids[far_start:far_end]`, among the ancestors of all `ids`.

    The cut goes to the start of `space`. Returns its size, or -1 if there is none. Without `trim`,
    it is all the usable neighbours of the near side, needed or not. `marks` is left changed.
    """
    count = len(marks)
    _add_ancestors(csr, marks, space, 0, ids)
    near, far = ids[:far_start], ids[far_start:far_end]
    return _cut(csr, marks, space[count:], near, far, trim, space[:count])


@Kernel
def pair_cuts(
    csr: Ints, marks: Bytes, space: Ints, nodes: Ints, next_pair: Ints, found: Ints, members: Ints
) -> int:
    """For the pairs of `nodes` from `next_pair` on, the smaller of their two closest cuts.

    A pair is two places in `nodes`. This tries as many pairs as `found` has rows, while `members`
    has room, and moves `next_pair` past them. Returns how many rows it filled. Each has a pair that
    can be separated, and where the pair's cut ends in `members`.
    """
    count = len(marks)
    ancestors, other_cut, queue = np.empty(count, np.int32), space[:count], space[count:]
    rows = used = of_first = 0
    marked = -1  # The first node of a pair keeps its ancestors marked for the pairs that follow.
    for _ in range(len(found)):
        if next_pair[1] >= len(nodes) or used + count > len(members):
            break
        i, j = next_pair[0], next_pair[1]
        next_pair[0], next_pair[1] = (i, j + 1) if j + 1 < len(nodes) else (i + 1, i + 2)
        first, second = nodes[i : i + 1], nodes[j : j + 1]
        if i != marked:
            _toggle(marks, ancestors[:of_first], ANCESTOR)
            marked, of_first = i, _add_ancestors(csr, marks, ancestors, 0, first)
        of_both = _add_ancestors(csr, marks, ancestors, of_first, second)
        size = _cut(csr, marks, queue, second, first, True, members[used:])
        if size > 1:
            other_size = _cut(csr, marks, queue, first, second, True, other_cut)
            if other_size < size:
                size = other_size
                for place in range(size):
                    members[used + place] = other_cut[place]
        _toggle(marks, ancestors[of_first:of_both], ANCESTOR)
        if size >= 0:
            used += size
            found[rows, 0], found[rows, 1], found[rows, 2] = i, j, used
            rows += 1
    _toggle(marks, ancestors[:of_first], ANCESTOR)
    return rows
