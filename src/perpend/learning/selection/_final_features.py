"""From the features that have the votes to those that are chosen."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import numpy as np

from perpend.learning.regression import Pair, Screen
from perpend.learning.selection._left_out import LEAST_P_VALUE, regression_on, remainder
from perpend.learning.selection._vote import TARGET

LEVEL = 0.01
"""The significance level of the test whether the columns left out still predict the target."""
_FALSE_DISCOVERIES = 0.1
_LEANING, _ROUNDS = 0.1, 5
"""The significance level in a wide table, and how often columns are added at most."""
_NAMED = 5


class Features:
    """The chosen features, as they are completed and brought within bounds.

    `owners` has the feature of each node, which for an indicator of blanks is another node.
    """

    def __init__(
        self,
        screen: Screen,
        owners: Sequence[int],
        products: Sequence[Pair],
        chosen: list[int],
        kept: list[int],
        rng: np.random.Generator,
    ) -> None:
        self._screen, self._owners = screen, np.array(owners)
        self._products, self._rng = products, rng
        self.chosen, self._kept = chosen, kept
        self.reasons = dict.fromkeys(kept, "kept")
        """Why a feature is chosen, where that is not for its votes."""
        self.dropped: list[int] = []
        """Those that had the votes, and gave way to the maximum."""
        self._check()

    def _nodes(self, features: Collection[int]) -> list[int]:
        return [int(node) for node in np.flatnonzero(np.isin(self._owners, list(features)))]

    def _check(self) -> None:
        self.remainder = remainder(
            self._screen, self._nodes(self.chosen), self._products, self._rng
        )

    def _add(self, features: Sequence[int], reason: str) -> None:
        self.chosen += features
        self.reasons |= dict.fromkeys(features, reason)
        self._check()

    def complete(self, penalty: float) -> None:
        """Many faint or related effects may each fail in the votes, and still predict together.
        While they do, add the columns that Benjamini and Hochberg's rule names, or the strongest.

        With more columns than rows the test has little power. It is then enough that it leans
        that way, once the target has proved predictable.
        """
        wide = len(self._owners) > self._screen.basis.rows
        for _ in range(_ROUNDS):
            level = _LEANING if wide and {*self.chosen} - {*self._kept} else LEAST_P_VALUE
            if not self.remainder.rejects(level):
                break
            p_values = self.remainder.by_column ** (1 / penalty)
            order = np.argsort(p_values, kind="stable")
            passed = p_values[order] <= np.linspace(0, _FALSE_DISCOVERIES, len(order) + 1)[1:]
            if not (passed.any() or wide):
                break
            named = order[: np.flatnonzero(passed).max(initial=0) + 1]
            self._add(list(dict.fromkeys(self._owners[named].tolist())), "predictive")

    def bound(self, least: int, most: int | None) -> None:
        if len(self.chosen) < least:
            others = set(self._owners.tolist()) - {TARGET, *self.chosen}
            self._add(
                list(islice(self._best_first(self.chosen, others), least - len(self.chosen))),
                "minimum",
            )
        elif most is not None and len(self.chosen) > most:
            best = self._best_first(self._kept, {*self.chosen} - {*self._kept})
            staying = {*self._kept, *islice(best, most - len(self._kept))}
            self.dropped = [
                node for node in self.chosen if node not in staying and node not in self.reasons
            ]
            self.chosen = [feature for feature in self.chosen if feature in staying]
            self.reasons = {node: why for node, why in self.reasons.items() if node in staying}
            self._check()

    def _best_first(self, given: Collection[int], candidates: set[int]) -> Iterator[int]:
        """The candidates, each adding most to the regression on the given and the earlier ones."""
        basis, fit = self._screen.basis, regression_on(self._screen, self._nodes(given))
        features, costs = self._owners[basis.owners], basis.widths * len(fit.responses)
        while candidates:
            net = np.where(np.isin(features, list(candidates)), fit.gains() - costs, -np.inf)
            best = int(features[net.argmax()])
            for term in np.flatnonzero((features == best) & (net >= min(net.max(), 0))).tolist():
                fit.add(term)
            candidates.remove(best)
            yield best

    def still_predictive(self) -> list[int]:
        """If the columns that were left out still predict the target, the strongest of them."""
        if not self.remainder.rejects(LEVEL):
            return self.dropped[:_NAMED]
        p_values = self.remainder.by_column
        strongest = np.argsort(p_values, kind="stable")[
            : min(_NAMED, (p_values <= LEVEL).sum() or 1)
        ]
        return list(dict.fromkeys([*self._owners[strongest].tolist(), *self.dropped]))[:_NAMED]
