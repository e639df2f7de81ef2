"""Checks of the numbers that callers pass."""

import math
from numbers import Integral, Real

import numpy as np

from perpend.errors import PerpendError
from perpend.messages import Text


def generator(seed: object) -> np.random.Generator:
    return np.random.default_rng(whole_number("seed", seed, 0, np.inf))


def whole_number(what: str, value: object, least: int, most: float = 1e15) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise PerpendError(Text("number.whole", what=what, least=least, value=repr(value)[:60]))
    if int(value) > most:
        raise PerpendError(Text("number.large", what=what, limit=int(most)))
    return int(value)


def positive_number(what: str, value: object, most: float = math.inf) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise PerpendError(Text("number.positive", what=what, value=repr(value)[:60]))
    if float(value) > most:
        raise PerpendError(Text("number.large", what=what, limit=most))
    return float(value)
