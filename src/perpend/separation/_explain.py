"""A verdict with its reason."""

from functools import cached_property
from itertools import islice
from typing import Any

from perpend._support.arguments import Nodes
from perpend._support.arrays import Mask
from perpend._support.results import Verdict
from perpend.graphs import GraphLike, Question, Scene, ask, queryable_core
from perpend.messages import Listing, Text
from perpend.separation._blocking_nodes import stops
from perpend.separation._nodes_on_paths import nodes_on_paths
from perpend.separation._path import MOST_STEPS, Path, Step, open_path, path_lines
from perpend.separation._paths import list_paths
from perpend.separation._search import Evidence

MOST_PATHS = 32
MOST_PATH_NODES = 20


def explain(g: GraphLike, x: Nodes, y: Nodes, given: Nodes = ()) -> "Explanation":
    """Decide whether `x` and `y` are separated by `given`, and say why.

    Parameters
    ----------
    g : Graph, model or networkx graph
        The graph.
    x, y : node or iterable of nodes
        The two sides of the question. Neither may be empty.
    given : node or iterable of nodes, optional
        The nodes that are conditioned on, besides the graph's selected nodes.

    Returns
    -------
    Explanation
        The verdict, with a shortest open path or with the nodes that block every path.

    Raises
    ------
    PerpendError
        If a node is unknown, a side is empty or holds a selected node, the three sets overlap, or
        no separation criterion covers the graph.

    See Also
    --------
    separated : The verdict alone, which is faster.
    paths : Every path, however many there are.

    Notes
    -----
    The time is linear in the graph, however many paths it has.

    Examples
    --------
    >>> import perpend as pp
    >>> print(pp.explain(pp.example("diamond"), "B", "C", given=["A", "E"]))
    B and C are d-connected given A, E.
      open     B → D ← C   collider D is opened by its observed descendant E
      blocked  B ← A → C   fork A is observed
    """
    return Explanation(ask(queryable_core(g), x, y, given))


class Explanation(Verdict):
    """A separation verdict with its reason, as `explain` returns it.

    Attributes
    ----------
    separated : bool
        Whether every path is blocked.
    rule : {"d-separation", "m-separation", "separation"}
        The criterion that was applied.
    path : tuple of str or None
        The nodes of a shortest open path, or None if there is none.
    witness : Path or None
        The same path, with its edges and steps.
    paths : tuple of Path or None
        Every path, the open ones first. None if there are over 32, or over 20 nodes on them.
    stops : tuple of Step
        If the sides are separated, steps such that every path is blocked at one of them.

    Notes
    -----
    It refuses to be used as a bool: read `separated`. `paths` and `stops` are worked out when they
    are first read.

    Examples
    --------
    >>> import perpend as pp
    >>> result = pp.explain(pp.example("chain"), "rain", "slip", given="wet")
    >>> result.separated, result.rule, result.path
    (True, 'd-separation', None)
    >>> [str(step) for step in result.stops]
    ['chain wet is observed']
    """

    def __init__(self, question: Question) -> None:
        self._question = question
        self._evidence = Evidence(question.core, question.conditioned)
        self._witness = open_path(question, self._evidence)

    @property
    def separated(self) -> bool:
        """Whether every path between X and Y is blocked."""
        return self._witness is None

    @property
    def rule(self) -> str:
        """The criterion that was applied: "d-separation", "m-separation" or "separation"."""
        return self._question.core.rule

    @property
    def path(self) -> tuple[str, ...] | None:
        """The nodes of a shortest open path from X to Y, or None when they are separated."""
        return self._witness.nodes if self._witness else None

    @property
    def witness(self) -> Path | None:
        """The same path, with its edges and what each inner node does."""
        return self._witness

    @cached_property
    def paths(self) -> tuple[Path, ...] | None:
        """Every path, the open ones first; None where they are too many or too long to list."""
        if self._inside.sum() > MOST_PATH_NODES:
            return None
        every = list_paths(self._question, self._evidence, self._inside, open_only=False)
        found = list(islice(every, MOST_PATHS + 1))
        if len(found) > MOST_PATHS:
            return None
        return tuple(sorted(found, key=lambda path: (not path.open, path != self._witness)))

    @cached_property
    def stops(self) -> tuple[Step, ...]:
        """Steps such that every path is blocked at one of them; empty if X and Y are connected."""
        found = blockers_of(self)
        if not found or self.paths is None:
            return tuple(found)
        met = {step for path in self.paths for step in path.steps}
        return tuple(step for step in found if step in met)

    @cached_property
    def _inside(self) -> Mask:
        return nodes_on_paths(self._question)

    def to_dict(self) -> dict[str, Any]:
        """The explanation as JSON values.

        Returns
        -------
        dict
            The attributes, with the question's ``x``, ``y``, ``given`` and ``selected``, and
            ``notes``.
        """
        return {
            "separated": self.separated,
            "path": self.path and list(self.path),
            "rule": self.rule,
            **self._question.to_dict(),
            "witness": self._witness and self._witness.to_dict(),
            "stops": [step.to_dict() for step in self.stops],
            "paths": None if self.paths is None else [path.to_dict() for path in self.paths],
            "notes": [str(note) for note in self._question.notes()],
        }

    def _picture_(self) -> Scene:
        from perpend.separation.scenes import verdict_scene

        return verdict_scene(self)

    def __repr__(self) -> str:
        return f"<Explanation: {self._question.verdict(self.separated)}>"

    def __str__(self) -> str:
        lines = [self._question.verdict(self.separated), *self._reason(), *self._question.notes()]
        return "\n".join(map(str, lines))

    def _reason(self) -> list[str]:
        if self.paths:
            return path_lines(self.paths)
        if self._witness:
            return [*path_lines([self._witness]), str(Text("explain.shortest"))]
        if not self.stops:
            return [f"  {Text('explain.no_path')}"]
        listed = Listing(self.stops, len(self.stops), MOST_STEPS)
        return [str(Text("explain.stops")), *listed.rows()]


def blockers_of(explanation: Explanation) -> list[Step]:
    """Like `Explanation.stops`, but in linear time, since it never lists the paths."""
    if not explanation.separated:
        return []
    return stops(explanation._question, explanation._evidence, explanation._inside)
