"""`falsify`: test what a graph implies, and seek the edges that would mend its failures."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from perpend._arguments import positive_number, whole_number
from perpend.data import ALPHA, PERMUTATIONS, IndependenceTest, Outcome, Table, outcome_of, table_of
from perpend.errors import PerpendError
from perpend.graphs import (
    Claim,
    Graph,
    GraphLike,
    claim_of,
    core_of,
    graph_of,
    rewired,
)
from perpend.graphs.arrays import EDGE_MARKS, Edges, ints
from perpend.learning._falsification import Falsification, Repair
from perpend.messages import Text
from perpend.reasoning import independencies
from perpend.separation import minimal_separators, separated

MAX_STATEMENTS = 1_000_000
_MOST_PERMUTATIONS = 1_000_000
_MOST_REPAIRS, _PAIRS_TRIED = 5, 6

Edge = tuple[str, str, str]
Claims = dict[frozenset[str], Claim]
"""A statement for each pair that a graph separates."""


def falsify(g: GraphLike, table: Any, *, alpha: float = ALPHA, seed: int = 0) -> Falsification:
    """Test the graph's `testable` statements, and reject by Holm's rule at the level `alpha`.

    If the graph is right, the chance that anything is rejected is at most `alpha`. Latent and
    selected nodes need no column.

    >>> import perpend as pp
    >>> rows = pp.sample(pp.example_model("chain"), 1000)
    >>> pp.falsify(pp.graph("rain -> wet <- slip"), rows).rejected
    (<Statement: rain ⊥ slip>,)
    """
    source, core = graph_of(g), core_of(g)
    alpha, seed = positive_number("alpha", alpha, 0.5), whole_number("seed", seed, 0, math.inf)
    observed = core.named(np.flatnonzero(core.observed))
    read = table_of(table, observed, Text("falsify.latent"))._only(observed)
    claims = [claim_of(each) for each in islice(independencies(source), MAX_STATEMENTS + 1)]
    if len(claims) > MAX_STATEMENTS:
        raise PerpendError(Text("falsify.many", limit=MAX_STATEMENTS))
    most = int(min(max(PERMUTATIONS, 3 * len(claims) / alpha), _MOST_PERMUTATIONS))
    tests = _Tests(read, seed, most)
    claims.sort(key=lambda claim: _worst_first(tests[claim]))
    adjusted = holm([p for claim in claims if (p := tests[claim].p_value) is not None])
    failures = sum(p <= alpha for p in adjusted)
    level = alpha / max(1, len(adjusted) - failures)
    repairs = (
        list(islice(_repairs(source, claims, tests, level), _MOST_REPAIRS)) if failures else []
    )
    results = [IndependenceTest(claim, tests[claim], read) for claim in claims]
    return Falsification(source, results, adjusted, alpha, repairs, read)


def holm(p_values: Sequence[float]) -> list[float]:
    """The adjusted values, for p-values in rising order."""
    scaled = np.multiply(p_values, np.arange(len(p_values), 0, -1))
    return list(map(float, np.maximum.accumulate(scaled).clip(max=1)))


class _Tests(dict[Claim, Outcome]):
    def __init__(self, table: Table, seed: int, most: int) -> None:
        self._table, self._seed, self._most = table, seed, most

    def __missing__(self, claim: Claim) -> Outcome:
        found = self[claim] = outcome_of(self._table, claim, seed=self._seed, most=self._most)
        return found

    def failing(self, claims: Iterable[Claim], level: float) -> list[Claim]:
        failed = (c for c in claims if (p := self[c].p_value) is not None and p <= level)
        return sorted(failed, key=lambda claim: _worst_first(self[claim]))


def _worst_first(outcome: Outcome) -> tuple[float, float]:
    return 2 if outcome.p_value is None else outcome.p_value, -(outcome.effect or 0)


def _repairs(g: Graph, listed: list[Claim], tests: _Tests, level: float) -> Iterator[Repair]:
    """Greedily, the edge between a failing pair after which the fewest statements fail."""
    claims: Claims = {frozenset(claim.x + claim.y): claim for claim in listed}
    marks = ["--"] if g.kind == "undirected" else ["->", "<->"]
    g = rewired(g, core_of(g).edges)
    while failing := tests.failing(claims.values(), level):
        trials: list[tuple[int, list[Edge], Graph]] = []
        for (a,), (b,), *_ in failing[:_PAIRS_TRIED]:
            watched = failing + [c for c in claims.values() if {a, b} & {*c.x, *c.y}]
            outcomes = []
            for edge in [(a, mark, b) for mark in marks] + [(b, "->", a)] * ("->" in marks):
                if (mended := _with_edge(g, edge)) is not None:
                    left = len(tests.failing(_restated(mended, watched).values(), level))
                    outcomes.append((left, edge, mended))
            left, _, mended = min(outcomes, key=lambda outcome: outcome[0])
            trials.append((left, [edge for count, edge, _ in outcomes if count == left], mended))
        _, edges, g = min(trials, key=lambda trial: trial[0])
        claims = _restated(g, claims.values())
        left = len(tests.failing(claims.values(), level))
        if left >= len(failing):
            return
        yield Repair(tuple(sorted(edges, key=lambda edge: edge[1] == "<->")), left)


def _with_edge(g: Graph, edge: Edge) -> Graph | None:
    """None if it closes a cycle."""
    (first, mark, second), index = g._edges, g._core.index
    more = Edges(
        ints(np.append(first, index[edge[0]])),
        np.append(mark, np.uint8(EDGE_MARKS.index(edge[1]))),
        ints(np.append(second, index[edge[2]])),
    )
    try:
        return rewired(g, more)
    except PerpendError:
        return None


def _restated(g: Graph, claims: Iterable[Claim]) -> Claims:
    """For each pair that `g` still separates, the same statement or one with another set."""
    found = {}
    for claim in claims:
        if not separated(g, *claim[:3]):
            given = next(minimal_separators(g, claim.x, claim.y), None)
            if given is None:
                continue
            claim = claim._replace(given=tuple(sorted(given)))
        found[frozenset(claim.x + claim.y)] = claim
    return found
