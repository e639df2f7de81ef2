"""Finding adjustment sets, and saying why there is none."""

from collections.abc import Iterator

from perpend._support.arguments import Nodes
from perpend.graphs import GraphLike
from perpend.reasoning.effects._effect import Effect
from perpend.separation import Costs, Obstacle


def adjustment_sets(
    g: GraphLike,
    exposure: Nodes | None = None,
    outcome: Nodes | None = None,
    *,
    must: Nodes | None = None,
    may: Nodes | None = None,
) -> Iterator[frozenset[str]]:
    """Every minimal set that gives the total effect of `exposure` on `outcome`, lazily.

    Each holds the nodes of `must`. Its other nodes are observed, and among `may` if that is given.
    `exposure`, `outcome` and `must` default to the nodes flagged exposure, outcome and adjusted.

    >>> import perpend as pp
    >>> g = pp.graph("h [latent]; h -> t -> o; h -> w -> o")
    >>> list(pp.adjustment_sets(g, "t", "o"))
    [frozenset({'w'})]
    """
    return Effect(g, exposure, outcome, must, may).minimal()


def smallest_adjustment_set(
    g: GraphLike,
    exposure: Nodes | None = None,
    outcome: Nodes | None = None,
    *,
    must: Nodes | None = None,
    may: Nodes | None = None,
    cost: Costs | None = None,
) -> frozenset[str] | None:
    """An adjustment set of fewest nodes, or of least `cost`; None if there is no such set.

    `cost` is as in `smallest_separator`, and the other arguments as in `adjustment_sets`.
    """
    return Effect(g, exposure, outcome, must, may).smallest(cost)


def adjustment_obstacle(
    g: GraphLike,
    exposure: Nodes | None = None,
    outcome: Nodes | None = None,
    *,
    must: Nodes | None = None,
    may: Nodes | None = None,
) -> Obstacle | None:
    """Why `adjustment_sets` gives no set; None if it gives one.

    >>> import perpend as pp
    >>> obstacle = pp.adjustment_obstacle(pp.graph("h [latent]; h -> t -> o <- h"), "t", "o")
    >>> obstacle.causes, obstacle.path, obstacle.measure
    (('hidden',), ('t', 'h', 'o'), frozenset({'h'}))
    """
    return Effect(g, exposure, outcome, must, may).obstacle()
