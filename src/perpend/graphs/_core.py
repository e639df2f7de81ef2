"""A graph as the algorithms see it: checked, numbered, and with undirected edges oriented."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np

from perpend._support.arguments import has_tuple_names
from perpend._support.arrays import Ints, Mask, ints
from perpend._support.names import listing, node_name, show, suggestion
from perpend.errors import PerpendError
from perpend.graphs._chains import chain
from perpend.graphs._dag_extension import oriented, removal_times
from perpend.graphs._marks import Edge, Marks
from perpend.graphs._walks import directed_cycle, topological_order
from perpend.graphs.arrays import (
    ARROW,
    BIDIRECTED,
    CONFOUNDED,
    EDGE_MARKS,
    NEIGHBOURS,
    PARENTS,
    UNDIRECTED,
    Edges,
    adjacency,
    row_sizes,
    without_edges,
)
from perpend.messages import Text

T = TypeVar("T")


@dataclass(eq=False, slots=True)
class Core:
    """The array form of a `Graph`. A node is its position in `names`.

    In a partially directed graph, `edges`, `csr` and `order` are those of one DAG that it stands
    for, while `written` and `written_csr` keep the undirected edges.
    """

    names: tuple[str, ...]
    index: dict[str, int]
    kind: str
    edges: Edges
    csr: Ints
    written_csr: Ints
    order: Ints
    """A topological order."""
    latent: Ints
    selected: Ints
    adjusted: Ints
    refusal: Text | None
    """Why no question can be answered, if that is so."""
    written: Edges
    marks: Marks
    """These two are as the source gave them, so that an answer can be drawn."""
    scratch: list[Any] = field(default_factory=list)
    """Idle work space of single questions. A thread takes one out while it uses it."""
    _derived: dict[object, Any] = field(default_factory=dict)

    @property
    def rule(self) -> str:
        """The separation criterion: "d-separation", "m-separation" or "separation"."""
        if self.kind == "undirected":
            return "separation"
        return self.derived(_directed_rule)

    @property
    def selected_set(self) -> frozenset[int]:
        return self.derived(_selected_set)

    @property
    def observed(self) -> Mask:
        """Which nodes are neither latent nor selected. Listed statements are about those."""
        return self.derived(_observed)

    @property
    def set_types(self) -> frozenset[type]:
        """The built-in types whose values are sets of nodes, and never one node, in this graph."""
        return self.derived(_set_types)

    @property
    def has_confounding(self) -> bool:
        """Whether it has a bidirected edge."""
        return self.rule == "m-separation"

    @property
    def plain(self) -> bool:
        """Whether its skeleton and v-structures determine its independence statements."""
        return bool(self.observed.all()) and not self.has_confounding

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        state = {name: getattr(self, name) for name in self.__slots__}
        return None, state | {"scratch": [], "_derived": {}}

    def derived(self, make: Callable[["Core"], T]) -> T:
        """`make(self)`, computed once. Threads share the value, so it must not be changed."""
        if make not in self._derived:
            self._derived[make] = make(self)
        value: T = self._derived[make]
        return value

    def but(self, **changes: Any) -> "Core":
        """A copy with some fields changed."""
        other = Core(*_copied_fields(self))
        for name, value in changes.items():
            setattr(other, name, value)
        return other

    def keeping(self, which: Mask) -> "Core":
        """A copy with only some of `edges`."""
        return self.but(
            edges=self.edges.take(which), csr=without_edges(self.csr, self.edges, which)
        )

    def position(self, node: object) -> int:
        """The position of one node. Raises, with a suggestion, if there is no such node."""
        name = node if type(node) is str else node_name(node)
        if name not in self.index:
            raise unknown_node(name, self.names)
        return self.index[name]

    def named(self, nodes: object) -> tuple[str, ...]:
        """The names of the nodes at these positions."""
        return tuple(map(self.names.__getitem__, ints(nodes).tolist()))

    def named_edges(self, edges: Edges) -> tuple[Edge, ...]:
        first, mark, second = edges
        marks = map(EDGE_MARKS.__getitem__, mark.tolist())
        return tuple(zip(self.named(first), marks, self.named(second), strict=True))


_copied_fields = attrgetter(*Core.__match_args__[:-2])
"""All fields but the work space and what is derived."""


def _selected_set(core: Core) -> frozenset[int]:
    return frozenset(core.selected.tolist())


def _set_types(core: Core) -> frozenset[type]:
    if has_tuple_names(core.names):
        return frozenset([list, set, frozenset])
    return frozenset([list, set, frozenset, tuple])


def _observed(core: Core) -> Mask:
    observed = np.ones(len(core.names), np.bool_)
    observed[core.latent] = observed[core.selected] = False
    return observed


def _directed_rule(core: Core) -> str:
    return "m-separation" if (core.edges.mark == BIDIRECTED).any() else "d-separation"


def unknown_node(name: str, known: Collection[str]) -> PerpendError:
    return PerpendError(Text("name.unknown", name=show(name[:100]), hint=suggestion(name, known)))


def make_core(index: dict[str, int], edges: Edges, marks: Marks) -> Core:
    """Check distinct `edges` and index them. Raises on a cycle, a loop or contradictory edges."""
    names, written = tuple(index), edges
    _check_pairs(names, edges)
    csr = written_csr = adjacency(len(names), edges)
    order = topological_order(csr)
    if len(order) < len(names):
        cycle = [names[node] for node in directed_cycle(csr, order)]
        raise PerpendError(Text("graph.cycle", cycle=chain(cycle, ["->"] * len(cycle))))

    kind = _kind(edges)
    refusal = _mixed_at_one_node(names, csr) if kind == "pdag" else None
    if kind == "pdag" and refusal is None:
        removed = removal_times(csr)
        if removed.all():
            edges = oriented(edges, removed)
            csr = adjacency(len(names), edges)
            order = topological_order(csr)
        else:
            refusal = _no_orientation(names, edges, removed)

    latent, selected, adjusted = (
        ints(sorted(index[name] for name in marks.flags[flag]))
        for flag in ("latent", "selected", "adjusted")
    )
    return Core(
        names,
        index,
        kind,
        edges,
        csr,
        written_csr,
        order,
        latent,
        selected,
        adjusted,
        refusal,
        written,
        marks,
    )


def _kind(edges: Edges) -> str:
    counts = np.bincount(edges.mark, minlength=3)
    if counts[UNDIRECTED]:
        return "pdag" if counts[ARROW] or counts[BIDIRECTED] else "undirected"
    return "admg" if counts[BIDIRECTED] else "dag"


def edge_text(names: tuple[str, ...], edges: Edges, place: int) -> str:
    ends = names[edges.first[place]], names[edges.second[place]]
    return chain(ends, [EDGE_MARKS[edges.mark[place]]])


def _check_pairs(names: tuple[str, ...], edges: Edges) -> None:
    loops = (edges.first == edges.second) & (edges.mark != ARROW)
    if loops.any():
        raise PerpendError(Text("graph.loop", edge=edge_text(names, edges, int(loops.argmax()))))
    undirected = edges.mark == UNDIRECTED
    if undirected.any() and not undirected.all():
        others = edges.take(~undirected)
        doubled = np.isin(others.pair_codes(), edges.take(undirected).pair_codes())
        if doubled.any():
            edge = edge_text(names, others, int(doubled.argmax()))
            raise PerpendError(Text("graph.undirected_and_arrow", edge=edge))


def _mixed_at_one_node(names: tuple[str, ...], csr: Ints) -> Text | None:
    """Beside `<->`, undirected edges have an agreed meaning only where they meet no arrowhead."""
    sizes = row_sizes(csr) > 0
    clash = sizes[:, NEIGHBOURS] & (sizes[:, PARENTS] | sizes[:, CONFOUNDED])
    if sizes[:, CONFOUNDED].any() and clash.any():
        return Text("graph.undirected_at_arrowhead", name=show(names[clash.argmax()]))
    return None


def _no_orientation(names: tuple[str, ...], edges: Edges, removed: Ints) -> Text:
    """The refusal names the nodes that have no child left, yet cannot be made a sink."""
    left = edges.take((removed[edges.first] == 0) & (removed[edges.second] == 0))
    stuck = removed == 0
    stuck[left.first[left.mark == ARROW]] = False
    return Text("graph.no_dag", names=listing([names[v] for v in np.flatnonzero(stuck)], 12))
