"""The graphs that satisfy some statements and imply as little else as possible."""

from collections.abc import Iterator, Sequence
from typing import Any

from perpend._support.arguments import Nodes, one_of
from perpend._support.lazy import LazyList
from perpend.errors import PerpendError
from perpend.graphs import Graph, Marks, Statement, core_of
from perpend.graphs.arrays import Edges
from perpend.messages import Text
from perpend.reasoning.equivalence import edges_in_brief
from perpend.reasoning.logic._bitmask_graph import BitmaskGraph
from perpend.reasoning.logic._counterexample import WitnessSearch
from perpend.reasoning.logic._exhaustive_search import densest
from perpend.reasoning.logic._heuristic_search import dense_graphs, graph_of_closure, satisfies
from perpend.reasoning.logic._theory import Theory
from perpend.reasoning.logic._triplets import Statements, Triplet, Variables, claims_in

EXHAUSTIVE = 6
"""The most variables for which every graph is tried."""

FAMILIES = ("dag", "undirected")

_Found = tuple[BitmaskGraph, frozenset[Triplet]]
"""A graph, and the elementary statements that it implies."""


def graphs_for(
    statements: Statements, *, nodes: Nodes = (), kind: str | None = None, positive: bool = False
) -> Iterator["CandidateGraph"]:
    """Find the graphs that satisfy some statements and imply as little else as possible.

    The candidates are the undirected graphs, and one DAG of each Markov equivalence class. If some
    imply nothing beyond what the semigraphoid rules derive from the statements, only those are
    given. Otherwise a graph is given unless another implies a proper subset of its statements.

    Parameters
    ----------
    statements : str, Statement or iterable
        A `Statement`, text, or an iterable of either. Text may hold several, on lines of their own
        or between semicolons, and may claim dependence, as in ``"not a ⊥ b"``.
    nodes : str or iterable of str, default ()
        Further variables, which no statement names.
    kind : {"dag", "undirected"}, optional
        Look only for this kind of graph.
    positive : bool, default False
        Take the distribution to be strictly positive, which admits the intersection rule.

    Returns
    -------
    iterator of CandidateGraph
        The graphs, those with the fewest statements first.

    Raises
    ------
    PerpendError
        If the statements cannot be read, contradict each other, or name no variable or more than
        12; or if the heuristic search ends at its budget with no graph.

    Notes
    -----
    An exact graph is always found. Failing that, every graph is tried for up to 6 variables.
    Beyond that the search is heuristic, and each graph says so.

    Examples
    --------
    >>> import perpend as pp
    >>> [g.edges for g in pp.graphs_for(["a ⊥ b", "not a ⊥ b | c"])]
    [(('a', '->', 'c'), ('b', '->', 'c'))]
    >>> [g.kind for g in pp.graphs_for("a ⊥ c | b")]
    ['dag', 'undirected']
    """
    one_of(kind, (*FAMILIES, None))
    claims = claims_in(statements)
    theory = Theory(claims, Variables(claims, nodes), positive)
    if not theory.variables.names:
        raise PerpendError(Text("design.nothing"))
    kinds = [kind] if kind else FAMILIES

    guesses = [graph_of_closure(theory, kind) for kind in kinds]
    fitting = [
        (graph, graph.statements()) for graph in guesses if graph and satisfies(graph, theory)
    ]
    exact = [found for found in fitting if len(found[1]) == len(theory.closure.reasons)]
    exhaustive = bool(exact) or len(theory.variables.names) <= EXHAUSTIVE
    if exact:
        found = exact
    elif exhaustive:
        found = [(graph, graph.statements()) for kind in kinds for graph in densest(theory, kind)]
    else:
        found = _searched(theory, kinds, guesses)
    candidates = (_candidate(theory, *each, exhaustive) for each in _least(found))
    return LazyList(candidates, "graphs", edges_in_brief)


def _searched(
    theory: Theory, kinds: Sequence[str], guesses: list[BitmaskGraph | None]
) -> list[_Found]:
    """Grow dense graphs from each guess, or from a sparse witness where the guess fails."""
    found: list[_Found] = []
    gave_up = False
    for kind, start in zip(kinds, guesses, strict=True):
        if not (start and satisfies(start, theory)):
            search = WitnessSearch(theory.variables.all, kind, theory.independent, theory.dependent)
            start, gave_up = search.found, gave_up or search.gave_up
        if start:
            found += [(graph, graph.statements()) for graph in dense_graphs(theory, kind, start)]
    if gave_up and not found:
        raise PerpendError(Text("design.gave_up", limit=EXHAUSTIVE))
    return found


def _least(found: list[_Found]) -> list[_Found]:
    """Keep the graphs whose statements are minimal by inclusion. The empty graph comes once."""
    kept: list[_Found] = []
    for graph, statements in sorted(found, key=lambda each: len(each[1])):
        if not any(fewer < statements or other.edges == graph.edges for other, fewer in kept):
            kept.append((graph, statements))
    return kept


def _candidate(
    theory: Theory, graph: BitmaskGraph, statements: frozenset[Triplet], exhaustive: bool
) -> "CandidateGraph":
    closure, further = theory.closure.copy(), []
    for triplet in sorted(statements, key=lambda each: (each[2].bit_count(), each)):
        if triplet not in closure.reasons:
            further.append(theory.variables.statement(triplet))
            closure.assume([triplet])
    index = {name: place for place, name in enumerate(theory.variables.names)}
    return CandidateGraph(tuple(further), exhaustive, index, graph.as_edges(), Marks())


class CandidateGraph(Graph):
    """A `Graph` from `graphs_for`, which knows what it implies beyond the given statements.

    Attributes
    ----------
    further : tuple of Statement
        Statements from which, with the given ones, all of the graph's follow. Empty if the graph
        is exact.
    exhaustive : bool
        False if a heuristic found it, so that there may be other and better graphs.

    Examples
    --------
    >>> import perpend as pp
    >>> found = next(pp.graphs_for(["a ⊥ b", "a ⊥ c"], kind="dag"))
    >>> found.further, found.exhaustive
    ((<Statement: a ⊥ b | c>,), True)
    """

    def __init__(
        self,
        further: tuple[Statement, ...],
        exhaustive: bool,
        index: dict[str, int],
        edges: Edges,
        marks: Marks,
    ) -> None:
        super().__init__(index, edges, marks)
        self._further, self._exhaustive = further, exhaustive

    @property
    def further(self) -> tuple[Statement, ...]:
        """Statements from which, with the given ones, all of the graph's follow. Empty if exact."""
        return self._further

    @property
    def exhaustive(self) -> bool:
        """False if a heuristic found it, so that there may be other graphs, and better ones."""
        return self._exhaustive

    def to_dict(self) -> dict[str, Any]:
        """The graph as JSON values.

        Returns
        -------
        dict
            The keys are those of a `Graph`, with ``further`` and ``exhaustive``.
        """
        further = [statement.to_dict() for statement in self.further]
        return super().to_dict() | {"further": further, "exhaustive": self.exhaustive}

    def __reduce__(self) -> tuple[Any, ...]:
        core = core_of(self)
        parts = self._further, self._exhaustive, core.index, core.written, core.marks
        return CandidateGraph, parts
