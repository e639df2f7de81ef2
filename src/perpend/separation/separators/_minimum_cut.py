"""The cheapest separator, as a minimum cut, by Dinic's maximum flow.

Each node is split into an entry and an exit, joined by an arc whose capacity is the node's cost.
All other arcs are unbounded. Instead of marrying the parents of a node, the network gives the node
a hub that it and they can enter and leave, so it stays linear in the graph. `<->` joins two hubs.

The arcs that leave a vertex form a linked list, through `first` and `following`. Arc `a` leads to
`head[a]` and has the capacity `residual[a]` left; its reverse is arc `a ^ 1`.
"""

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Floats, Ints, Mask, ints
from perpend.graphs.arrays import CHILDREN, CONFOUNDED, NEIGHBOURS, node_count

_ENTRY, _EXIT, _HUB = range(3)


def cheapest_cut(csr: Ints, nodes: Ints, costs: Floats, x: list[int], y: list[int]) -> list[int]:
    """The cheapest of `nodes` that cut X from Y in their moral graph. A finite cut must exist.

    `nodes` is sorted, and holds its own ancestors; `costs` has an entry for each.
    """
    number = np.full(node_count(csr), -1, np.int32)
    number[nodes] = np.arange(len(nodes))
    upward = int((csr[4 * nodes + CHILDREN] - csr[4 * nodes]).sum())
    arcs = 2 * (3 * len(nodes) + 2 * upward)
    first = np.full(3 * len(nodes), -1, np.int32)
    following, head, residual = np.empty(arcs, np.int32), np.empty(arcs, np.int32), np.empty(arcs)
    _build_network.for_loops(arcs // 8)(csr, nodes, number, costs, first, following, head, residual)

    sources, level = ints(3 * number[x] + _EXIT), np.empty_like(first)
    is_sink = np.zeros(len(first), np.bool_)
    is_sink[3 * number[y] + _ENTRY] = True
    while _blocking_flow.for_loops(arcs // 2)(
        first, following, head, residual, sources, is_sink, level
    ):
        pass
    cut: list[int] = nodes[(level[_ENTRY::3] >= 0) & (level[_EXIT::3] < 0)].tolist()
    return cut


@helper
def _add_arc(
    first: Ints, following: Ints, head: Ints, residual: Floats, arc: int, a: int, b: int
) -> int:
    """Add an unbounded arc from `a` to `b`, then its reverse, and give the next free arc."""
    following[arc], head[arc], residual[arc] = first[a], b, np.inf
    following[arc + 1], head[arc + 1], residual[arc + 1] = first[b], a, 0.0
    first[a], first[b] = arc, arc + 1
    return arc + 2


@Kernel
def _build_network(
    csr: Ints,
    nodes: Ints,
    number: Ints,
    costs: Floats,
    first: Ints,
    following: Ints,
    head: Ints,
    residual: Floats,
) -> None:
    """Add the arcs of the flow network. `number` gives the place of a node in `nodes`, or -1."""
    arc = 0
    for place in range(len(nodes)):
        here, row = 3 * place, 4 * nodes[place]
        arc = _add_arc(first, following, head, residual, arc, here + _ENTRY, here + _EXIT)
        residual[arc - 2] = costs[place]
        arc = _add_arc(first, following, head, residual, arc, here + _EXIT, here + _HUB)
        arc = _add_arc(first, following, head, residual, arc, here + _HUB, here + _ENTRY)
        for slot in range(csr[row], csr[row + CHILDREN]):
            there = 3 * number[csr[slot] >> 1]
            if there < 0:
                continue
            if slot < csr[row + CONFOUNDED]:
                arc = _add_arc(first, following, head, residual, arc, there + _EXIT, here + _HUB)
                arc = _add_arc(first, following, head, residual, arc, here + _HUB, there + _ENTRY)
            elif slot < csr[row + NEIGHBOURS]:
                arc = _add_arc(first, following, head, residual, arc, here + _HUB, there + _HUB)
            else:
                arc = _add_arc(first, following, head, residual, arc, here + _EXIT, there + _ENTRY)


@Kernel
def _blocking_flow(
    first: Ints,
    following: Ints,
    head: Ints,
    residual: Floats,
    sources: Ints,
    is_sink: Mask,
    level: Ints,
) -> bool:
    """One phase of Dinic's algorithm: saturate the shortest augmenting paths.

    Returns whether there was one. If not, `level` marks the sources' side of a minimum cut.
    """
    level[:] = -1
    queue = np.empty(len(first), np.int32)
    size, done, found = 0, 0, False
    for source in sources:
        level[source], queue[size] = 0, source
        size += 1
    while done < size:
        vertex = queue[done]
        done += 1
        found = found or bool(is_sink[vertex])
        arc = -1 if is_sink[vertex] else first[vertex]
        while arc >= 0:
            if residual[arc] > 0 and level[head[arc]] < 0:
                level[head[arc]], queue[size] = level[vertex] + 1, head[arc]
                size += 1
            arc = following[arc]
    if not found:
        return False

    untried, path = first.copy(), queue
    for source in sources:
        vertex, depth = source, 0
        while True:
            arc = untried[vertex]
            if is_sink[vertex]:
                narrowest = 0
                for step in range(depth):
                    if residual[path[step]] < residual[path[narrowest]]:
                        narrowest = step
                flow = residual[path[narrowest]]
                for step in range(depth):
                    residual[path[step]] -= flow
                    residual[path[step] ^ 1] += flow
                depth = narrowest
                vertex = head[path[depth] ^ 1]
            elif arc < 0:
                if depth == 0:
                    break
                depth -= 1
                vertex = head[path[depth] ^ 1]
                untried[vertex] = following[untried[vertex]]
            elif residual[arc] > 0 and level[head[arc]] == level[vertex] + 1:
                path[depth], vertex = arc, head[arc]
                depth += 1
            else:
                untried[vertex] = following[arc]
    return True
