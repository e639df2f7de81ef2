"""Feature selection by a Markov blanket that is stable under resampling."""

from perpend.learning.selection._select import METHODS, select
from perpend.learning.selection._selection import Selection

__all__ = ["METHODS", "Selection", "select"]
