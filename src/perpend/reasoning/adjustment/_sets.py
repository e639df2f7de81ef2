"""Finding adjustment sets, and saying why there is none."""

from collections.abc import Iterator

from perpend.graphs import GraphLike, Nodes
from perpend.messages import Text
from perpend.reasoning.adjustment._effect import Effect
from perpend.separation import Costs, Obstacle, costs_of, obstacle_to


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
    effect = Effect(g, exposure, outcome, must, may)
    return iter(()) if effect.undecided else map(effect.cuts.named, effect.cuts.minimal())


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
    effect = Effect(g, exposure, outcome, must, may)
    cut = effect.cuts.cheapest(costs_of(effect.core, cost))
    return None if cut is None or effect.undecided else effect.cuts.named(cut)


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
    effect = Effect(g, exposure, outcome, must, may)
    title = Text("adjust.none", **effect.blanks())
    if effect.undecided:
        return Obstacle(title, effect.undecided, ("orientation",), None, effect.notes())
    if effect.cuts.closest() is not None:
        return None
    exhibit = effect.exhibit_of(effect.intruders[0]) if effect.intruders else None
    return obstacle_to(effect.cuts, title, effect.notes(), exhibit)
