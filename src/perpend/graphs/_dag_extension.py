"""Extend a partially directed graph to a DAG, with no cycle and no new v-structure.

Dor and Tarsi's method (1992): a node can come last if no directed edge leaves it, and each node
that an undirected edge joins it to is adjacent to all its other neighbours. Its undirected edges
are then pointed at it, and it is removed. All the DAGs that can result have the same skeleton and
v-structures. So they are Markov equivalent, and any one of them answers for the rest.
"""

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Ints
from perpend.graphs.arrays import (
    ARROW,
    CHILDREN,
    CONFOUNDED,
    NEIGHBOURS,
    PARENTS,
    UNDIRECTED,
    Edges,
    node_count,
    row_sizes,
    work_of,
)

_HUB = 16
"""A node with more edges is costly to examine, so it goes to the back of the queue."""


def removal_times(csr: Ints) -> Ints:
    """When each node was removed, from 1; 0 for those that remain when none can come last."""
    removed = np.zeros(node_count(csr), np.int32)
    children = row_sizes(csr)[:, CHILDREN].copy()
    _remove_sinks.for_work(4 * work_of(csr))(csr, children, removed)
    return removed


def oriented(edges: Edges, removed: Ints) -> Edges:
    """The edges with each undirected one pointed at the end that was removed first."""
    first, mark, second = edges
    turn = (mark == UNDIRECTED) & (removed[first] < removed[second])
    return Edges(
        np.where(turn, second, first),
        np.where(mark == UNDIRECTED, np.uint8(ARROW), mark),
        np.where(turn, first, second),
    )


@helper
def _adjacent(csr: Ints, a: int, b: int) -> bool:
    for row in range(4 * a, 4 * a + 4):
        low, high = csr[row], csr[row + 1]
        while low < high:
            middle = (low + high) >> 1
            if csr[middle] >> 1 == b:
                return True
            if csr[middle] >> 1 < b:
                low = middle + 1
            else:
                high = middle
    return False


@helper
def _can_come_last(csr: Ints, removed: Ints, node: int) -> bool:
    for undirected_slot in range(csr[4 * node + NEIGHBOURS], csr[4 * node + CHILDREN]):
        neighbour = csr[undirected_slot] >> 1
        if not removed[neighbour]:
            for slot in range(csr[4 * node + PARENTS], undirected_slot):
                other = csr[slot] >> 1
                if not removed[other] and not _adjacent(csr, neighbour, other):
                    return False
    return True


@Kernel
def _remove_sinks(csr: Ints, children: Ints, removed: Ints) -> None:
    count = len(removed)
    # A circular queue of the nodes to examine. The last node is first in it, so that undirected
    # edges tend to point the way they are written.
    queue = np.empty(count, np.int32)
    queued = np.ones(count, np.bool_)
    for place in range(count):
        queue[place] = count - 1 - place
    done, end, clock = 0, count, 0
    while done < end:
        node = queue[done % count]
        done += 1
        queued[node] = False
        if children[node] or not _can_come_last(csr, removed, node):
            continue
        clock += 1
        removed[node] = clock
        for slot in range(csr[4 * node + PARENTS], csr[4 * node + CHILDREN]):
            other = csr[slot] >> 1
            if slot < csr[4 * node + CONFOUNDED]:
                children[other] -= 1
            if not (removed[other] or queued[other]):
                queued[other] = True
                if csr[4 * other + 4] - csr[4 * other] > _HUB:
                    queue[end % count] = other
                    end += 1
                else:
                    done -= 1
                    queue[done % count] = other
