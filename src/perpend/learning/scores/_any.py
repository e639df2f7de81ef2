"""One door to the three scores.

A kernel takes all three, two of them None. numba drops the branches of those when it compiles.
"""

from collections.abc import Iterable

import numpy as np

from perpend._jit import HOT, Kernel, lean
from perpend.graphs.arrays import Flags, Floats, Ints, ints
from perpend.learning.scores._counts import Counts, counted_gains
from perpend.learning.scores._gaussian import Gaussian, gaussian_gains
from perpend.learning.scores._mixed import Mixed, mixed_gains

Scorer = Counts | Gaussian | Mixed


def slots_of(scorer: Scorer) -> tuple[Counts | None, Gaussian | None, Mixed | None]:
    return (
        scorer if isinstance(scorer, Counts) else None,
        scorer if isinstance(scorer, Gaussian) else None,
        scorer if isinstance(scorer, Mixed) else None,
    )


@lean
def gains_of(
    a: Counts | None, b: Gaussian | None, c: Mixed | None, node: int, parents: Ints, gains: Floats
) -> float:
    score = 0.0
    if a is not None:
        score = counted_gains(a, node, parents, gains)
    if b is not None:
        score = gaussian_gains(b, node, parents, gains)
    if c is not None:
        score = mixed_gains(c, node, parents, gains)
    return score


@Kernel
def _gains(
    a: Counts | None, b: Gaussian | None, c: Mixed | None, node: int, parents: Ints, gains: Floats
) -> float:
    return gains_of(a, b, c, node, parents, gains)


def gains_given(scorer: Scorer, node: int, parents: Iterable[int], wanted: Flags) -> Floats:
    """The gain from adding each of the `wanted` nodes to the parents; -inf for the others."""
    gains, listed = np.where(wanted, 0.0, -np.inf), ints(sorted(parents))
    score = _gains.for_work(HOT)(*slots_of(scorer), node, listed, gains)
    gains[listed] = gains[node] = -np.inf
    return gains if score > -np.inf else np.full(len(gains), -np.inf)
