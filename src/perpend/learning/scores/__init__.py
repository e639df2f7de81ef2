"""Scores of families, for the search.

Each kind of data has a function `gains(data, node, parents, gains)`. It returns the penalised
log-likelihood of the node given its sorted parents, and sets `gains[u]` to the change from adding
u to them, or from removing it. `gains` comes filled with 0, or with -inf where none is wanted.
"""

from perpend.learning.scores._any import Scorer, gains_given, gains_of, slots_of
from perpend.learning.scores._counts import Counts
from perpend.learning.scores._gaussian import MOST_PARENTS, RIDGE, Gaussian
from perpend.learning.scores._mixed import Columns, Mixed
from perpend.learning.scores._sets import holds, tags_for

__all__ = [
    "MOST_PARENTS",
    "RIDGE",
    "Columns",
    "Counts",
    "Gaussian",
    "Mixed",
    "Scorer",
    "gains_given",
    "gains_of",
    "holds",
    "slots_of",
    "tags_for",
]
