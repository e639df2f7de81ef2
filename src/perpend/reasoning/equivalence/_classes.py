"""Markov equivalence classes: the DAGs with one skeleton and the same unshielded colliders."""

from collections.abc import Iterator

import numpy as np

from perpend._jit import Kernel
from perpend._support.arrays import Flags, Ints
from perpend.errors import PerpendError
from perpend.graphs import Core, Graph, GraphLike, chain, graph_of, queryable_core, rewired
from perpend.graphs.arrays import ARROW, CONFOUNDED, UNDIRECTED, Edges, row_sizes, work_of
from perpend.messages import Text
from perpend.reasoning._meek import Pattern
from perpend.reasoning.equivalence._chordal import chordless_cycle, lines_of, search


def cpdag(g: GraphLike) -> Graph:
    """The graph with a line for each arrow that some equivalent DAG has the other way round.

    Latent and selected nodes count as nodes, and keep their flags.

    >>> import perpend as pp
    >>> pp.cpdag(pp.example("melon")).edges
    (('i1', '--', 'i3'), ('i1', '->', 'i4'), ('i2', '->', 'i4'), ('i2', '--', 'i5'))
    """
    core = queryable_core(g)
    if cycle := cycle_in(core):
        names = core.named([*cycle, cycle[0]])
        raise PerpendError(Text("class.no_dag", cycle=chain(names, ["--"] * len(cycle))))
    return rewired(graph_of(g), class_edges(core))


def equivalent_dags(g: GraphLike) -> Iterator[Graph]:
    """Every DAG that is equivalent to `g`, lazily, with polynomial delay.

    >>> import perpend as pp
    >>> [dag.edges for dag in pp.equivalent_dags(pp.graph("a -> b"))]
    [(('a', '->', 'b'),), (('b', '->', 'a'),)]
    """
    core = queryable_core(g)
    edges = class_edges(core)
    return iter(()) if cycle_in(core) else _members(graph_of(g), edges)


def _members(g: Graph, edges: Edges) -> Iterator[Graph]:
    pattern = Pattern(edges)
    places = np.flatnonzero(edges.mark == UNDIRECTED)
    lines = list(zip(edges.first[places].tolist(), edges.second[places].tolist(), strict=True))
    unturned: list[tuple[int, int]] = []
    start = 0
    while True:
        for line in range(start, len(lines)):
            a, b = lines[line]
            if b in pattern.lines[a]:
                unturned.append((line, pattern.orient(a, b)))
        turned = np.zeros(len(edges.mark), np.bool_)
        turned[places] = [b in pattern.parents[a] for a, b in lines]
        first = np.where(turned, edges.second, edges.first)
        second = np.where(turned, edges.first, edges.second)
        yield rewired(g, Edges(first, np.full_like(edges.mark, ARROW), second))
        if not unturned:
            return
        start, moment = unturned.pop()
        pattern.undo(moment)
        pattern.orient(*reversed(lines[start]))


def cycle_in(core: Core) -> list[int] | None:
    """A chordless cycle of an undirected graph. No DAG is equivalent to a graph that has one."""
    if core.kind != "undirected":
        return None
    around = lines_of(core.edges)
    return chordless_cycle(around, search(around, around))


def class_edges(core: Core) -> Edges:
    """`core.edges`, with a line for each arrow that is not compelled."""
    if core.has_confounding:
        raise PerpendError(Text("class.confounded"))
    first, _, second = core.edges
    if core.kind == "undirected":
        return core.edges
    csr = core.csr
    compelled = np.zeros(len(csr), np.bool_)
    _label.for_work(2 * work_of(csr))(csr, core.order, compelled)
    # The rows of parents hold the arrows sorted by child, then by parent.
    in_parent_row = np.repeat(np.arange(csr[0] - 1) % 4 == 0, row_sizes(csr).ravel())
    marks = np.empty(len(first), np.uint8)
    marks[np.lexsort((first, second))] = np.where(
        compelled[csr[0] :][in_parent_row], ARROW, UNDIRECTED
    )
    return Edges(first, marks, second)


@Kernel
def _label(csr: Ints, order: Ints, compelled: Flags) -> None:
    """Chickering's labelling (1995): a node's arrows follow from those into its last parent."""
    rank = np.empty(len(order), np.int32)
    for place in range(len(order)):
        rank[order[place]] = place
    slot_of = np.zeros(len(order), np.int32)
    for node in order:
        start, stop = csr[4 * node], csr[4 * node + CONFOUNDED]
        if start == stop:
            continue
        last = csr[start] >> 1
        for slot in range(start, stop):
            slot_of[csr[slot] >> 1] = slot
            if rank[csr[slot] >> 1] > rank[last]:
                last = csr[slot] >> 1
        shared = 0
        for slot in range(csr[4 * last], csr[4 * last + CONFOUNDED]):
            own = slot_of[csr[slot] >> 1]
            if start <= own < stop:
                shared += 1
                compelled[own] = compelled[slot]
            elif compelled[slot]:
                shared = -1
                break
        if shared < stop - start - 1:
            compelled[start:stop] = True
