"""Flexible regressions of one column on the others, which screen and impute before a search."""

from perpend.learning.regression._basis import (
    BEND,
    LINEAR,
    MOST_LEVELS,
    PRODUCT,
    WIGGLE,
    Basis,
    Singles,
    orthonormal,
    width_of,
)
from perpend.learning.regression._imputation import drawn_at_random, imputed
from perpend.learning.regression._inflation import Inflation
from perpend.learning.regression._location_scale import LocationScale
from perpend.learning.regression._neighbourhoods import Neighbourhood, Pair, Screen
from perpend.learning.regression._responses import MOST_SPLITS, response_of
from perpend.learning.regression._stepwise import Covariances, Stepwise

__all__ = [
    "BEND",
    "LINEAR",
    "MOST_LEVELS",
    "MOST_SPLITS",
    "PRODUCT",
    "WIGGLE",
    "Basis",
    "Covariances",
    "Inflation",
    "LocationScale",
    "Neighbourhood",
    "Pair",
    "Screen",
    "Singles",
    "Stepwise",
    "drawn_at_random",
    "imputed",
    "orthonormal",
    "response_of",
    "width_of",
]
