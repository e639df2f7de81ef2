"""Checks of the names, choices and numbers that callers pass."""

import math
from collections.abc import Iterable, Set
from numbers import Integral, Real
from typing import Any

import numpy as np

from perpend._support.names import not_a_name
from perpend.errors import PerpendError
from perpend.messages import Text

Nodes = str | Iterable[str]
"""One string is one node; any other iterable is a set of nodes."""


_COLLECTIONS = (tuple, list, set, frozenset)


def node_names(nodes: Any) -> list[str]:
    """The names in a `Nodes` argument; None is no node."""
    if type(nodes) is str:
        return [nodes]
    if nodes is None or (type(nodes) in _COLLECTIONS and not nodes):
        return []
    if isinstance(nodes, np.ndarray):
        nodes = nodes.tolist()
    several = hasattr(nodes, "__iter__") and not isinstance(nodes, (str, bytes))
    names = list(nodes) if several else [nodes]
    for name in names:
        if not isinstance(name, str):
            raise not_a_name(name)
    return sorted(names) if len(names) > 1 and isinstance(nodes, Set) else names


def one_of(value: object, choices: tuple[object, ...]) -> None:
    if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
        raise PerpendError(
            Text("choice.unknown", value=repr(value)[:60], choices=", ".join(map(str, choices)))
        )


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
