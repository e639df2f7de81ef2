"""Sets of observed nodes that separate X from Y."""

from collections.abc import Iterator

from perpend._support.arguments import Nodes
from perpend._support.lazy import LazyList
from perpend._support.names import in_braces
from perpend.graphs import GraphLike, graph_notes, queryable_core
from perpend.messages import Text
from perpend.separation.separators._cuts import Costs, Cuts, costs_of
from perpend.separation.separators._obstacle import Obstacle, obstacle_to


def minimal_separators(
    g: GraphLike, x: Nodes, y: Nodes, *, must: Nodes = (), may: Nodes | None = None
) -> Iterator[frozenset[str]]:
    """List the minimal separators of `x` and `y`: those from which no node can be dropped.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x, y : node or iterable of nodes
        The two sides to separate. Neither may be empty.
    must : node or iterable of nodes, optional
        Nodes that a separator holds, whether it needs them or not.
    may : node or iterable of nodes, optional
        The nodes that it may hold besides. By default, all. Latent nodes are never proposed.

    Returns
    -------
    iterator of frozenset of str
        Each separator is found only when it is asked for. The iterator is empty if there is none.

    Raises
    ------
    PerpendError
        If a node is unknown, a side is empty or holds a selected node, `x`, `y` and `must` overlap,
        or no separation criterion covers the graph.

    See Also
    --------
    smallest_separator : One of fewest nodes, or of least cost.
    separator_obstacle : Why there is none.

    Notes
    -----
    The first takes time linear in the graph [1]_. There can be exponentially many, but the memory
    and the time from one to the next are polynomial [2]_.

    References
    ----------
    .. [1] B. van der Zander and M. Liśkiewicz, "Finding Minimal d-separators in Linear Time and
       Applications", Proceedings of UAI, 2019.
    .. [2] K. Takata, "Space-optimal, backtracking algorithms to list the minimal vertex separators
       of a graph", Discrete Applied Mathematics 158(15), 2010.

    Examples
    --------
    >>> import perpend as pp
    >>> g = pp.graph("h -> {a b} -> s; h -> t")
    >>> pp.minimal_separators(g, "s", "t")
    <iterator of minimal separators: {a, b}; {h}>
    >>> [sorted(nodes) for nodes in pp.minimal_separators(g, "s", "t", may=["a", "b"])]
    [['a', 'b']]
    """
    cuts = Cuts.asked(queryable_core(g), x, y, must, may)
    found = map(cuts.named, cuts.minimal())
    return LazyList(found, "minimal separators", lambda names: in_braces(sorted(names)))


def smallest_separator(
    g: GraphLike,
    x: Nodes,
    y: Nodes,
    *,
    must: Nodes = (),
    may: Nodes | None = None,
    cost: Costs | None = None,
) -> frozenset[str] | None:
    """Find a separator of `x` and `y` that has the fewest nodes, or the least cost.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x, y : node or iterable of nodes
        The two sides to separate. Neither may be empty.
    must : node or iterable of nodes, optional
        Nodes that a separator holds, whether it needs them or not.
    may : node or iterable of nodes, optional
        The nodes that it may hold besides. By default, all. Latent nodes are never proposed.
    cost : mapping of node to float, optional
        The cost of each node, from 0 up. A node that is left out costs 1.

    Returns
    -------
    frozenset of str or None
        The separator, which is empty if nothing need be given. None if there is no separator.

    Raises
    ------
    PerpendError
        If a node is unknown, a side is empty or holds a selected node, `x`, `y` and `must` overlap,
        or no separation criterion covers the graph.
        Also if a cost is negative or is no finite number.

    Notes
    -----
    It is a minimum cut in the moral graph of the ancestors of the question. That takes one maximum
    flow, by Dinic's algorithm, in a network whose size is linear in the graph.

    Examples
    --------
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
    """Explain why no set separates `x` from `y`.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x, y : node or iterable of nodes
        The two sides to separate. Neither may be empty.
    must : node or iterable of nodes, optional
        Nodes that a separator holds, whether it needs them or not.
    may : node or iterable of nodes, optional
        The nodes that it may hold besides. By default, all. Latent nodes are never proposed.

    Returns
    -------
    Obstacle or None
        A path that cannot be blocked, its causes and what would help. None if there is a separator.

    Raises
    ------
    PerpendError
        If a node is unknown, a side is empty or holds a selected node, `x`, `y` and `must` overlap,
        or no separation criterion covers the graph.

    Notes
    -----
    It takes a few searches in linear time, and up to three maximum flows to find the latent nodes
    that would be worth measuring.

    Examples
    --------
    >>> import perpend as pp
    >>> pp.separator_obstacle(pp.graph("a <- h -> b; h [latent]"), "a", "b").path
    ('a', 'h', 'b')
    """
    cuts = Cuts.asked(queryable_core(g), x, y, must, may)
    if cuts.closest() is not None:
        return None
    blanks = cuts.question.message_fields()
    title = Text("separators.none", x=blanks["x"], y=blanks["y"])
    return obstacle_to(cuts, title, graph_notes(cuts.question.core))
