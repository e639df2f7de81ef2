"""`falsify`: test the statements that a graph implies."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from perpend._support.arguments import Nodes, one_of, positive_number, whole_number
from perpend._support.progress import progress
from perpend.data import (
    ALPHA,
    METHODS,
    PERMUTATIONS,
    Dataset,
    Draws,
    MissingValues,
    Outcome,
    dataset_for,
    outcome_of,
    row_doubts,
)
from perpend.errors import PerpendError, warn
from perpend.graphs import Claim, GraphLike, claim_of, graph_of, queryable_core
from perpend.learning.falsification._repairs import AllowedEdges, repairs_of
from perpend.learning.falsification._result import Falsification
from perpend.messages import Text
from perpend.reasoning import independencies

MAX_STATEMENTS = 1_000_000
_MOST_PERMUTATIONS = 1_000_000


def falsify(
    g: GraphLike,
    table: Any,
    *,
    alpha: float = ALPHA,
    seed: int = 0,
    method: str = "auto",
    forbidden: Any = (),
    tiers: Iterable[Nodes] | None = None,
) -> Falsification:
    """Test the graph's `testable` statements against data, and suggest edges that it lacks.

    Statements are rejected by Holm's rule, so if the graph is right, the chance that anything is
    rejected is at most `alpha`. A failure that the missing values explain is no rejection.

    Parameters
    ----------
    g : Graph or Model
        Its latent and selected nodes need no column.
    table : Table, data frame, array or mapping
        A `Table` may have weights and groups.
    alpha : float
        The significance level of all the tests together.
    seed : int
        For permutations, and for filling in missing values.
    method : {"auto", "linear", "nonlinear", "g2", "permutation"}
        The test of each statement, as in `ci_test`.
    forbidden : str or iterable of edges
        Edges that no repair may add. `a -> b` rules out that arrow, `a <-> b` a hidden common
        cause, and `a -- b` every edge between the two.
    tiers : iterable of (str or iterable of str), optional
        Nodes in the order of time. No repair points from a later tier to an earlier one.

    Returns
    -------
    Falsification
        The tests, the statements that are rejected, and the repairs.

    Raises
    ------
    PerpendError
        If an observed node has no column, a name is unknown, or the method does not fit a column.

    Warns
    -----
    PerpendWarning
        If the rows look like counts, like repeated measurements, or like a time series.

    Notes
    -----
    There is one test for each pair that the graph separates, and more in the search for repairs.
    A graph that passes is not proved: its whole Markov equivalence class passes with it.

    References
    ----------
    Holm (1979), A simple sequentially rejective multiple test procedure.

    Examples
    --------
    >>> import perpend as pp
    >>> rows = pp.sample(pp.example_model("chain"), 1000)
    >>> pp.falsify(pp.graph("rain -> wet <- slip"), rows).rejected
    (<Statement: rain ⊥ slip>,)
    >>> pp.falsify(pp.graph("rain -> wet; slip"), rows, tiers=["wet", "slip"]).repairs[0].edges
    (('wet', '->', 'slip'),)
    """
    source, core = graph_of(g), queryable_core(g)
    alpha, seed = positive_number("alpha", alpha, 0.5), whole_number("seed", seed, 0, math.inf)
    one_of(method, METHODS)
    allowed, observed = AllowedEdges(forbidden, tiers), core.named(np.flatnonzero(core.observed))
    if others := [name for name in allowed.names if name not in core.index]:
        dataset_for(table, others)  # What is known may also be about columns outside the graph.
    read = dataset_for(table, observed, Text("falsify.latent")).only(observed)
    claims = [claim_of(each) for each in islice(independencies(source), MAX_STATEMENTS + 1)]
    if len(claims) > MAX_STATEMENTS:
        raise PerpendError(Text("falsify.many", limit=MAX_STATEMENTS))
    doubts = row_doubts(read, observed)
    for doubt in doubts:
        warn(doubt)

    draws = Draws(seed, int(min(max(PERMUTATIONS, 3 * len(claims) / alpha), _MOST_PERMUTATIONS)))
    tests = _Tests(read, method, draws, MissingValues(table, observed, method, draws))
    claims = tests.worst_first(claims)
    adjusted = holm([p for claim in claims if (p := tests[claim].p_value) is not None])
    level = alpha / max(1, sum(p > alpha for p in adjusted))  # Where Holm's rule stops.
    failures = claims[: sum(p <= alpha for p in adjusted)]
    outcomes = tests.all_examined(failures) + [tests[claim] for claim in claims[len(failures) :]]
    repairs = []
    if tests.failing(failures, level):
        repairs = repairs_of(source, claims, partial(tests.failing, level=level), allowed)
    results = dict(zip(claims, outcomes, strict=True))
    return Falsification(source, results, adjusted, alpha, repairs, read, method, doubts)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, for p-values in rising order."""
    scaled = np.multiply(p_values, np.arange(len(p_values), 0, -1))
    return list(map(float, np.maximum.accumulate(scaled).clip(max=1)))


class _Tests(dict[Claim, Outcome]):
    """Each statement's outcome, found when it is first asked for."""

    def __init__(self, table: Dataset, method: str, draws: Draws, missing: MissingValues) -> None:
        self._table, self._method, self._draws, self._missing = table, method, draws, missing
        self._examined: dict[Claim, Outcome] = {}

    def __missing__(self, claim: Claim) -> Outcome:
        found = self[claim] = outcome_of(self._table, claim, self._method, *self._draws)
        return found

    def worst_first(self, claims: Sequence[Claim]) -> list[Claim]:
        """The claims by their p-values, with the untestable ones last."""
        places = {}
        with progress(Text("falsify.testing"), len(claims)) as advance:
            for claim in claims:
                found = self[claim]
                places[claim] = 2 if found.p_value is None else found.p_value, -(found.effect or 0)
                advance()
        return sorted(claims, key=places.__getitem__)

    def all_examined(self, claims: Sequence[Claim]) -> list[Outcome]:
        """The outcomes of failures, with what the missing values have to do with them."""
        with progress(Text("falsify.examining"), len(claims)) as advance:
            for claim in claims:
                if claim not in self._examined:
                    found = self[claim]
                    if found.rows < self._table.total:
                        found = self._missing.examined(claim, found)
                    self._examined[claim] = found
                advance()
        return [self._examined[claim] for claim in claims]

    def failing(self, claims: Iterable[Claim], level: float) -> list[Claim]:
        """The rejected claims, worst first, without those that the missing values explain."""
        failed = self.worst_first([claim for claim in claims if self[claim].rejects(level)])
        pairs = zip(failed, self.all_examined(failed), strict=True)
        return [claim for claim, found in pairs if found.rejects(level)]
