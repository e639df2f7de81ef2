"""Separation by the moralisation criterion (Lauritzen and others 1990), without Bayes-ball.

Keep the ancestors of X, Y and Z, marry the parents, drop the arrows and delete Z. X and Y are
separated exactly when no component that is left holds nodes of both.
"""

from functools import cached_property
from typing import Any

import numpy as np

from perpend._support.arguments import Nodes
from perpend._support.names import listing
from perpend._support.results import Verdict
from perpend.graphs import (
    GraphLike,
    Marks,
    Panels,
    Question,
    ask,
    components,
    core_of,
    edge_listing,
    graph_of,
    queryable_core,
)
from perpend.graphs.arrays import UNDIRECTED
from perpend.messages import Listing, Text
from perpend.reasoning._families import Families, ancestral_part
from perpend.reasoning._moral import MoralGraph, each_marriage, marriage_count

_MOST_SHOWN = 40
_MOST_PAIRS = 1_000_000
_INDENT = 5


def moral_route(g: GraphLike, x: Nodes, y: Nodes, given: Nodes = ()) -> "MoralRoute":
    """Decide a question by the moralisation criterion, and keep each step.

    Keep the ancestors of X, Y and Z, marry the parents, drop the arrows, and delete Z. X and Y are
    separated exactly when no component of what is left holds nodes of both.

    Parameters
    ----------
    g : Graph
        The graph. A model stands in for its graph.
    x, y : str or iterable of str
        The two sides of the question.
    given : str or iterable of str, default ()
        The conditioning set Z.

    Returns
    -------
    MoralRoute
        The verdict, which always equals that of `separated`, and the steps.

    Raises
    ------
    PerpendError
        If a node is unknown, X or Y is empty or holds a selected node, or the three sets overlap.

    Notes
    -----
    The verdict takes linear time, however large a family is, since the moral graph is built only
    when it is read.

    References
    ----------
    .. [1] S. L. Lauritzen, A. P. Dawid, B. N. Larsen and H.-G. Leimer (1990). Independence
       properties of directed Markov fields. Networks 20(5), 491-505.

    Examples
    --------
    >>> import perpend as pp
    >>> route = pp.moral_route(pp.example("diamond"), "B", "C", given="A")
    >>> route.kept, route.components, route.separated
    (('A', 'B', 'C'), (('B',), ('C',)), True)
    """
    return MoralRoute(ask(queryable_core(g), x, y, given), core_of(graph_of(g)).marks)


class MoralRoute(Verdict):
    """The steps by which `moral_route` decides a question. It cannot be used as a bool.

    Attributes
    ----------
    separated : bool
        The verdict.
    kept : tuple of str
        X, Y, Z, the selected nodes, and their ancestors.
    moral_graph : MoralGraph
        The moral graph of the kept nodes.
    deleted : tuple of str
        Z and the selected nodes.
    components : tuple of tuple of str
        The connected components of what is left.

    Examples
    --------
    >>> import perpend as pp
    >>> route = pp.moral_route(pp.example("diamond"), "B", "C", given=["A", "D"])
    >>> route.deleted, route.components, route.separated
    (('A', 'D'), (('B', 'C'),), False)
    """

    def __init__(self, question: Question, marks: Marks) -> None:
        self._question, self._marks = question, marks
        self._part = part = ancestral_part(question.core, question.x + question.y + question.given)
        self._families = families = Families(part)
        count = len(part.names)
        self._left = left = np.ones(count, np.bool_)
        left[part.number[question.conditioned]] = False
        # Each family gets one extra node, joined to its members, in place of all their marriages.
        stays = left[families.member]
        undirected = part.edges.take(
            (part.edges.mark == UNDIRECTED) & left[part.edges.first] & left[part.edges.second]
        )
        self._component = components(
            2 * count,
            np.concatenate([families.member[stays], undirected.first]),
            np.concatenate([families.family[stays] + count, undirected.second]),
        )

    @property
    def separated(self) -> bool:
        """Whether no component holds nodes of both X and Y."""
        of_x = self._component[self._part.number[self._question.x]]
        of_y = self._component[self._part.number[self._question.y]]
        return not np.isin(of_x, of_y).any()

    @property
    def kept(self) -> tuple[str, ...]:
        """X, Y, Z, the selected nodes, and their ancestors."""
        return self._part.names

    @cached_property
    def moral_graph(self) -> MoralGraph:
        """The moral graph of the kept nodes, before any is deleted."""
        return MoralGraph(self._part, self._marks)

    @property
    def deleted(self) -> tuple[str, ...]:
        """Z and the selected nodes."""
        return tuple(self.kept[node] for node in np.flatnonzero(~self._left))

    @cached_property
    def components(self) -> tuple[tuple[str, ...], ...]:
        """The connected components of what is left."""
        pieces: dict[int, list[str]] = {}
        for node in np.flatnonzero(self._left).tolist():
            pieces.setdefault(self._component.item(node), []).append(self.kept[node])
        return tuple(map(tuple, pieces.values()))

    @property
    def _listable(self) -> bool:
        return self._families.pair_count <= _MOST_PAIRS

    def to_dict(self) -> dict[str, Any]:
        """The steps as JSON values.

        Returns
        -------
        dict
            The keys are the attributes. ``moral_graph`` is None if the families hold more than a
            million pairs.
        """
        return {
            "separated": self.separated,
            "kept": list(self.kept),
            "moral_graph": self.moral_graph.to_dict() if self._listable else None,
            "deleted": list(self.deleted),
            "components": [list(piece) for piece in self.components],
        }

    def _picture_(self) -> Panels:
        from perpend.reasoning._route_scenes import route_scenes

        return Panels(self._question.verdict(self.separated), route_scenes(self))

    def __repr__(self) -> str:
        return f"<MoralRoute: {self._question.verdict(self.separated)}>"

    def __str__(self) -> str:
        return "\n".join(map(str, [*self._step_lines(), *self._question.notes()]))

    def _step_lines(self) -> list[str]:
        steps = [self._keep(), *self._marry_and_drop(), self._delete(), self._look()]
        lines = []
        for number, (title, details) in enumerate(steps, 1):
            lines += [f"{number}. {title}", *details]
        ending = Text("route.apart" if self.separated else "route.together")
        return [
            *lines,
            str(Text("route.so", why=ending, so=self._question.verdict(self.separated))),
        ]

    def _keep(self) -> tuple[Text, list[str]]:
        core = self._question.core
        if core.kind == "undirected":
            return Text("route.keep_all"), []
        dropped = core.named(np.flatnonzero(~self._part.kept))
        lines = listing(self.kept, _MOST_SHOWN).lines(_INDENT)
        if dropped:
            lines.append(" " * _INDENT + str(Text("route.dropped", names=listing(dropped, 8))))
        return Text("route.keep"), lines

    def _marry_and_drop(self) -> list[tuple[Text, list[str]]]:
        mixed = self._question.core.rule == "m-separation"
        marry = Text("route.marry_mixed" if mixed else "route.marry")
        if not self._listable:
            too_many = _detail(Text("route.too_many", pairs=self._families.pair_count))
            return [(marry, too_many), (Text("route.drop"), [])]
        moral = self.moral_graph
        marriages = Listing(each_marriage(moral), marriage_count(moral), _MOST_SHOWN).rows(_INDENT)
        edges = edge_listing(moral, _MOST_SHOWN).lines(_INDENT)
        return [
            (marry, marriages or _detail(Text("route.no_marriage"))),
            (Text("route.drop"), edges or _detail(Text("route.no_edge"))),
        ]

    def _delete(self) -> tuple[Text, list[str]]:
        names = listing(self.deleted, _MOST_SHOWN).lines(_INDENT)
        return Text("route.delete"), names or _detail(Text("route.no_given"))

    def _look(self) -> tuple[Text, list[str]]:
        """The components, with X and Y named first, so that no cut hides them."""
        asked = set(self._question.core.named(self._question.x + self._question.y))
        pieces = sorted(self.components, key=asked.isdisjoint)
        shown = (
            Text("list.set", items=listing(sorted(piece, key=lambda n: n not in asked), 12))
            for piece in pieces
        )
        return Text("route.look"), Listing(shown, len(pieces), 12).rows(_INDENT)


def step_lines(route: MoralRoute) -> list[str]:
    """The numbered steps and the verdict, without the notes on the graph."""
    return route._step_lines()


def _detail(text: Text) -> list[str]:
    return [" " * _INDENT + str(text)]
