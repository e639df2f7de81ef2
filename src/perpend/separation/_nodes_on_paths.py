"""The nodes that lie on some path from X to Y. All others are dead ends.

Merge X into one node and Y into another, and join the two by an edge. A node is on a path between
them exactly when it shares a biconnected component with that edge, which one depth-first search
finds (Hopcroft and Tarjan 1973).
"""

import numpy as np

from perpend._jit import Kernel
from perpend._support.arrays import Flags, Ints, ints
from perpend.graphs import Question
from perpend.graphs.arrays import work_of

_X, _Y = 1, 2


def nodes_on_paths(question: Question) -> Flags:
    """Which nodes are on a path, X and Y included."""
    csr = question.core.csr
    found = np.zeros(len(question.core.names), np.int32)
    found[question.x], found[question.y] = _X, _Y
    inside = found > 0
    _block.for_work(2 * work_of(csr))(csr, ints(question.y), found, inside)
    return inside


@Kernel
def _block(csr: Ints, roots: Ints, found: Ints, inside: Flags) -> None:
    count = len(found)
    low = np.empty(count, np.int32)  # The earliest node that a node's subtree has an edge to.
    above = np.empty(count, np.int32)
    next_slot = np.empty(count, np.int32)
    visited = np.empty(count, np.int32)
    size = 0
    for root in roots:
        node = root
        low[node], above[node], next_slot[node] = _Y, -1, csr[4 * node]
        while node >= 0:
            if next_slot[node] == csr[4 * node + 4]:
                child, node = node, above[node]
                if node >= 0:
                    low[node] = min(low[node], low[child])
                continue
            other = csr[next_slot[node]] >> 1
            next_slot[node] += 1
            if found[other]:
                low[node] = min(low[node], found[other])
            else:
                visited[size] = other
                size += 1
                found[other] = low[other] = _Y + size
                above[other], next_slot[other] = node, csr[4 * other]
                node = other
    for node in visited[:size]:
        inside[node] = inside[above[node]] and low[node] < found[above[node]]
