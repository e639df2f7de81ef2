"""How much more an edge gains by chance than in independent, complete rows.

Rows of one group repeat each other's information, and imputed cells repeat that of the known ones.
Either multiplies the chance gain of an edge by a *design effect*, and so its penalty is multiplied
by the same. For groups that is 1 + (m − 1) ρ ρ', with m the size of a row's group on average and ρ
and ρ' the intraclass correlations of the edge's ends (Scott and Holt 1982). So an edge between two
facts about a patient counts patients, and one between two facts about a visit counts visits.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Floats, Longs
from perpend.data import Column
from perpend.learning.regression._basis import Singles
from perpend.learning.regression._responses import response_of


class Inflation(NamedTuple):
    imputed: Floats
    """For each node, the factor that is due to its missing cells."""
    clustered: Floats
    """For each node, ρ √(m − 1)."""

    @classmethod
    def of(cls, columns: Sequence[Column], groups: Longs | None) -> "Inflation":
        known = np.array([1 - column.missing / len(column.values) for column in columns])
        clustered = np.zeros(len(columns))
        if groups is not None:
            clustered[:] = [clustering(response_of(each, False).values, groups) for each in columns]
        return cls(1 / known + (1 - known), clustered)

    def part(self, nodes: Sequence[int]) -> "Inflation":
        return Inflation(self.imputed[list(nodes)], self.clustered[list(nodes)])

    def at(self, node: int) -> Floats:
        """The design effect of each edge at the node."""
        return np.asarray(
            self.imputed[node] * self.imputed * (1 + self.clustered[node] * self.clustered)
        )

    def prices(self, price: float, cost: float, sizes: Longs) -> Singles:
        """For each edge, the price that inflates its whole penalty, with the `cost` of its
        parameters, which the score charges once. `sizes` has the widths of the linear terms."""
        if self.imputed.max() == 1 and not self.clustered.any():
            return np.full((len(sizes), len(sizes)), price, np.float32)
        effects = np.array([self.at(node) for node in range(len(sizes))], np.float32)
        prices = effects * price + (effects - 1) * cost * np.outer(sizes, sizes)
        return np.asarray(prices, np.float32)


def clustering(functions: Singles, groups: Longs) -> float:
    """The greatest ρ √(m − 1) among functions whose mean is zero."""
    sizes = np.bincount(groups)
    others = sizes @ sizes / len(groups) - 1
    if others <= 0:
        return 0.0
    squares = (functions * functions).sum(axis=1).clip(1e-12)
    between = np.array([np.square(np.bincount(groups, row)).sum() for row in functions])
    return float(np.clip((between / squares - 1).max() / others, 0, 1) * np.sqrt(others))
