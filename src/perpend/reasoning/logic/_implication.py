"""Does a statement follow from others? A proof, a graph that refutes it, or neither.

No finite set of rules proves all that follows (Studený 1992), so "unknown" is a real answer.
"""

from typing import Any

from perpend._support.frames import frame_of
from perpend._support.names import listing
from perpend._support.results import Verdict
from perpend.errors import PerpendError
from perpend.graphs import Claim, Graph, Marks, Scene, Statement, graph_lines, graph_scene
from perpend.messages import Text
from perpend.reasoning.logic._closure import Closure
from perpend.reasoning.logic._counterexample import WitnessSearch
from perpend.reasoning.logic._proof import ProofStep, Prover, proof_lines
from perpend.reasoning.logic._theory import Theory
from perpend.reasoning.logic._triplets import Statements, Triplet, Variables, claims_in


def implies(
    premises: Statements, statement: str | Statement, *, positive: bool = False
) -> "Implication":
    """Decide whether a statement holds in every distribution in which some premises do.

    The answer is a proof by the semigraphoid rules, a graph that refutes the statement, or
    "unknown". No finite set of rules proves all that follows, and not every counterexample is a
    graph.

    Parameters
    ----------
    premises : str, Statement or iterable
        A `Statement`, text, or an iterable of either. Text may hold several, on lines of their own
        or between semicolons, and may claim dependence, as in ``"not a ⊥ b"``.
    statement : str or Statement
        The one statement to prove. Text may claim dependence here too.
    positive : bool, default False
        Take the distribution to be strictly positive, which admits the intersection rule.

    Returns
    -------
    Implication
        The verdict, as ``.status``, with the proof or the counterexample.

    Raises
    ------
    PerpendError
        If a statement cannot be read, `statement` is not exactly one, the premises contradict
        each other, or more than 12 variables are named.

    Notes
    -----
    Whatever the rules can derive is proved. The time is exponential in the number of variables.
    The search for a counterexample has a budget of steps, so the answer does not depend on the
    machine.

    References
    ----------
    .. [1] A. P. Dawid (1979). Conditional independence in statistical theory. Journal of the
       Royal Statistical Society, Series B 41(1), 1-31.
    .. [2] M. Studený (1992). Conditional independence relations have no finite complete
       characterization. Transactions of the 11th Prague Conference on Information Theory,
       Statistical Decision Functions and Random Processes.

    Examples
    --------
    >>> import perpend as pp
    >>> print(pp.implies(["x ⊥ y", "x ⊥ w | y"], "x ⊥ w"))
    Proved: x ⊥ w follows from the premises.
      1.  x ⊥ y      premise
      2.  x ⊥ w | y  premise
      3.  x ⊥ w, y   contraction of 1, 2
      4.  x ⊥ w      decomposition of 3
    """
    claims, goals = claims_in(premises), claims_in(statement)
    if len(goals) != 1:
        raise PerpendError(Text("logic.one_goal", count=len(goals)))
    theory = Theory(claims, Variables(goals + claims), positive)
    return Implication(theory, goals[0], Variables(claims).names)


class Implication(Verdict):
    """Whether a statement follows from premises, and why. It cannot be used as a bool.

    Attributes
    ----------
    status : {"proved", "refuted", "unknown"}
        The verdict.
    proof : tuple of ProofStep
        The lines of the proof. Empty unless the statement is proved.
    counterexample : Graph or None
        If it is refuted, a graph in which the premises hold and the statement fails.

    Examples
    --------
    >>> import perpend as pp
    >>> result = pp.implies("a ⊥ b", "a ⊥ b | c")
    >>> result.status, result.counterexample.edges
    ('refuted', (('a', '->', 'c'), ('b', '->', 'c')))
    """

    _VERDICT = "status"

    def __init__(self, theory: Theory, goal: Claim, known: tuple[str, ...]) -> None:
        self._goal, self._triplet = goal, theory.variables.triplet(goal)
        self._graph: Graph | None = None
        self._doubts: list[Text] = []
        self._proof = self._prove(theory, theory.closure)
        if not self._proof:
            self._refute(theory)
        if self.status == "unknown" and not theory.positive:
            positive = Closure(theory.variables.all, True, theory.independent)
            if theory.denied_in(positive) is None and self._prove(theory, positive):
                self._doubts.append(Text("prove.if_positive"))
        if known and (new := [name for name in theory.variables.names if name not in known]):
            self._doubts.append(Text("logic.stranger", names=listing(new), known=listing(known)))

    @property
    def status(self) -> str:
        """One of "proved", "refuted" and "unknown"."""
        if self._proof:
            return "proved"
        return "unknown" if self._graph is None else "refuted"

    @property
    def proof(self) -> tuple[ProofStep, ...]:
        """The lines of the proof; empty unless the statement is proved.

        A dependence is proved by assuming independence, and the last line is what a premise denies.
        """
        return self._proof

    @property
    def counterexample(self) -> Graph | None:
        """If the statement is refuted, a graph in which the premises hold and it fails."""
        return self._graph

    def to_frame(self) -> Any:
        """The proof as a pandas data frame, which is empty if there is none.

        Returns
        -------
        pandas.DataFrame
            The columns are ``line``, from 1, and the attributes of a `ProofStep`, with the
            statement as text.
        """
        return frame_of(
            {
                "line": list(range(1, len(self._proof) + 1)),
                "statement": [str(step.statement) for step in self._proof],
                "rule": [step.rule for step in self._proof],
                "uses": [step.uses for step in self._proof],
            }
        )

    def _prove(self, theory: Theory, closure: Closure) -> tuple[ProofStep, ...]:
        goal: Triplet | None = self._triplet
        assumption = None
        if not self._goal.independent:
            closure, assumption = closure.copy(), self._triplet
            closure.assume([assumption])
            goal = theory.denied_in(closure)
        if goal is None or goal not in closure:
            return ()
        return Prover(closure, theory.independent, assumption).proof(goal, theory.variables)

    def _refute(self, theory: Theory) -> None:
        independent, dependent = theory.independent.copy(), theory.dependent.copy()
        if self._goal.independent:
            dependent.insert(0, self._triplet)
        else:
            independent.insert(0, self._triplet)
        gave_up = False
        for kind in ("dag", "undirected", "admg"):
            search = WitnessSearch(theory.variables.all, kind, independent, dependent)
            if search.found:
                index = {name: place for place, name in enumerate(theory.variables.names)}
                self._graph = Graph(index, search.found.as_edges(), Marks())
                return
            gave_up |= search.gave_up
        self._doubts.append(Text("prove.gave_up" if gave_up else "prove.no_graph"))

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values.

        Returns
        -------
        dict
            The keys are the attributes, and ``notes``.
        """
        return {
            "status": self.status,
            "proof": [step.to_dict() for step in self.proof],
            "counterexample": self._graph and self._graph.to_dict(),
            "notes": [str(doubt) for doubt in self._doubts],
        }

    def _title(self) -> Text:
        return Text(f"prove.{self.status}", statement=self._goal)

    def _picture_(self) -> Scene:
        if self.counterexample is None:
            raise PerpendError(Text("draw.no_counterexample"))
        return graph_scene(self.counterexample, Text("draw.counterexample"))

    def __repr__(self) -> str:
        return f"<Implication: {self._title()}>"

    def __str__(self) -> str:
        lines: list[object] = [self._title(), *proof_lines(self.proof)]
        if self.proof and not self._goal.independent:
            lines.append(Text("prove.absurd", line=len(self.proof)))
        if self._graph is not None:
            lines += [Text("prove.graph"), *graph_lines(self._graph), Text("prove.realised")]
        return "\n".join(map(str, [*lines, *self._doubts]))
