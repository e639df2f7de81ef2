"""Names, states and arrays as users give them in Python: in strings, mappings, lists or pandas."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.names import node_name, not_a_name, show
from perpend.errors import PerpendError
from perpend.graphs import unknown_node
from perpend.messages import Text
from perpend.models._states import States, declared, state_index

_COMMA = re.compile("[,，、]")


def names_in(key: object) -> list[str]:
    """The names in "a, b", or in a tuple, whose names are taken exactly as they are."""
    names = [name.strip() for name in _COMMA.split(key)] if isinstance(key, str) else key
    if not isinstance(names, list | tuple):
        raise not_a_name(key)
    for name in names:
        if not isinstance(name, str):
            raise not_a_name(name)
    if "" in names or len(set(names)) < len(names):
        raise PerpendError(Text("factor.key", key=repr(key)[:60]))
    return list(names)


def declared_states(states: object, index: Mapping[str, int]) -> dict[str, States]:
    """The argument `states` of a model, checked against the nodes in `index`."""
    if not isinstance(states, Mapping | None):
        raise PerpendError(Text("states.mapping", type=type(states).__name__))
    by_name = {node_name(node): value for node, value in (states or {}).items()}
    for name in by_name:
        if name not in index:
            raise unknown_node(name, index)
    return {name: declared(name, value) for name, value in by_name.items()}


def by_state(node: str, states: States, numbers: Mapping[Any, Any]) -> list[Any]:
    """The values of a mapping that names every state, in the states' order."""
    placed = {state_index(node, states, state): number for state, number in numbers.items()}
    if absent := [state for place, state in enumerate(states) if place not in placed]:
        raise PerpendError(Text("states.missing", node=show(node), state=show(absent[0])))
    return [placed[place] for place in range(len(states))]


def with_labels(value: Any) -> Any:
    """A pandas Series, or the rows of a DataFrame, as a mapping, so that the labels count."""
    index = getattr(value, "index", None)
    if not (hasattr(value, "to_dict") and getattr(index, "is_unique", False)):
        return value
    return value.to_dict("index") if hasattr(value, "columns") else value.to_dict()


def float_array(value: object, label: object) -> Floats:
    """A user's CPT, factor or likelihood as an array. An error calls it `label`."""
    if hasattr(value, "to_dict"):
        raise PerpendError(Text("factor.labelled", name=label))
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biufO" and array.size:
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise PerpendError(Text("factor.not_numbers", name=label))
