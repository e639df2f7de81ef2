"""Votes by the regression score. The columns near the target are screened once, on all rows."""

import numpy as np

from perpend._support.arrays import Longs
from perpend.learning.regression import Neighbourhood, Screen, imputed
from perpend.learning.scores import Design, Scorer
from perpend.learning.search._parent_sets import FORBIDDEN, FREE
from perpend.learning.selection._count_screen import MOST_NEAR
from perpend.learning.selection._vote import (
    COST,
    PILOT_PERTURBATIONS,
    TARGET,
    LocalProblem,
    Penalties,
    network,
)

MOST_PAIRED = 2_000
"""With at most so many columns, all their products are tried on the target."""
_MOST_NEIGHBOURS = 8
"""The most neighbours that are screened for any column but the target."""


class ByRegression:
    name = "regression"

    def __init__(
        self, screen: Screen, around: Neighbourhood, penalties: Penalties, rng: np.random.Generator
    ) -> None:
        """`around` is the target's neighbourhood."""
        found = {TARGET: around}
        for node in around.gains:
            found[node] = screen.around(node, _MOST_NEIGHBOURS, 0)
        outer = sorted(
            ((gain, other) for own in found.values() for other, gain in own.gains.items()),
            reverse=True,
        )
        second = list(dict.fromkeys(other for _, other in outer if other not in found))[:MOST_NEAR]
        self._nodes = sorted([*found, *second])
        place = {node: number for number, node in enumerate(self._nodes)}
        self._inflation = screen.inflation.part(self._nodes)
        basis = screen.basis.part(self._nodes)
        local = Screen(basis, self._inflation, screen.groups)
        neighbourhoods = {place[node]: own.renumbered(place) for node, own in found.items()}
        for node in second:
            neighbourhoods[place[node]] = local.around(place[node], _MOST_NEIGHBOURS, None)
        filled = imputed(basis, neighbourhoods, rng)
        self.filled = {self._nodes[node]: column for node, column in filled.items()}
        basis = basis.replacing(filled)
        self._design = Design(basis, neighbourhoods, self._inflation, COST, penalties.weight)
        self._rules = np.where(self._design.allowed, FREE, FORBIDDEN).astype(np.uint8)
        self._sizes, self._cut = basis.linear_widths, around.cut
        self._pilot: list[list[int]] | None = None
        if len(self._nodes) > 1:
            whole = self.near(np.arange(basis.rows))
            scorer = Scorer(whole.score, len(self._nodes))
            self._pilot = network(whole, scorer, basis.rows, penalties, rng, PILOT_PERTURBATIONS)

    def near(self, rows: Longs) -> LocalProblem:
        score, paired = self._design.score(rows), self._design.has_products
        return LocalProblem(
            self._nodes,
            score,
            self._rules,
            self._inflation,
            self._sizes,
            paired,
            self._cut,
            self._pilot,
        )
