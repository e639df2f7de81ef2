"""The graphs that honour some statements and assume as little else as can be."""

from collections.abc import Iterator, Sequence
from typing import Any

from perpend._support.arguments import Nodes, one_of
from perpend.errors import PerpendError
from perpend.graphs import Graph, Marks, Statement, core_of
from perpend.graphs.arrays import Edges
from perpend.messages import Text
from perpend.reasoning.logic._bitmask_graph import Sketch
from perpend.reasoning.logic._counterexample import WitnessSearch
from perpend.reasoning.logic._exhaustive_search import densest
from perpend.reasoning.logic._heuristic_search import grown, honours, read_off
from perpend.reasoning.logic._theory import Theory
from perpend.reasoning.logic._triplets import Statements, Triplet, Variables, claims_in

EXHAUSTIVE = 6
"""The most variables for which every graph is tried."""

FAMILIES = ("dag", "undirected")

_Found = tuple[Sketch, frozenset[Triplet]]


def graphs_for(
    statements: Statements, *, nodes: Nodes = (), kind: str | None = None, positive: bool = False
) -> Iterator["CandidateGraph"]:
    """The undirected graphs, and a DAG of each equivalence class, that honour the `statements`.

    Those that imply nothing more come alone, if there are any. Otherwise each graph comes whose
    further statements no other has only a part of, those with the fewest first. `nodes` adds
    variables, `kind` keeps to "dag" or "undirected", and `positive` is as in `implies`.

    >>> import perpend as pp
    >>> [g.edges for g in pp.graphs_for(["a ⊥ b", "not a ⊥ b | c"])]
    [(('a', '->', 'c'), ('b', '->', 'c'))]
    """
    one_of(kind, (*FAMILIES, None))
    claims = claims_in(statements)
    theory = Theory(claims, Variables(claims, nodes), positive)
    if not theory.variables.names:
        raise PerpendError(Text("design.nothing"))
    kinds = [kind] if kind else FAMILIES

    guesses = [read_off(theory, kind) for kind in kinds]
    fitting = [(s, s.statements()) for s in guesses if s and honours(s, theory)]
    exact = [found for found in fitting if len(found[1]) == len(theory.closure.reasons)]
    exhaustive = bool(exact) or len(theory.variables.names) <= EXHAUSTIVE
    if exact:
        found = exact
    elif exhaustive:
        found = [(s, s.statements()) for kind in kinds for s in densest(theory, kind)]
    else:
        found = _searched(theory, kinds, guesses)
    return (_candidate(theory, *each, exhaustive) for each in _least(found))


def _searched(theory: Theory, kinds: Sequence[str], guesses: list[Sketch | None]) -> list[_Found]:
    found: list[_Found] = []
    gave_up = False
    for kind, start in zip(kinds, guesses, strict=True):
        if not (start and honours(start, theory)):
            search = WitnessSearch(theory.variables.all, kind, theory.independent, theory.dependent)
            start, gave_up = search.found, gave_up or search.gave_up
        if start:
            found += [(sketch, sketch.statements()) for sketch in grown(theory, kind, start)]
    if gave_up and not found:
        raise PerpendError(Text("design.gave_up", limit=EXHAUSTIVE))
    return found


def _least(found: list[_Found]) -> list[_Found]:
    """Those whose statements hold no other's as a proper part. A graph with no edge comes once."""
    kept: list[_Found] = []
    for sketch, statements in sorted(found, key=lambda each: len(each[1])):
        if not any(fewer < statements or other.edges == sketch.edges for other, fewer in kept):
            kept.append((sketch, statements))
    return kept


def _candidate(
    theory: Theory, sketch: Sketch, statements: frozenset[Triplet], exhaustive: bool
) -> "CandidateGraph":
    closure, further = theory.closure.copy(), []
    for triplet in sorted(statements, key=lambda each: (each[2].bit_count(), each)):
        if triplet not in closure.reasons:
            further.append(theory.variables.statement(triplet))
            closure.assume([triplet])
    index = {name: place for place, name in enumerate(theory.variables.names)}
    return CandidateGraph(tuple(further), exhaustive, index, sketch.as_edges(), Marks())


class CandidateGraph(Graph):
    """A graph from `graphs_for`, which knows what it assumes beyond the statements."""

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
        further = [statement.to_dict() for statement in self.further]
        return super().to_dict() | {"further": further, "exhaustive": self.exhaustive}

    def __reduce__(self) -> tuple[Any, ...]:
        parts = (
            self._further,
            self._exhaustive,
            core_of(self).index,
            core_of(self).written,
            core_of(self).marks,
        )
        return CandidateGraph, parts
