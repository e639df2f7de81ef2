"""Covariate adjustment: which sets give the total effect of an exposure, and why others fail."""

from perpend.reasoning.effects._check import AdjustmentCheck, check_adjustment
from perpend.reasoning.effects._effect import Effect
from perpend.reasoning.effects._sets import (
    adjustment_obstacle,
    adjustment_sets,
    smallest_adjustment_set,
)
from perpend.reasoning.effects._variance import Optimum, optimal_adjustment_set, optimum

__all__ = [
    "AdjustmentCheck",
    "Effect",
    "Optimum",
    "adjustment_obstacle",
    "adjustment_sets",
    "check_adjustment",
    "optimal_adjustment_set",
    "optimum",
    "smallest_adjustment_set",
]
