"""Checks of the names, choices and numbers that callers pass."""

import math
from collections.abc import Collection, Iterable, Set
from numbers import Integral, Real
from typing import Any

import numpy as np

from perpend._support.names import name_of, node_name, not_a_name
from perpend.errors import PerpendError
from perpend.messages import Text

Node = str | int | np.integer[Any] | tuple[Any, ...]
"""A name. An integer or a tuple stands for the node of a networkx graph that it was."""

Nodes = Node | Iterable[Node]
"""One node, or any iterable of them as a set of nodes."""

_COLLECTIONS = (tuple, list, set, frozenset)


def node_names(nodes: Any, known: Collection[str] | None = None) -> list[str]:
    """The names in a `Nodes` argument, in an order that no hash seed changes. None is no node.

    Only strings are accepted, unless the names of a graph are `known`. Then integers and tuples
    are too, and those names decide whether a tuple is one node or a set of nodes.
    """
    if type(nodes) is str:
        return [nodes]
    if nodes is None or (type(nodes) in _COLLECTIONS and not nodes):
        return []
    if isinstance(nodes, np.ndarray):
        nodes = nodes.tolist()
    names = members_of(nodes, known or ())
    for place, name in enumerate(names):
        if not isinstance(name, str):
            if known is None:
                raise not_a_name(name)
            names[place] = node_name(name)
    return sorted(names) if len(names) > 1 and isinstance(nodes, Set) else names


def members_of(nodes: Any, known: Collection[str]) -> list[Any]:
    """The members of a set of nodes, or else the one node, as they were given."""
    if isinstance(nodes, (str, bytes)) or not hasattr(nodes, "__iter__"):
        return [nodes]
    if isinstance(nodes, tuple) and nodes and known and _is_one_node(nodes, known):
        return [nodes]
    return list(nodes)


def _is_one_node(value: tuple[Any, ...], known: Collection[str]) -> bool:
    """Whether a tuple is a node, rather than a set of nodes. Raises if it could be either."""
    are_nodes = [name_of(member) in known for member in value]
    if name_of(value) not in known:
        # A point that is missing from a grid is reported as such, and not by its coordinates.
        return not any(are_nodes) and has_tuple_names(known)
    if all(are_nodes):
        raise PerpendError(Text("name.tuple", value=name_of(value)[:60]))
    return True


def has_tuple_names(names: Iterable[str]) -> bool:
    """Whether any of the names may be that of a tuple, named or not."""
    return any(name.endswith(")") for name in names)


def one_of(value: object, choices: tuple[object, ...]) -> None:
    """Raise unless the value is among the choices, and of the same type."""
    if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
        raise PerpendError(
            Text("choice.unknown", value=repr(value)[:60], choices=", ".join(map(str, choices)))
        )


def generator(seed: object) -> np.random.Generator:
    """The random generator for a `seed` argument."""
    return np.random.default_rng(whole_number("seed", seed, 0, np.inf))


def whole_number(what: str, value: object, least: int, most: float = 1e15) -> int:
    """The argument called `what` as an int. Raises unless it is from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise PerpendError(Text("number.whole", what=what, least=least, value=repr(value)[:60]))
    if int(value) > most:
        raise PerpendError(Text("number.large", what=what, limit=int(most)))
    return int(value)


def positive_number(what: str, value: object, most: float = math.inf) -> float:
    """The argument called `what` as a float. Raises unless it is finite and in (0, `most`]."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise PerpendError(Text("number.positive", what=what, value=repr(value)[:60]))
    if float(value) > most:
        raise PerpendError(Text("number.large", what=what, limit=most))
    return float(value)
