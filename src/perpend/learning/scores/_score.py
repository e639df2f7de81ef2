"""What the search asks of a score, which is a named tuple of arrays in a module of its own."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from perpend._jit import HOT, Kernel, small
from perpend._jit.callbacks import Bound, Callback
from perpend._jit.intrinsics import call, wide
from perpend._support.arrays import Floats, Ints, Mask, ints

MOST_PARENTS = 64


class Score(Protocol):
    def gains(self) -> Callback:
        """The function of a pointer to this score, and of the other arguments of `gains_of`."""

    def initial_order(self) -> list[int]:
        """A good order of the nodes to start the search from, or an empty list."""

    def work(self) -> int:
        """About how many operations one call of `gains_of` takes."""


@small
def gains_of(score: Bound, node: int, parents: Ints, gains: Floats) -> float:
    """The penalised log-likelihood of the node given its sorted parents, up to a constant.

    `gains[u]` becomes the change, or an estimate of it, from adding u to the parents or removing
    it. `gains` comes filled with 0, or with -inf where no change is wanted.
    """
    return call(score, wide(node), parents, gains)


@Kernel
def _gains(function: int, data: int, node: int, parents: Ints, gains: Floats) -> float:
    return gains_of(Bound(function, data), node, parents, gains)


class Scorer:
    """A score that is ready to be asked, by Python or by a kernel. One thread may use it."""

    def __init__(self, score: Score, nodes: int) -> None:
        self.score, self.nodes = score, nodes
        self.bound, self._kept = score.gains().bound(score, (0, ints([]), np.empty(0)))
        self._gains = _gains.for_work(HOT)

    def family(self, node: int, parents: Iterable[int]) -> float:
        """The score of one family."""
        return self._gains(*self.bound, node, ints(sorted(parents)), np.full(self.nodes, -np.inf))

    def gains(self, node: int, parents: Iterable[int], wanted: Mask) -> Floats:
        """The gain from adding each of the `wanted` nodes to the parents; -inf for the others."""
        gains, listed = np.where(wanted, 0.0, -np.inf), ints(sorted(parents))
        total = self._gains(*self.bound, node, listed, gains)
        gains[listed] = gains[node] = -np.inf
        return gains if total > -np.inf else np.full(len(gains), -np.inf)
