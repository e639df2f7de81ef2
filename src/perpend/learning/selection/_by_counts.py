"""Votes in a table of categories, where each family has a full CPT."""

import numpy as np

from perpend._support.arrays import Longs
from perpend.data import Column
from perpend.learning.regression import Screen, drawn_at_random, imputed
from perpend.learning.scores import Counts
from perpend.learning.selection._count_screen import CountScreen
from perpend.learning.selection._vote import COST, LocalProblem, Penalties

_MOST_NEIGHBOURS = 12


class ByCounts:
    """Counting is cheap, so every resample screens all the columns for itself."""

    name = "counts"

    def __init__(self, screen: Screen, penalties: Penalties, rng: np.random.Generator) -> None:
        columns, self._inflation = screen.basis.columns, screen.inflation
        self._cost, self._price = penalties.weight * COST, penalties.price
        self._columns = [drawn_at_random(column, rng) for column in columns]
        self._counts = Counts.of(self._columns, None, self._cost)
        self.filled: dict[int, Column] = {}
        if any(column.missing for column in columns):
            near = CountScreen(self._counts, self._price).near()[0]
            around = {v: screen.around(v, _MOST_NEIGHBOURS, 0) for v in near if columns[v].missing}
            self.filled = imputed(screen.basis, around, rng)
            self._columns = [self.filled.get(v, drawn) for v, drawn in enumerate(self._columns)]
            self._counts = Counts.of(self._columns, None, self._cost)

    def near(self, rows: Longs) -> LocalProblem:
        times = np.bincount(rows, minlength=len(self._columns[0].values))
        if times.max() > 1:
            counts = Counts.of(self._columns, rows, self._cost)
        else:
            counts = self._counts.among(times > 0, self._cost)
        nodes, paired, cut = CountScreen(counts, self._price).near()
        part, rules = counts.part(np.array(nodes)), np.zeros((len(nodes), len(nodes)), np.uint8)
        sizes = np.diff(part.starts) - 1
        return LocalProblem(nodes, part, rules, self._inflation.part(nodes), sizes, paired, cut)
