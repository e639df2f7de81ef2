"""Where the skeletons or the unshielded colliders of two graphs differ (Verma and Pearl 1990)."""

from typing import NamedTuple

import numpy as np

from perpend._support.arrays import ints
from perpend.graphs import Core
from perpend.graphs.arrays import ARROW, PARENTS, Edges, adjacent, neighbours, row_sizes
from perpend.reasoning.equivalence._classes import class_edges


class Difference(NamedTuple):
    side: str
    """The graph that has it: "first" or "second"."""
    nodes: tuple[str, ...]
    """The ends of an edge, or a collider between its two parents."""


def difference(first: Core, second: Core) -> Difference | None:
    """For plain graphs over the same nodes; None if they are equivalent."""
    number = ints([first.index[name] for name in second.names])
    theirs = class_edges(second)
    patterns = class_edges(first), Edges(number[theirs.first], theirs.mark, number[theirs.second])
    sides = ("first", first, *patterns), ("second", second, *patterns[::-1])
    for side, core, own, other in sides:
        alone = ~np.isin(own.pair_codes(), other.pair_codes(), assume_unique=True)
        if alone.any():
            edge = core.edges.take(alone)
            return Difference(side, core.named([edge.first[0], edge.second[0]]))
    for side, core, own, other in sides:
        alone = (own.mark == ARROW) & ~np.isin(own.codes(), other.codes(), assume_unique=True)
        alone &= row_sizes(core.csr)[core.edges.second, PARENTS] > 1
        arrows = core.edges.take(alone)
        for a, child in zip(arrows.first.data, arrows.second.data, strict=True):
            rivals = np.setdiff1d(neighbours(core.csr, child, PARENTS), adjacent(core.csr, a))
            if len(rivals) > 1:
                b = rivals[rivals != a][0]
                return Difference(side, core.named([min(a, b), child, max(a, b)]))
    return None
