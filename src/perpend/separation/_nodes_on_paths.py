"""The nodes that lie on some path from X to Y. All others are dead ends.

Merge X into one node and Y into another, and join the two by an edge. A node is on a path between
them exactly when it shares a biconnected component with that edge, which one depth-first search
finds (Hopcroft and Tarjan 1973).
"""

import numpy as np

from perpend._jit import Kernel
from perpend._support.arrays import Ints, Mask, ints
from perpend.graphs import Question
from perpend.graphs.arrays import work_of

_X, _Y = 1, 2
"""The discovery times of the two merged nodes. 0 is that of a node not yet discovered."""


def nodes_on_paths(question: Question) -> Mask:
    """Which nodes are on a path, X and Y included."""
    csr = question.core.csr
    discovered = np.zeros(len(question.core.names), np.int32)
    discovered[question.x], discovered[question.y] = _X, _Y
    inside = discovered > 0
    _biconnected_component.for_work(2 * work_of(csr))(csr, ints(question.y), discovered, inside)
    return inside


@Kernel
def _biconnected_component(csr: Ints, roots: Ints, discovered: Ints, inside: Mask) -> None:
    """Search depth-first from the nodes of Y, and mark those `inside` the component of X and Y."""
    count = len(discovered)
    low = np.empty(count, np.int32)  # The earliest node that a node's subtree has an edge to.
    tree_parent = np.empty(count, np.int32)
    next_slot = np.empty(count, np.int32)
    visited = np.empty(count, np.int32)
    size = 0
    for root in roots:
        node = root
        low[node], tree_parent[node], next_slot[node] = _Y, -1, csr[4 * node]
        while node >= 0:
            if next_slot[node] == csr[4 * node + 4]:
                child, node = node, tree_parent[node]
                if node >= 0:
                    low[node] = min(low[node], low[child])
                continue
            other = csr[next_slot[node]] >> 1
            next_slot[node] += 1
            if discovered[other]:
                low[node] = min(low[node], discovered[other])
            else:
                visited[size] = other
                size += 1
                discovered[other] = low[other] = _Y + size
                tree_parent[other], next_slot[other] = node, csr[4 * other]
                node = other
    for node in visited[:size]:
        inside[node] = inside[tree_parent[node]] and low[node] < discovered[tree_parent[node]]
