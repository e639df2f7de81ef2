"""Basic graph algorithms on the arrays: topological sort, cycles, reachability, components."""

import numpy as np

from perpend._jit import FAR, NEAR, Kernel
from perpend._jit.intrinsics import prefetch
from perpend._support.arrays import Ints, Longs, ints
from perpend.graphs.arrays import (
    CHILDREN,
    PARENTS,
    neighbours,
    node_count,
    row_sizes,
    work_of,
)

_NO_NODES = ints([])
_UNREACHED, _AVOIDED = -1, -2


def topological_order(csr: Ints) -> Ints:
    """The nodes, parents first. Those on or below a directed cycle are missing."""
    parents_left = row_sizes(csr)[:, PARENTS].copy()
    order = np.empty(len(parents_left), np.int32)
    return order[: _topological_sort.for_work(work_of(csr))(csr, parents_left, order)]


@Kernel
def _topological_sort(csr: Ints, parents_left: Ints, order: Ints) -> int:
    """Kahn's algorithm. Fills in `order`, and returns how many nodes it placed."""
    end = 0
    for node in range(len(parents_left)):
        if parents_left[node] == 0:
            order[end] = node
            end += 1
    done = 0
    while done < end:
        if done + FAR < end:
            prefetch(csr, 4 * order[done + FAR])
            prefetch(csr, csr[4 * order[done + NEAR]])
        row = 4 * order[done] + CHILDREN
        done += 1
        for slot in range(csr[row], csr[row + 1]):
            child = csr[slot] >> 1
            parents_left[child] -= 1
            if parents_left[child] == 0:
                order[end] = child
                end += 1
    return end


def directed_cycle(csr: Ints, order: Ints) -> list[int]:
    """A cycle, first node repeated at its end, of a graph whose topological `order` fell short."""
    stuck = np.ones(node_count(csr), np.bool_)
    stuck[order] = False
    node = int(stuck.argmax())
    visited: dict[int, int] = {}
    while node not in visited:
        visited[node] = len(visited)
        node = next(p for p in neighbours(csr, node, PARENTS).tolist() if stuck[p])
    return [node, *reversed(list(visited)[visited[node] :])]


def nearest_descendants(csr: Ints, among: object) -> Ints:
    """For each node, its nearest descendant `among` the given ones (itself included), or -1."""
    nearest = np.empty(node_count(csr), np.int32)
    _breadth_first.for_work(work_of(csr))(csr, ints(among), PARENTS, _NO_NODES, True, nearest)
    return nearest


def shortest_path_tree(csr: Ints, seeds: object, row: int, avoid: object = ()) -> Ints:
    """Search from `seeds` along the edges of one row, never into `avoid`.

    With PARENTS this finds the ancestors, and with CHILDREN the descendants. Returns for each node
    its predecessor on a shortest path from a seed: itself for a seed, and a negative number for a
    node that is not reached.
    """
    before = np.empty(node_count(csr), np.int32)
    _breadth_first.for_loops(work_of(csr))(csr, ints(seeds), row, ints(avoid), False, before)
    return before


def path_to_seed(before: Ints, node: int) -> list[int]:
    """The nodes from `node` back to its seed in a `shortest_path_tree`."""
    way = [node]
    while before[way[-1]] != way[-1]:
        way.append(before.item(way[-1]))
    return way


@Kernel
def _breadth_first(
    csr: Ints, seeds: Ints, row: int, avoid: Ints, record_seeds: bool, origin: Ints
) -> None:
    """Record in `origin` each node's predecessor, or with `record_seeds` its nearest seed."""
    origin[:] = _UNREACHED
    for node in avoid:
        origin[node] = _AVOIDED
    queue = np.empty_like(origin)
    end = 0
    for seed in seeds:
        if origin[seed] != seed:
            origin[seed] = queue[end] = seed
            end += 1
    done = 0
    while done < end:
        if done + FAR < end:
            prefetch(csr, 4 * queue[done + FAR])
            prefetch(csr, csr[4 * queue[done + NEAR]])
        node = queue[done]
        done += 1
        recorded = origin[node] if record_seeds else node
        for slot in range(csr[4 * node + row], csr[4 * node + row + 1]):
            other = csr[slot] >> 1
            if origin[other] == _UNREACHED:
                origin[other] = recorded
                queue[end] = other
                end += 1


def components(count: int, first: Ints | Longs, second: Ints | Longs) -> Ints:
    """For each of `count` nodes, the lowest node that the pairs join it to."""
    root = np.arange(count, dtype=np.int32)
    _union_find.for_work(count + len(first))(root, ints(first), ints(second))
    return root


@Kernel
def _union_find(root: Ints, first: Ints, second: Ints) -> None:
    for pair in range(len(first)):
        a, b = first[pair], second[pair]
        while root[a] != a:
            root[a] = root[root[a]]
            a = root[a]
        while root[b] != b:
            root[b] = root[root[b]]
            b = root[b]
        root[max(a, b)] = min(a, b)
    for node in range(len(root)):
        root[node] = root[root[node]]
