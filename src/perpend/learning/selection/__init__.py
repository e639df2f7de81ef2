"""Feature selection by a Markov blanket that is stable under resampling."""

from perpend.learning.selection._select import METHODS, select
from perpend.learning.selection._selection import Selection
from perpend.learning.selection._workers import on_cluster

__all__ = ["METHODS", "Selection", "on_cluster", "select"]
