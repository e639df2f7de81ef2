"""One vote: draw rows, find the columns near the target, learn their network, take the blanket.

Every step looks at all columns once for a handful of nodes, so the cost is linear in the columns.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from perpend.data import Column
from perpend.graphs import Graph, Marks
from perpend.graphs.arrays import ARROW, Edges, Flags, Floats, Longs
from perpend.learning._families import FORBIDDEN
from perpend.learning._gaps import Filled, Pair, Parents
from perpend.learning._search import Effort, search
from perpend.learning.scores import MOST_PARENTS, Columns, Counts, Mixed, gains_given
from perpend.learning.selection._features import curve_of, tamed
from perpend.reasoning.equivalence import cpdag

TARGET = 0
MOST_NEAR = 60
"""Columns that a resample finds beside the target, and again beside those."""

T = dict(share=0.7, cost=1.3, price=3.0, screen=0.5, kicks=8, probes=False, mode=3, pairs=100, full=False, beside=8)


class Vote(NamedTuple):
    roles: dict[int, str]
    cut: bool
    """Whether `MOST_NEAR` was reached."""


class Job:
    """All that a worker needs. The target is the first column, and has no missing value."""

    def __init__(
        self, columns: Sequence[Column], bootstrap: bool, penalty: float, rng: np.random.Generator
    ) -> None:
        plain = list(map(tamed, columns))
        curves = {
            place: curve
            for place, column in enumerate(plain)
            if place != TARGET and not column.states and (curve := curve_of(column))
        }
        self.features, self.owners = len(plain), [*range(len(plain)), *curves]
        self.filled = Filled([*plain, *curves.values()], rng)
        counted = all(column.states for column in plain)
        self._mixed = None if counted else Columns.of(self.filled.columns)
        self._bootstrap = bootstrap
        weight = penalty * (2 if bootstrap else 1)  # Repeated rows double what chance gains.
        self.cost = weight * T["cost"]
        self.price = weight * max(T["price"], math.log(len(self.owners)) - T.get("less", 9))

    def scorer(self, rows: Longs | None, cost: float) -> Counts | Mixed:
        if self._mixed is None:
            return Counts.of(self.filled.columns, rows, cost)
        return Mixed.of(self._mixed, rows, cost)

    def vote(self, seed: np.random.SeedSequence) -> Vote:
        rng, count = np.random.default_rng(seed), self.filled.rows
        if self._bootstrap:
            rows = np.repeat(np.arange(count), np.bincount(rng.integers(count, size=count), minlength=count))
        else:
            rows = np.flatnonzero(rng.random(count) < T["share"])
        if len(rows) < 4:
            return Vote({}, False)
        scorer = self.scorer(rows, self.cost)
        near, cut = _Screen(self, scorer, rng).near_target()
        if len(near) == 1:
            return Vote({}, cut)
        nodes, part = np.array(near), scorer.part(np.array(near))
        effort = Effort(T["kicks"], 0, max(10.0, 0.003 * len(rows)), T["probes"])

        def find(struck: list[Pair]) -> Parents:
            rules = np.zeros((len(near), len(near)), np.uint8)
            for a, b in nodes.searchsorted(struck).reshape(-1, 2):
                rules[a, b] = rules[b, a] = FORBIDDEN
            found = search(part, rules, min(MOST_PARENTS, len(near) - 1), self.price, effort, rng)
            return {node: [near[p] for p in own] for node, own in zip(near, found, strict=True)}

        roles = _roles(self.filled.without_inventions(find, _families))
        return Vote({self.owners[node]: role for node, role in reversed(roles)}, cut)


def _families(parents: Parents) -> list[int]:
    """The target and its children."""
    return [TARGET, *(node for node, own in parents.items() if TARGET in own)]


def _roles(parents: Parents) -> list[tuple[int, str]]:
    """The target's neighbours, then its spouses."""
    place = {node: number for number, node in enumerate(parents)}
    pairs = [(place[parent], place[node]) for node, own in parents.items() for parent in own]
    dag = Graph({str(node): at for node, at in place.items()}, Edges.of_pairs(pairs, ARROW), Marks())
    roles = [
        (int(a if b == "0" else b), "neighbour" if mark == "--" else "parent" if b == "0" else "child")
        for a, mark, b in cpdag(dag).edges
        if "0" in (a, b)
    ]
    children = _families(parents)[1:]
    return roles + [(p, "spouse") for child in children for p in parents[child] if p != TARGET]


class _Screen:
    def __init__(self, job: Job, scorer: Counts | Mixed, rng: np.random.Generator) -> None:
        self._job, self._scorer = job, scorer
        self._every = np.ones(len(job.owners), np.bool_)
        self._plain = np.arange(len(job.owners)) < job.features
        self._bar = T["screen"] * job.price + 1e-6 * rng.random(len(job.owners))  # Breaks ties.

    def near_target(self) -> tuple[list[int], bool]:
        if T["full"]:
            return list(range(len(self._every))), False
        first = self._forward(TARGET, [], self._every, MOST_NEAR)
        first += self._unscreened(TARGET, [], self._every, MOST_NEAR)
        first = list(dict.fromkeys(first + self._pair()))
        beside: list[list[int]] = []
        for node in first[:MOST_NEAR]:
            found = []
            if T["mode"] & 1:
                found += self._forward(node, [TARGET], self._plain, T["beside"])
            if T["mode"] & 2:
                found += self._unscreened(node, [TARGET], self._plain, T["beside"])
            if T["mode"] & 4:
                found += self._forward(node, [], self._plain, T["beside"])
            beside.append(found)
        second = [n for n in dict.fromkeys(n for each in beside for n in each) if n not in first]
        return sorted({TARGET, *first[:MOST_NEAR], *second[:MOST_NEAR]}), len(first) >= MOST_NEAR

    def _gains(self, node: int, given: Iterable[int], wanted: Flags) -> Floats:
        return gains_given(self._scorer, node, given, wanted) - self._bar

    def _forward(self, node: int, base: list[int], wanted: Flags, most: int) -> list[int]:
        """Stepwise regression. It finds weak effects beside strong ones."""
        chosen: list[int] = []
        while len(chosen) < most and (gains := self._gains(node, base + chosen, wanted)).max() > 0:
            chosen.append(int(gains.argmax()))
        return chosen

    def _unscreened(self, node: int, base: list[int], wanted: Flags, most: int) -> list[int]:
        """Those that no one earlier choice screens off. It needs no large table of counts."""
        chosen: list[int] = []
        least = self._gains(node, base, wanted)
        while len(chosen) < most and least.max() > 0:
            chosen.append(int(least.argmax()))
            least = np.minimum(least, self._gains(node, [*base, chosen[-1]], least > 0))
        return chosen

    def _pair(self) -> list[int]:
        """The two categories that tell most together, if they tell nothing apart (XOR)."""
        return []
