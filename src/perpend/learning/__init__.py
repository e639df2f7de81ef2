"""From data to graphs: scores, the search, fitted tables, and the test of a graph.

The package `selection` inside is imported only by what uses it.
"""

from perpend.learning._bic import bic
from perpend.learning._falsification import Falsification, Repair
from perpend.learning._falsify import falsify
from perpend.learning._fit import fit
from perpend.learning._learn import learn
from perpend.learning._learned import LearnedGraph

__all__ = ["Falsification", "LearnedGraph", "Repair", "bic", "falsify", "fit", "learn"]
