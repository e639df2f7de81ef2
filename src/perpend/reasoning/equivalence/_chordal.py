"""Undirected graphs in which every long cycle has a chord, and how to make one so.

Such a graph has an order in which each node's earlier neighbours are all joined, so that arrows
along the order make no collider. Maximum cardinality search finds one if there is one (Tarjan and
Yannakakis 1984).
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from heapq import heapify, heappop, heappush

from perpend.errors import PerpendError
from perpend.graphs.arrays import MAX_EDGES, UNDIRECTED, Edges
from perpend.messages import Text

Around = dict[int, set[int]]
"""The neighbours of each node that has any."""

Earlier = dict[int, list[int]]
"""Nodes in some order, each with its earlier neighbours in that order."""


def lines_of(edges: Edges) -> Around:
    around: Around = {}
    first, _, second = edges.take(edges.mark == UNDIRECTED)
    for a, b in zip(first.tolist(), second.tolist(), strict=True):
        around.setdefault(a, set()).add(b)
        around.setdefault(b, set()).add(a)
    return around


def search(around: Around, nodes: Collection[int]) -> Earlier:
    """Visit `nodes`, each time one that has the most visited neighbours."""
    waiting: Earlier = {node: [] for node in nodes}
    by_count, visited = [sorted(nodes, reverse=True)], {}
    while by_count:
        if not by_count[-1]:
            by_count.pop()
        elif (node := by_count[-1].pop()) in waiting:
            visited[node] = waiting.pop(node)
            for other in sorted(waiting.keys() & around[node], reverse=True):
                waiting[other].append(node)
                if len(waiting[other]) == len(by_count):
                    by_count.append([])
                by_count[len(waiting[other])].append(other)
    return visited


def as_arrows(earlier: Earlier) -> list[tuple[int, int]]:
    return [(parent, node) for node, parents in earlier.items() for parent in parents]


def chordless_cycle(around: Around, earlier: Earlier) -> list[int] | None:
    """A cycle of four or more nodes with no chord, given a `search` of the whole graph."""
    before: dict[int, int] = {}
    for node, parents in earlier.items():
        if parents and not around[parents[-1]].issuperset(parents[:-1]):
            return [node, *_detour(around, before, set(parents))]
        before[node] = len(before)
    return None


def _detour(around: Around, place: dict[int, int], ends: set[int]) -> list[int]:
    """A shortest way between two `ends` with no edge, through the other nodes that have a place.

    Those nodes form a chordal graph, which ceases to be one with a node joined to the `ends`.
    """
    rest = place.keys() - ends
    for part in _parts(around, rest):
        touched = {end for node in part for end in around[node] & ends}
        last = max(touched, key=place.__getitem__, default=-1)
        if touched and (apart := touched - around[last] - {last}):
            goal = min(apart)
            came_from = _spread(around, last, part | {goal})
            way = [goal]
            while way[-1] != last:
                way.append(came_from[way[-1]])
            return way
    raise AssertionError("the search met a fault in a chordal graph")


def _parts(around: Around, nodes: Iterable[int]) -> Iterator[set[int]]:
    left = set(nodes)
    for node in sorted(left):
        if node in left:
            part = set(_spread(around, node, left))
            left -= part
            yield part


def _spread(around: Around, start: int, within: set[int]) -> dict[int, int]:
    came_from, queue = {start: start}, deque([start])
    while queue:
        node = queue.popleft()
        for other in sorted(around[node] & within):
            if other not in came_from:
                came_from[other] = node
                queue.append(other)
    return came_from


def eliminated(around: Around) -> Earlier:
    """Remove the node of fewest neighbours, join those, and repeat. They are its parents.

    No parent can be spared, so the DAG is a minimal I-map. It need not have the fewest edges.
    """
    left = {node: set(others) for node, others in around.items()}
    heap = [(len(others), -node) for node, others in left.items()]
    heapify(heap)
    parents: Earlier = {}
    edges = 0
    while heap:
        degree, node = heappop(heap)
        node = -node
        if node not in left or len(left[node]) != degree:
            continue
        family = left.pop(node)
        parents[node] = sorted(family)
        edges += degree
        if edges + degree * (degree - 1) // 2 > MAX_EDGES:
            raise PerpendError(Text("twin.too_large", limit=MAX_EDGES))
        for other in family:
            left[other] |= family
            left[other] -= {node, other}
            heappush(heap, (len(left[other]), -other))
    return dict(sorted(parents.items()))
