"""Basic walks over the arrays: topological order, a cycle, ancestors, components."""

import numpy as np

from perpend._jit import FAR, NEAR, Kernel
from perpend._jit.intrinsics import prefetch
from perpend._support.arrays import Ints, Longs, ints
from perpend.graphs.arrays import (
    CHILDREN,
    CONFOUNDED,
    PARENTS,
    neighbours,
    node_count,
    row_sizes,
    work_of,
)


def topological_order(csr: Ints) -> Ints:
    """The nodes, parents first. Those on or below a directed cycle are missing."""
    waiting = row_sizes(csr)[:, PARENTS].copy()
    order = np.empty(len(waiting), np.int32)
    return order[: _peel.for_work(work_of(csr))(csr, waiting, order)]


@Kernel
def _peel(csr: Ints, waiting: Ints, order: Ints) -> int:
    end = 0
    for node in range(len(waiting)):
        if waiting[node] == 0:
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
            waiting[child] -= 1
            if waiting[child] == 0:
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
    nearest = np.full(node_count(csr), -1, np.int32)
    _climb.for_work(work_of(csr))(csr, ints(among), nearest, np.empty_like(nearest))
    return nearest


@Kernel
def _climb(csr: Ints, seeds: Ints, nearest: Ints, queue: Ints) -> None:
    end = 0
    for seed in seeds:
        if nearest[seed] < 0:
            nearest[seed] = seed
            queue[end] = seed
            end += 1
    done = 0
    while done < end:
        if done + FAR < end:
            prefetch(csr, 4 * queue[done + FAR])
            prefetch(csr, csr[4 * queue[done + NEAR]])
        node = queue[done]
        done += 1
        for slot in range(csr[4 * node + PARENTS], csr[4 * node + CONFOUNDED]):
            parent = csr[slot] >> 1
            if nearest[parent] < 0:
                nearest[parent] = nearest[node]
                queue[end] = parent
                end += 1


def lineage(csr: Ints, seeds: object, row: int, avoid: object = ()) -> Ints:
    """Walk from `seeds` along the edges of one row, such as CHILDREN, never into `avoid`.

    Gives for each node the one before it on a shortest way; itself for a seed; negative if none.
    """
    before = np.empty(node_count(csr), np.int32)
    _follow.for_loops(work_of(csr))(csr, ints(seeds), row, ints(avoid), before)
    return before


def way_back(before: Ints, node: int) -> list[int]:
    """The nodes from `node` back to its seed in a `lineage`."""
    way = [node]
    while before[way[-1]] != way[-1]:
        way.append(before.item(way[-1]))
    return way


@Kernel
def _follow(csr: Ints, seeds: Ints, row: int, avoid: Ints, before: Ints) -> None:
    before[:] = -1
    for node in avoid:
        before[node] = -2
    queue = np.empty_like(before)
    end = 0
    for seed in seeds:
        if before[seed] != seed:
            before[seed] = queue[end] = seed
            end += 1
    done = 0
    while done < end:
        if done + FAR < end:
            prefetch(csr, 4 * queue[done + FAR])
            prefetch(csr, csr[4 * queue[done + NEAR]])
        node = queue[done]
        done += 1
        for slot in range(csr[4 * node + row], csr[4 * node + row + 1]):
            other = csr[slot] >> 1
            if before[other] == -1:
                before[other] = node
                queue[end] = other
                end += 1


def components(count: int, first: Ints | Longs, second: Ints | Longs) -> Ints:
    """For each of `count` nodes, the lowest node that the pairs join it to."""
    root = np.arange(count, dtype=np.int32)
    _unite.for_work(count + len(first))(root, ints(first), ints(second))
    return root


@Kernel
def _unite(root: Ints, first: Ints, second: Ints) -> None:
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
