"""The names of a variable's states, and how people refer to one."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from numbers import Integral

import numpy as np

from perpend._support.names import listing, near_names, show
from perpend.errors import PerpendError
from perpend.messages import Text

States = tuple[str, ...]
StateNames = Mapping[str, int | Sequence[str]]

MAX_STATES = 100_000


@cache
def numbered(count: int) -> States:
    """The default states: "0", "1", ..."""
    return tuple(map(str, range(count)))


def state_name(value: object) -> str | None:
    """A state is a string. A whole number or a bool stands for its text."""
    if isinstance(value, str | bool | np.bool_ | Integral):
        return str(value)
    return None


def declared(node: str, states: object) -> States:
    """The states in a list of names, or so many numbered ones."""
    if isinstance(states, Integral) and 1 <= int(states) <= MAX_STATES:
        return numbered(int(states))
    names = []
    if isinstance(states, Iterable) and not isinstance(states, str | bytes | Set):
        names = [state_name(state) or "" for state in states]
    if not 0 < len(names) <= MAX_STATES or "" in names or len(set(names)) < len(names):
        raise PerpendError(
            Text("states.bad", node=show(node), value=repr(states)[:60], limit=MAX_STATES)
        )
    return tuple(names)


def find_state(states: States, state: object) -> int | None:
    """The position of a state, or None. False and True also stand for the states "0" and "1"."""
    name = state_name(state)
    if name in states:
        return states.index(name)
    if isinstance(state, bool | np.bool_) and states == numbered(2):
        return int(state)
    return None


def unknown_state(node: str, states: States, state: object) -> Text:
    """The message for a state that a node lacks, with the nearest one that it has."""
    name = state_name(state) or repr(state)
    near = near_names(name, states)[:1]
    hint = Text("name.near", names=show(near[0])) if near else ""
    blanks = {"node": show(node), "state": show(name[:60]), "states": listing(states)}
    return Text("states.unknown", hint=hint, **blanks)


def state_index(node: str, states: States, state: object) -> int:
    """The position of a state, which the node must have."""
    place = find_state(states, state)
    if place is None:
        raise PerpendError(unknown_state(node, states, state))
    return place
