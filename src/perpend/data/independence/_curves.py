"""Curves of one numeric column: splines, cosines of its rank, and steps."""

from functools import cached_property

import numpy as np

from perpend._support.arrays import Floats, Longs
from perpend.data.independence._coding import ranks, standard_units
from perpend.data.independence._outcome import special

CUBIC = 3


class Number:
    """A numeric column in the forms that terms and features are made of."""

    def __init__(self, values: Floats) -> None:
        self._values = values
        self.order: Longs = values.argsort()
        self.rank = ranks(values, self.order)

    @cached_property
    def linear(self) -> Floats:
        """The values in standard units."""
        return standard_units(self._values)

    @cached_property
    def score(self) -> Floats:
        """The normal scores of the ranks."""
        return np.asarray(special().ndtri(self.rank))

    def waves(self, count: int) -> Floats:
        """Cosines of the rank, with 1 to `count` half periods."""
        waves = np.empty((count + 1, len(self.rank)))
        waves[0], waves[1] = 1, np.cos(np.pi * self.rank, dtype=np.float32)
        twice = 2 * waves[1]
        for k in range(2, count + 1):
            wave = np.multiply(twice, waves[k - 1], out=waves[k])
            wave -= waves[k - 2]
        return waves[1:]

    @cached_property
    def _rises(self) -> Floats:
        """1 where a value is above the one before it in the order, and 0 at a tie."""
        rising = self.rank[self.order]
        return np.asarray(rising[1:] > rising[:-1], float)

    def best_step(self, residuals: Floats) -> Floats:
        """A step from 1 to −1, at the cut where the residuals of a smooth fit jump most."""
        sums = np.abs(residuals.take(self.order[:-1]).cumsum()) * self._rises
        return np.asarray(np.copysign(1.0, self.rank[self.order[sums.argmax()]] - self.rank))

    def splines(self, size: int) -> Floats:
        """About `size` B-splines, cubic if there are enough, by de Boor's recurrence."""
        degree, values, rows = min(size, CUBIC), self.linear, len(self.linear)
        breaks = self._breaks(size - degree + 1)
        if len(breaks) < 2:
            return np.empty((0, rows))
        piece = breaks[1:-1].searchsorted(values, side="right")
        knots = breaks.take(np.arange(1 - degree, len(breaks) + degree), mode="clip")
        near = [knots[shift:].take(piece) - values for shift in range(2 * degree)]
        active = [np.ones(rows)]
        for level in range(1, degree + 1):
            carried = np.zeros(rows)
            for k in range(level):
                below, above = near[degree - level + k], near[degree + k]
                shared = active[k] / (above - below)
                active[k], carried = carried + shared * above, -shared * below
            active.append(carried)
        splines, first = np.zeros((len(breaks) - 1 + degree, rows)), piece * rows + np.arange(rows)
        for k, each in enumerate(active):
            splines[k:].reshape(-1)[first] = each
        return splines

    def _breaks(self, pieces: int) -> Floats:
        """Quantiles, somewhat denser in the tails, so that a skewed column is followed where its
        rows lie. A gap wider than the bulk of the column is a piece of its own, so that a wild
        value such as −999 does not bend the curve of the others."""
        rising = self.linear[self.order]
        even = np.arange(pieces + 1) / pieces
        shares = (even + np.sin(np.pi / 2 * even) ** 2) / 2
        places = np.rint(shares * (len(rising) - 1)).astype(int).tolist()
        gaps, quarter = rising[1:] - rising[:-1], len(rising) // 4
        widest = int(gaps.argmax())
        if pieces > 1 and gaps[widest] > 3 * (rising[-1 - quarter] - rising[quarter]):
            places += [widest, widest + 1]
        return np.array(sorted(set(rising[places].tolist())))
