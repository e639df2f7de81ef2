"""Separation: verdicts, batches, explanations, paths, blankets and separators."""

from perpend.separation._batch import separated_many
from perpend.separation._blanket import Blanket, blanket
from perpend.separation._corridor import corridor
from perpend.separation._cuts import Costs, Cuts, checked_terms, costs_of
from perpend.separation._explain import Explanation, explain
from perpend.separation._obstacle import Exhibit, Obstacle, obstacle_to
from perpend.separation._pairs import boundary, separable_pairs
from perpend.separation._path import Path, Step, open_path, path_lines, ways_down
from perpend.separation._paths import list_paths, paths
from perpend.separation._questions import BadQuestion
from perpend.separation._search import (
    COLLIDE,
    GOAL,
    THROUGH,
    Evidence,
    Reach,
    between,
    connected,
    reached_from,
    way_to,
)
from perpend.separation._separators import (
    minimal_separators,
    separator_obstacle,
    smallest_separator,
)
from perpend.separation._solutions import every_solution
from perpend.separation._stops import stops
from perpend.separation._verdict import separated

__all__ = [
    "COLLIDE",
    "GOAL",
    "THROUGH",
    "BadQuestion",
    "Blanket",
    "Costs",
    "Cuts",
    "Evidence",
    "Exhibit",
    "Explanation",
    "Obstacle",
    "Path",
    "Reach",
    "Step",
    "between",
    "blanket",
    "boundary",
    "checked_terms",
    "connected",
    "corridor",
    "costs_of",
    "every_solution",
    "explain",
    "list_paths",
    "minimal_separators",
    "obstacle_to",
    "open_path",
    "path_lines",
    "paths",
    "reached_from",
    "separable_pairs",
    "separated",
    "separated_many",
    "separator_obstacle",
    "smallest_separator",
    "stops",
    "way_to",
    "ways_down",
]
