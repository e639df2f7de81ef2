"""Drawing from a chain of conditional tables: a network's own, or a junction tree's."""

from typing import NamedTuple

import numpy as np

from perpend._jit import Kernel
from perpend._support.arrays import Floats, Ints, Longs
from perpend.models import Factors


class Conditionals(NamedTuple):
    """Table f gives the variables at `starts[f] : stops[f]` of the scopes, given its others."""

    tables: Factors
    order: Longs
    """The tables to draw from, each after those of its conditions."""
    starts: Longs
    stops: Longs

    @classmethod
    def of_families(cls, tables: Factors, order: object) -> "Conditionals":
        stops = tables.scope_cuts[1:]
        return cls(tables, np.asarray(order, np.int64), stops - 1, stops)

    def draw(self, states: Ints, rng: np.random.Generator) -> None:
        """Fill in each row of `states`. A table's rows need not sum to 1."""
        tables = self.tables
        arrays = tables.sizes, tables.scope_cuts, tables.scopes, tables.strides, tables.value_cuts
        chances = rng.random((len(states), len(self.order)))
        run = _draw.for_work(4 * chances.size)
        run(*arrays, tables.values, self.order, self.starts, self.stops, chances, states)


@Kernel
def _draw(
    sizes: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    strides: Longs,
    value_cuts: Longs,
    values: Floats,
    order: Longs,
    starts: Longs,
    stops: Longs,
    chances: Floats,
    states: Ints,
) -> None:
    for row in range(len(states)):
        for step in range(len(order)):
            table = order[step]
            base, choices, stride = value_cuts[table], 1, strides[stops[table] - 1]
            for entry in range(scope_cuts[table], scope_cuts[table + 1]):
                if starts[table] <= entry < stops[table]:
                    choices *= sizes[scopes[entry]]
                else:
                    base += states[row, scopes[entry]] * strides[entry]
            total = 0.0
            for choice in range(choices):
                total += values[base + choice * stride]
            goal, reached, chosen = chances[row, step] * total, 0.0, 0
            for choice in range(choices - 1):
                reached += values[base + choice * stride]
                chosen += reached <= goal
            for entry in range(stops[table] - 1, starts[table] - 1, -1):
                states[row, scopes[entry]] = chosen % sizes[scopes[entry]]
                chosen //= sizes[scopes[entry]]
