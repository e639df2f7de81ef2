"""Separation: verdicts, batches, explanations, paths and blankets."""

from perpend.separation._batch import separated_many
from perpend.separation._blanket import Blanket, blanket
from perpend.separation._explain import Explanation, explain
from perpend.separation._path import Path, Step, path_lines
from perpend.separation._paths import paths
from perpend.separation._questions import BadQuestion
from perpend.separation._search import connected
from perpend.separation._verdict import separated

__all__ = [
    "BadQuestion",
    "Blanket",
    "Explanation",
    "Path",
    "Step",
    "blanket",
    "connected",
    "explain",
    "path_lines",
    "paths",
    "separated",
    "separated_many",
]
