"""One vote: draw rows, learn a network over the columns near the target, and take its blanket."""

import math
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple, Protocol

import numpy as np

from perpend._support.arrays import Bytes, Longs
from perpend.data import Column
from perpend.graphs import Graph, Marks
from perpend.graphs.arrays import ARROW, Edges
from perpend.learning.regression import Inflation
from perpend.learning.scores import MOST_PARENTS, Score, Scorer
from perpend.learning.search._sampling import resampled
from perpend.learning.search._search import Effort, Start, patience_for, search
from perpend.reasoning.equivalence import cpdag

TARGET = 0
COST, PRICE = 1.0, 3.0
"""The penalty for a parameter, and at least for an edge. `benchmarks/tuning.py` scales both."""
_PERTURBATIONS, PILOT_PERTURBATIONS = 6, 20
_LEAST_ROWS = 4


class Penalties(NamedTuple):
    weight: float
    """It multiplies every penalty."""
    price: float
    """The penalty for an edge."""
    gate: float
    """What the target's strongest edge must gain, if it is to have any."""

    @classmethod
    def of(cls, weight: float, columns: int) -> "Penalties":
        chances = math.log(columns)  # The more columns, the more some gain by chance.
        return cls(weight, weight * max(PRICE, chances - 2), weight * (chances + 0.5))


class LocalProblem(NamedTuple):
    """The columns near the target in one resample, the target first, and how to search them."""

    nodes: Sequence[int]
    score: Score
    rules: Bytes
    inflation: Inflation
    sizes: Longs
    """The parameters of each node's linear term."""
    paired: bool
    """Whether some two tell something only together."""
    cut: bool
    """Whether the target had more columns beside it than are searched."""
    pilot: list[list[int]] | None = None
    """The parents of each node in a network that was learnt from all rows."""


def network(
    near: LocalProblem,
    scorer: Scorer,
    rows: int,
    penalties: Penalties,
    rng: np.random.Generator,
    perturbations: int = _PERTURBATIONS,
) -> list[list[int]]:
    """The parents of each node. After a pilot, only its order is taken over, and only the nodes
    around the target move. Every edge must still be earned on these rows."""
    prices = near.inflation.prices(penalties.price, penalties.weight * COST, near.sizes)
    most = min(MOST_PARENTS, len(near.nodes) - 1)
    effort, start = Effort(perturbations, 0, patience_for(rows), near.paired), None
    if near.pilot is not None:
        order = _topological_order(near.pilot, rng)
        moving = {TARGET, *near.pilot[TARGET], *_children(near.pilot)}
        effort = effort._replace(perturbations=0)
        start = Start(order, [node for node in order if node not in moving])
    return search(scorer, near.rules, most, prices, effort, rng, start).parents


def _topological_order(parents: list[list[int]], rng: np.random.Generator) -> list[int]:
    """A random topological order."""
    sorter, ready, order = TopologicalSorter(dict(enumerate(parents))), list[int](), []
    sorter.prepare()
    while sorter.is_active():
        ready += sorter.get_ready()
        order.append(ready.pop(rng.integers(len(ready))))
        sorter.done(order[-1])
    return order


class Model(Protocol):
    name: str
    filled: dict[int, Column]
    """The columns near the target that have missing cells, with the cells imputed."""

    def near(self, rows: Longs) -> LocalProblem: ...


class Vote(NamedTuple):
    roles: dict[int, str]
    cut: bool


class Resampler:
    """Casts one vote for each seed. It holds all that a worker needs."""

    def __init__(
        self, model: Model, penalties: Penalties, rows: int, groups: Longs | None, bootstrap: bool
    ) -> None:
        self._model, self._penalties = model, penalties
        self._rows, self._groups, self._bootstrap = rows, groups, bootstrap

    def vote(self, seed: np.random.SeedSequence) -> Vote:
        rng, (weight, _, gate) = np.random.default_rng(seed), self._penalties
        rows = resampled(self._rows, self._groups, self._bootstrap, rng)
        if len(rows) < _LEAST_ROWS:
            return Vote({}, False)
        near = self._model.near(rows)
        if len(near.nodes) == 1:
            return Vote({}, near.cut)
        scorer = Scorer(near.score, len(near.nodes))
        parents = network(near, scorer, len(rows), self._penalties, rng)
        gates = near.inflation.prices(gate, weight * COST, near.sizes)[TARGET]
        if not any(gain > gates[other] for other, gain in _strengths(scorer, parents)):
            return Vote({}, near.cut)
        roles = {near.nodes[node]: role for node, role in reversed(_roles(parents))}
        return Vote(roles, near.cut or len(parents[TARGET]) == MOST_PARENTS)


def _children(parents: list[list[int]]) -> list[int]:
    return [node for node, own in enumerate(parents) if TARGET in own]


def _strengths(scorer: Scorer, parents: list[list[int]]) -> Iterator[tuple[int, float]]:
    """The other end of each edge at the target, and what the edge gains."""
    edges = [(parent, TARGET) for parent in parents[TARGET]]
    for parent, child in edges + [(TARGET, child) for child in _children(parents)]:
        with_it = scorer.family(child, parents[child])
        without = scorer.family(child, set(parents[child]) - {parent})
        yield parent if child == TARGET else child, with_it - without


def _roles(parents: list[list[int]]) -> list[tuple[int, str]]:
    """The target's neighbours, then its spouses."""
    pairs = [(parent, node) for node, own in enumerate(parents) for parent in own]
    index = {str(node): node for node in range(len(parents))}
    roles = []
    for a, mark, b in cpdag(Graph(index, Edges.of_pairs(pairs, ARROW), Marks())).edges:
        if index[b] == TARGET:
            roles.append((index[a], "neighbour" if mark == "--" else "parent"))
        elif index[a] == TARGET:
            roles.append((index[b], "neighbour" if mark == "--" else "child"))
    spouses = (p for child in _children(parents) for p in parents[child] if p != TARGET)
    return roles + [(spouse, "spouse") for spouse in spouses]
