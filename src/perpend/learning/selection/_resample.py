"""One vote: draw rows, find the columns near the target, learn their network, take the blanket."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend.data import Column
from perpend.graphs import Graph, Marks
from perpend.graphs.arrays import ARROW, Edges
from perpend.learning._families import FORBIDDEN
from perpend.learning._gaps import Filled, Pair, Parents
from perpend.learning._search import Effort, patience_for, search
from perpend.learning.scores import MOST_PARENTS, Columns, Counts, Mixed, gains_given
from perpend.learning.selection._features import prepared
from perpend.learning.selection._screen import LARGE, TARGET, Screen
from perpend.reasoning.equivalence import cpdag

SHARE = 0.7
"""The chance of each row to be in a subsample."""
COST, PRICE = 1.0, 3.0
"""The penalty for a parameter, and at least for an edge. `benchmarks/tuning.py` tries others."""
_AMPLE = 100_000
"""Past so many rows the penalty grows with them, so that the faintest effect sought stays at about
0.01% of the variance. Fainter ones predict nothing, and swell the search."""
_KICKS = 6
_GROWN = 128.0
"""In a large table, a family with more cells takes no further parent. Otherwise the families at
the rim, which stand in for the columns beyond it, would grow with the rows."""


class Vote(NamedTuple):
    roles: dict[int, str]
    cut: bool
    """Whether the target had more columns near it than are searched."""


class Job:
    """All that a worker needs. The target is the first column, and has no missing value."""

    def __init__(
        self, columns: Sequence[Column], bootstrap: bool, penalty: float, rng: np.random.Generator
    ) -> None:
        plain, curves = prepared(columns)
        self.features, self.owners = len(plain), [*range(len(plain)), *curves]
        self.filled = Filled([*plain, *curves.values()], rng)
        counted = all(column.states for column in plain)
        self._shared = (
            Counts.of(self.filled.columns, None, 0) if counted else Columns.of(self.filled.columns)
        )
        self._bootstrap = bootstrap
        weight = penalty * (2 if bootstrap else 1)  # Repeated rows double what chance gains.
        weight *= max(1, self.filled.rows / _AMPLE)
        chances = math.log(len(self.owners))  # The more columns, the more some gain by chance.
        self.cost, self.price = weight * COST, weight * max(PRICE, chances - 2)
        self.gate = weight * (chances + 0.5)
        """What the target's strongest edge must gain, if it is to have any."""

    def scorer(self, times: NDArray[Any], cost: float) -> Counts | Mixed:
        """For the sample that has each row so many times."""
        if isinstance(self._shared, Columns):
            return Mixed.of(self._shared, times, cost)
        if times.max() > 1:
            return Counts.of(self.filled.columns, np.repeat(np.arange(len(times)), times), cost)
        return self._shared.among(times > 0, cost)

    def vote(self, seed: np.random.SeedSequence) -> Vote:
        rng, count = np.random.default_rng(seed), self.filled.rows
        times: NDArray[Any]
        if self._bootstrap:
            times = np.bincount(rng.integers(count, size=count), minlength=count)
        else:
            times = rng.random(count, np.float32) < SHARE
        if times.sum() < 4:
            return Vote({}, False)
        scorer = self.scorer(times, self.cost)
        near, paired, cut = Screen(
            scorer, self.filled.columns, self.features, self.price, int(times.sum())
        ).near()
        if len(near) == 1:
            return Vote({}, cut)
        nodes, part = np.array(near), scorer.part(np.array(near))
        if isinstance(part, Counts) and times.sum() > LARGE:
            states = len(self.filled.columns[TARGET].states)
            part = part._replace(hopeless=min(part.hopeless, max(_GROWN, _GROWN / 8 * states)))
        effort = Effort(_KICKS, 0, patience_for(count), paired)

        def find(struck: list[Pair]) -> Parents:
            rules = np.zeros((len(near), len(near)), np.uint8)
            for a, b in nodes.searchsorted(struck).reshape(-1, 2):
                rules[a, b] = rules[b, a] = FORBIDDEN
            found = search(part, rules, min(MOST_PARENTS, len(near) - 1), self.price, effort, rng)
            return {node: [near[p] for p in own] for node, own in zip(near, found, strict=True)}

        parents = self.filled.without_inventions(find, _families)
        if not any(gain > self.gate for gain in self._strengths(scorer, parents)):
            return Vote({}, cut)
        return Vote({self.owners[node]: role for node, role in reversed(_roles(parents))}, cut)

    def _strengths(self, scorer: Counts | Mixed, parents: Parents) -> Iterator[float]:
        """What each edge at the target gains."""
        for child in _families(parents):
            for parent in parents[child] if child == TARGET else [TARGET]:
                others, wanted = (
                    set(parents[child]) - {parent},
                    np.arange(len(self.owners)) == parent,
                )
                yield gains_given(scorer, child, others, wanted)[parent]


def _families(parents: Parents) -> list[int]:
    """The target and its children."""
    return [TARGET, *(node for node, own in parents.items() if TARGET in own)]


def _roles(parents: Parents) -> list[tuple[int, str]]:
    """The target's neighbours, then its spouses."""
    place = {node: number for number, node in enumerate(parents)}
    pairs = [(place[parent], place[node]) for node, own in parents.items() for parent in own]
    dag = Graph(
        {str(node): at for node, at in place.items()}, Edges.of_pairs(pairs, ARROW), Marks()
    )
    roles = [
        (
            int(a if b == "0" else b),
            "neighbour" if mark == "--" else "parent" if b == "0" else "child",
        )
        for a, mark, b in cpdag(dag).edges
        if "0" in (a, b)
    ]
    children = _families(parents)[1:]
    return roles + [(p, "spouse") for child in children for p in parents[child] if p != TARGET]
