"""Chordal graphs, in which every cycle of four or more nodes has a chord, and triangulation.

A chordal graph has an order in which each node's earlier neighbours form a clique, so that arrows
along the order make no v-structure. Maximum cardinality search finds such an order if there is one
(Tarjan and Yannakakis 1984).
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from heapq import heapify, heappop, heappush

from perpend.errors import PerpendError
from perpend.graphs.arrays import MAX_EDGES, UNDIRECTED, Edges
from perpend.messages import Text

Adjacency = dict[int, set[int]]
"""The neighbours of each node that has any."""

Earlier = dict[int, list[int]]
"""Nodes in some order, each with its earlier neighbours in that order."""


def undirected_adjacency(edges: Edges) -> Adjacency:
    """The neighbours of each node along the undirected ones of `edges`."""
    adjacency: Adjacency = {}
    first, _, second = edges.take(edges.mark == UNDIRECTED)
    for a, b in zip(first.tolist(), second.tolist(), strict=True):
        adjacency.setdefault(a, set()).add(b)
        adjacency.setdefault(b, set()).add(a)
    return adjacency


def max_cardinality_search(adjacency: Adjacency, nodes: Collection[int]) -> Earlier:
    """Visit `nodes`, each time one that has the most visited neighbours."""
    waiting: Earlier = {node: [] for node in nodes}
    by_count, visited = [sorted(nodes, reverse=True)], {}
    while by_count:
        if not by_count[-1]:
            by_count.pop()
        elif (node := by_count[-1].pop()) in waiting:
            visited[node] = waiting.pop(node)
            for other in sorted(waiting.keys() & adjacency[node], reverse=True):
                waiting[other].append(node)
                if len(waiting[other]) == len(by_count):
                    by_count.append([])
                by_count[len(waiting[other])].append(other)
    return visited


def as_arrows(earlier: Earlier) -> list[tuple[int, int]]:
    return [(parent, node) for node, parents in earlier.items() for parent in parents]


def chordless_cycle(adjacency: Adjacency, earlier: Earlier) -> list[int] | None:
    """A cycle of four or more nodes with no chord, given a search of the whole graph."""
    before: dict[int, int] = {}
    for node, parents in earlier.items():
        if parents and not adjacency[parents[-1]].issuperset(parents[:-1]):
            return [node, *_rest_of_cycle(adjacency, before, set(parents))]
        before[node] = len(before)
    return None


def _rest_of_cycle(adjacency: Adjacency, place: dict[int, int], ends: set[int]) -> list[int]:
    """Find a shortest path between two non-adjacent `ends`, through the other nodes in `place`.

    The nodes in `place` form a chordal graph, which a new node joined to the `ends` makes
    non-chordal. So such a path exists, and with the new node it closes a chordless cycle.
    """
    rest = place.keys() - ends
    for part in _components(adjacency, rest):
        touched = {end for node in part for end in adjacency[node] & ends}
        last = max(touched, key=place.__getitem__, default=-1)
        if touched and (apart := touched - adjacency[last] - {last}):
            goal = min(apart)
            came_from = _breadth_first(adjacency, last, part | {goal})
            path = [goal]
            while path[-1] != last:
                path.append(came_from[path[-1]])
            return path
    raise AssertionError("the search met a fault in a chordal graph")


def _components(adjacency: Adjacency, nodes: Iterable[int]) -> Iterator[set[int]]:
    left = set(nodes)
    for node in sorted(left):
        if node in left:
            part = set(_breadth_first(adjacency, node, left))
            left -= part
            yield part


def _breadth_first(adjacency: Adjacency, start: int, within: set[int]) -> dict[int, int]:
    """For each node that `start` reaches inside `within`, the node from which it was reached."""
    came_from, queue = {start: start}, deque([start])
    while queue:
        node = queue.popleft()
        for other in sorted(adjacency[node] & within):
            if other not in came_from:
                came_from[other] = node
                queue.append(other)
    return came_from


def min_degree_elimination(adjacency: Adjacency) -> Earlier:
    """Triangulate: remove a node of least degree, join its neighbours, and repeat.

    Those neighbours become its parents. No parent can be spared, so the DAG is a minimal I-map. It
    need not have the fewest edges.
    """
    left = {node: set(others) for node, others in adjacency.items()}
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
