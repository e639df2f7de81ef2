"""Small sets of nodes, as sorted arrays and as keys."""

from functools import lru_cache

import numpy as np

from perpend._jit import small
from perpend._support.arrays import Ints, Longs


@lru_cache(256)
def tags_for(count: int) -> Longs:
    """Three random words for each node. The XOR of one word from each member is a set's key."""
    return np.random.default_rng(0).integers(1, 1 << 62, (count, 3))


@small
def holds(members: Ints, count: int, node: int) -> bool:
    for k in range(count):  # noqa: SIM110  (numba has no `any`)
        if members[k] == node:
            return True
    return False


@small
def insert(members: Longs, count: int, node: int) -> int:
    """Insert the node among the first `count` sorted members, and return the new count."""
    place = count
    while place and members[place - 1] > node:
        members[place] = members[place - 1]
        place -= 1
    members[place] = node
    return count + 1
