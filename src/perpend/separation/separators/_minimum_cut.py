"""The cheapest separator, as a minimum cut, by Dinic's maximum flow.

Each node is split into an entry and an exit, joined by an arc whose capacity is the node's cost.
All other arcs are unbounded. Instead of marrying the parents of a node, the network gives the node
a hub that it and they can enter and leave, so it stays linear in the graph. `<->` joins two hubs.
"""

import numpy as np

from perpend._jit import Kernel, helper
from perpend._support.arrays import Flags, Floats, Ints, ints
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
    following, head, room = np.empty(arcs, np.int32), np.empty(arcs, np.int32), np.empty(arcs)
    _lay.for_loops(arcs // 8)(csr, nodes, number, costs, first, following, head, room)

    sources, level = ints(3 * number[x] + _EXIT), np.empty_like(first)
    is_sink = np.zeros(len(first), np.bool_)
    is_sink[3 * number[y] + _ENTRY] = True
    while _phase.for_loops(arcs // 2)(first, following, head, room, sources, is_sink, level):
        pass
    cut: list[int] = nodes[(level[_ENTRY::3] >= 0) & (level[_EXIT::3] < 0)].tolist()
    return cut


@helper
def _link(first: Ints, following: Ints, head: Ints, room: Floats, arc: int, a: int, b: int) -> int:
    """Add an unbounded arc from `a` to `b`, then its reverse, and give the next free arc."""
    following[arc], head[arc], room[arc] = first[a], b, np.inf
    following[arc + 1], head[arc + 1], room[arc + 1] = first[b], a, 0.0
    first[a], first[b] = arc, arc + 1
    return arc + 2


@Kernel
def _lay(
    csr: Ints,
    nodes: Ints,
    number: Ints,
    costs: Floats,
    first: Ints,
    following: Ints,
    head: Ints,
    room: Floats,
) -> None:
    arc = 0
    for place in range(len(nodes)):
        here, row = 3 * place, 4 * nodes[place]
        arc = _link(first, following, head, room, arc, here + _ENTRY, here + _EXIT)
        room[arc - 2] = costs[place]
        arc = _link(first, following, head, room, arc, here + _EXIT, here + _HUB)
        arc = _link(first, following, head, room, arc, here + _HUB, here + _ENTRY)
        for slot in range(csr[row], csr[row + CHILDREN]):
            there = 3 * number[csr[slot] >> 1]
            if there < 0:
                continue
            if slot < csr[row + CONFOUNDED]:
                arc = _link(first, following, head, room, arc, there + _EXIT, here + _HUB)
                arc = _link(first, following, head, room, arc, here + _HUB, there + _ENTRY)
            elif slot < csr[row + NEIGHBOURS]:
                arc = _link(first, following, head, room, arc, here + _HUB, there + _HUB)
            else:
                arc = _link(first, following, head, room, arc, here + _EXIT, there + _ENTRY)


@Kernel
def _phase(
    first: Ints,
    following: Ints,
    head: Ints,
    room: Floats,
    sources: Ints,
    is_sink: Flags,
    level: Ints,
) -> bool:
    """Fill the shortest ways that have room. If there is none, `level` marks the sources' side."""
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
            if room[arc] > 0 and level[head[arc]] < 0:
                level[head[arc]], queue[size] = level[vertex] + 1, head[arc]
                size += 1
            arc = following[arc]
    if not found:
        return False

    untried, way = first.copy(), queue
    for source in sources:
        vertex, depth = source, 0
        while True:
            arc = untried[vertex]
            if is_sink[vertex]:
                narrowest = 0
                for step in range(depth):
                    if room[way[step]] < room[way[narrowest]]:
                        narrowest = step
                flow = room[way[narrowest]]
                for step in range(depth):
                    room[way[step]] -= flow
                    room[way[step] ^ 1] += flow
                depth = narrowest
                vertex = head[way[depth] ^ 1]
            elif arc < 0:
                if depth == 0:
                    break
                depth -= 1
                vertex = head[way[depth] ^ 1]
                untried[vertex] = following[untried[vertex]]
            elif room[arc] > 0 and level[head[arc]] == level[vertex] + 1:
                way[depth], vertex = arc, head[arc]
                depth += 1
            else:
                untried[vertex] = following[arc]
    return True
