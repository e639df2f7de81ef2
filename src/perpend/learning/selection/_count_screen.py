"""The categories that may be in the target's blanket: those beside it, and those beside them.

Each step scores all columns against one node, and few steps are taken, so the cost is linear in
the columns. The screen is generous, since the search that follows drops what does not belong.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Floats, Mask
from perpend.learning.scores import Counts, Scorer
from perpend.learning.selection._vote import TARGET

MOST_NEAR = 60
"""The most neighbours of the target that are searched, and the most neighbours of those."""
_MOST_BESIDE = 8
_WIDE = 80
"""With more columns the screen tightens, so that chance lets no more through."""
MOST_PAIRED = 50
"""With at most so many columns, all pairs are tried."""


class Candidates(NamedTuple):
    nodes: list[int]
    """Sorted, and so the target first."""
    paired: bool
    """Whether two of them tell something only together."""
    cut: bool


class CountScreen:
    def __init__(self, counts: Counts, price: float) -> None:
        count = len(counts.starts) - 1
        self._scorer, self._price = Scorer(counts, count), price
        self._every = np.ones(count, np.bool_)
        self._ties = 1e-7 * np.arange(count)  # The earlier column wins.
        self._bar = max(0.0, math.log(count / _WIDE))

    def near(self) -> Candidates:
        stepwise = self._stepwise(TARGET, [], self._every, MOST_NEAR)
        unscreened = self._unscreened(TARGET, [], self._every, MOST_NEAR)
        pair = self._pair([*stepwise, *unscreened])
        first: list[int] = []
        second: list[int] = []
        for node in list(dict.fromkeys([*pair, *stepwise, *unscreened]))[:MOST_NEAR]:
            beside = self._stepwise(node, [TARGET], self._every, _MOST_BESIDE)
            gain = max(stepwise.get(node, 0), unscreened.get(node, 0)) + self._bar
            if node in pair or 2 * gain > self._price or self._matters_to(node, beside):
                first.append(node)
                second += [*beside, *self._unscreened(node, [TARGET], self._every, _MOST_BESIDE)]
        second = [node for node in dict.fromkeys(second) if node not in first]
        nodes = sorted([TARGET, *first, *second[:MOST_NEAR]])
        return Candidates(nodes, bool(pair), len(first) == MOST_NEAR)

    def _matters_to(self, node: int, others: Iterable[int]) -> bool:
        """Whether a faint link to the target grows clear beside some of the node's neighbours."""
        wanted, others = np.arange(len(self._every)) == TARGET, list(others)
        return any(
            2 * self._scorer.gains(node, others[:count], wanted)[TARGET] > self._price
            for count in range(1, len(others) + 1)
        )

    def _gains(self, node: int, given: Iterable[int], wanted: Mask) -> Floats:
        """The gains beyond what is asked of a candidate, which is less beside the target."""
        bar = self._bar if node == TARGET else max(self._bar, self._price / 3)
        return self._scorer.gains(node, given, wanted) - (bar + self._ties)

    def _stepwise(self, node: int, base: list[int], wanted: Mask, most: int) -> dict[int, float]:
        """Forward regression. It finds weak effects beside strong ones."""
        chosen: dict[int, float] = {}
        while (
            len(chosen) < most and (gains := self._gains(node, [*base, *chosen], wanted)).max() > 0
        ):
            chosen[int(gains.argmax())] = gains.max()
        return chosen

    def _unscreened(self, node: int, base: list[int], wanted: Mask, most: int) -> dict[int, float]:
        """Those that no one earlier choice screens off, which needs no large contingency table.

        A choice that the target nearly determines would screen off everything. So it removes only
        the columns that it predicts better than the target does.
        """
        chosen: dict[int, float] = {}
        least = alone = self._gains(node, base, wanted)
        while len(chosen) < most and least.max() > 0:
            best = int(least.argmax())
            chosen[best] = least[best]
            beyond = self._gains(node, [*base, best], least > 0)
            if not base:
                rival = self._scorer.gains(best, [], least > 0)
                beyond[alone + self._bar > rival - 0.01] = np.inf
            least = np.minimum(least, beyond)
            least[best] = -np.inf
        return chosen

    def _pair(self, found: list[int]) -> list[int]:
        """Two categories that tell nothing alone and much together, as in an XOR."""
        wanted = self._every.copy()
        wanted[[TARGET, *found]] = False
        if not 1 < wanted.sum() <= MOST_PAIRED:
            return []
        alone = self._gains(TARGET, [], wanted)
        wanted &= alone <= 0
        best, pair = 2 * (self._price + math.log(1 + wanted.sum())), []
        for one in np.flatnonzero(wanted)[:-1].tolist():
            wanted[one] = False
            together = alone[one] + self._gains(TARGET, [one], wanted)
            if together.max() > best:
                best, pair = together.max(), [one, int(together.argmax())]
        return pair
