"""Sets of observed nodes that separate X from Y."""

from collections.abc import Iterator

from perpend._support.arguments import Nodes
from perpend.graphs import GraphLike, graph_notes, queryable_core
from perpend.messages import Text
from perpend.separation.separators._cuts import Costs, Cuts, costs_of
from perpend.separation.separators._obstacle import Obstacle, obstacle_to


def minimal_separators(
    g: GraphLike, x: Nodes, y: Nodes, *, must: Nodes = (), may: Nodes | None = None
) -> Iterator[frozenset[str]]:
    """Every separator from which no node can be dropped; lazily, and the first in linear time.

    Each holds the nodes of `must`, needed or not. Its other nodes are observed, and among `may`
    if that is given.

    >>> import perpend as pp
    >>> g = pp.graph("h -> {a b} -> s; h -> t")
    >>> [sorted(nodes) for nodes in pp.minimal_separators(g, "s", "t")]
    [['a', 'b'], ['h']]
    """
    cuts = Cuts.asked(queryable_core(g), x, y, must, may)
    return map(cuts.named, cuts.minimal())


def smallest_separator(
    g: GraphLike,
    x: Nodes,
    y: Nodes,
    *,
    must: Nodes = (),
    may: Nodes | None = None,
    cost: Costs | None = None,
) -> frozenset[str] | None:
    """A separator of fewest nodes, or of least `cost`; None if there is no separator.

    `cost` maps names to numbers from 0 up, and a node that it leaves out costs 1. `must` and
    `may` are as in `minimal_separators`.

    >>> import perpend as pp
    >>> g = pp.graph("h -> {a b} -> s; h -> t")
    >>> pp.smallest_separator(g, "s", "t")
    frozenset({'h'})
    >>> sorted(pp.smallest_separator(g, "s", "t", cost={"h": 5}))
    ['a', 'b']
    """
    core = queryable_core(g)
    cuts = Cuts.asked(core, x, y, must, may)
    cut = cuts.cheapest(costs_of(core, cost))
    return None if cut is None else cuts.named(cut)


def separator_obstacle(
    g: GraphLike, x: Nodes, y: Nodes, *, must: Nodes = (), may: Nodes | None = None
) -> Obstacle | None:
    """Why no set separates `x` from `y`; None if one does.

    >>> import perpend as pp
    >>> pp.separator_obstacle(pp.graph("a <- h -> b; h [latent]"), "a", "b").path
    ('a', 'h', 'b')
    """
    cuts = Cuts.asked(queryable_core(g), x, y, must, may)
    if cuts.closest() is not None:
        return None
    blanks = cuts.question.blanks()
    title = Text("separators.none", x=blanks["x"], y=blanks["y"])
    return obstacle_to(cuts, title, graph_notes(cuts.question.core))
