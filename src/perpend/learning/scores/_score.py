"""What the search asks of a score.

A score is a named tuple of arrays in a module of its own, which registers a kernel with `gains_of`.
"""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from perpend._jit import HOT, Kernel, generic
from perpend.graphs.arrays import Flags, Floats, Ints, ints

MOST_PARENTS = 64


class Score(Protocol):
    def first_order(self) -> list[int]:
        """A good order of the nodes to start the search from, or an empty list."""

    def work(self) -> int:
        """About how many operations one call of `gains_of` takes."""


@generic
def gains_of(score: Score, node: int, parents: Ints, gains: Floats) -> float:
    """The penalised log-likelihood of the node given its sorted parents, up to a constant.

    `gains[u]` becomes the change, or an estimate of it, from adding u to the parents or removing
    it. `gains` comes filled with 0, or with -inf where no change is wanted.
    """
    raise NotImplementedError(type(score))


@Kernel
def _gains(score: Score, node: int, parents: Ints, gains: Floats) -> float:
    return gains_of(score, node, parents, gains)


def gains_given(score: Score, node: int, parents: Iterable[int], wanted: Flags) -> Floats:
    """The gain from adding each of the `wanted` nodes to the parents; -inf for the others."""
    gains, listed = np.where(wanted, 0.0, -np.inf), ints(sorted(parents))
    total = _gains.for_work(HOT)(score, node, listed, gains)
    gains[listed] = gains[node] = -np.inf
    return gains if total > -np.inf else np.full(len(gains), -np.inf)


def family_score(score: Score, node: int, parents: Iterable[int], nodes: int) -> float:
    """The score of one family, in a table with so many nodes."""
    return _gains.for_work(HOT)(score, node, ints(sorted(parents)), np.full(nodes, -np.inf))
