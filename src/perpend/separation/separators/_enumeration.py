"""Every set of some kind, given a way to find one (Lawler's partition)."""

from collections.abc import Callable, Iterator

import numpy as np

from perpend._support.arrays import Mask

Solver = Callable[[list[int], list[int]], list[int] | None]
"""Finds a set that holds the first nodes and lacks the second."""


def every_solution(among: Mask, solve: Solver, first: list[int] | None) -> Iterator[list[int]]:
    """`first`, then every other subset of `among` that `solve` could give.

    The others are split by the first node on which they differ from a known one. Each part either
    is empty, which one call of `solve` tells, or gives a set that splits it in turn.
    """
    if first is None:
        return
    yield first
    nodes = np.flatnonzero(among).tolist()[::-1]
    stack = [(frozenset(first), iter(range(len(nodes) - 1, -1, -1)))]
    while stack:
        known, places = stack[-1]
        place = next(places, None)
        if place is None:
            stack.pop()
            continue
        flipped, decided = known ^ {nodes[place]}, nodes[: place + 1]
        taken = [node for node in decided if node in flipped]
        found = solve(taken, [node for node in decided if node not in flipped])
        if found is not None:
            yield found
            stack.append((frozenset(found), iter(range(len(nodes) - 1, place, -1))))
