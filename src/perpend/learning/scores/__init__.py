"""Scores of families, one module a score. `_score.py` says what the search asks of them."""

from perpend.learning.scores._counts import Counts
from perpend.learning.scores._design import Design
from perpend.learning.scores._gaussian import Gaussian
from perpend.learning.scores._mixed import Mixed
from perpend.learning.scores._score import MOST_PARENTS, Score, Scorer, gains_of
from perpend.learning.scores._sets import holds, tags_for

__all__ = [
    "MOST_PARENTS",
    "Counts",
    "Design",
    "Gaussian",
    "Mixed",
    "Score",
    "Scorer",
    "gains_of",
    "holds",
    "tags_for",
]
