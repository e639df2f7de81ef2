"""Whether more resamples would change the selection."""

import numpy as np
from scipy.special import ndtr

from perpend._support.arrays import Longs

_LEAST = 10
_DOUBT, _DOUBT_A_FEATURE = 0.1, 0.05
"""So many features may be expected to change sides, and so many more for each that is chosen."""


def decided(votes: Longs, cast: int, planned: int, threshold: float) -> bool:
    """`votes` has the count of each feature that has any.

    With Jeffreys's prior, the votes that a feature will get in the remaining resamples are
    beta-binomial, which is here taken for normal.
    """
    if cast < _LEAST or cast == planned:
        return cast == planned
    share, rest = (votes + 0.5) / (cast + 1), planned - cast
    spread = np.sqrt(rest * share * (1 - share) * (planned + 1) / (cast + 2))
    passing = ndtr((votes + rest * share - threshold * planned + 0.5) / spread)
    chosen = votes >= threshold * cast
    changes = np.where(chosen, 1 - passing, passing).sum()
    return bool(changes <= _DOUBT + _DOUBT_A_FEATURE * chosen.sum())
