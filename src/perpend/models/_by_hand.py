"""Tables as people write them in Python, turned into arrays."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from perpend._support.arrays import Floats
from perpend._support.names import not_a_name, show
from perpend.errors import PerpendError
from perpend.graphs import Graph, Marks, core_of, unknown_node
from perpend.graphs.arrays import ARROW, Edges
from perpend.messages import Text
from perpend.models._factors import Factors, check_cells
from perpend.models._model import numbers_in, with_labels
from perpend.models._states import States, declared, numbered, state_index

_BAR, _COMMA = re.compile("[|｜]"), re.compile("[,，、]")


def names_in(key: object) -> list[str]:
    """The names in "a, b", or in a tuple, which takes them exactly as they are."""
    names = [name.strip() for name in _COMMA.split(key)] if isinstance(key, str) else key
    if not isinstance(names, list | tuple):
        raise not_a_name(key)
    for name in names:
        if not isinstance(name, str):
            raise not_a_name(name)
    if "" in names or len(set(names)) < len(names):
        raise PerpendError(Text("table.key", key=repr(key)[:60]))
    return list(names)


def declared_states(states: object, index: Mapping[str, int]) -> dict[str, States]:
    if not isinstance(states, Mapping | None):
        raise PerpendError(Text("states.mapping", type=type(states).__name__))
    for name in states or ():
        if name not in index:
            raise unknown_node(name, index) if isinstance(name, str) else not_a_name(name)
    return {name: declared(name, value) for name, value in (states or {}).items()}


def row_label(names: Sequence[str], states: Sequence[States], scope: list[int], row: int) -> str:
    """`p(shake | quake=0, truck=1)`."""
    given = []
    for parent in reversed(scope[:-1]):
        row, state = divmod(row, len(states[parent]))
        given.append(f"{show(names[parent])}={show(states[parent][state])}")
    node = show(names[scope[-1]])
    return f"p({node} | {', '.join(reversed(given))})" if given else f"p({node})"


def read_families(tables: object, named: object) -> tuple[dict[str, int], list[States], Factors]:
    """The arguments of `BayesianNetwork`, as those of `network_of`."""
    if not isinstance(tables, Mapping) or not tables:
        raise PerpendError(Text("table.mapping"))
    families = [_family(key) for key in tables]
    index: dict[str, int] = {}
    for node, _ in families:
        if node in index:
            raise PerpendError(Text("table.twice", node=show(node)))
        index[node] = len(index)
    for node, parents in families:
        if missing := [parent for parent in parents if parent not in index]:
            cause = unknown_node(missing[0], index)
            raise PerpendError(Text("table.no_parent", node=show(node), cause=cause))

    names, known = list(index), declared_states(named, index)
    scopes = [[*map(index.__getitem__, parents), index[node]] for node, parents in families]
    values = list(map(with_labels, tables.values()))
    states: list[States] = [()] * len(names)
    arrays = [np.empty(0)] * len(names)
    for place in _parents_first(names, scopes):
        reader = _Table(names, states, scopes[place], known.get(names[place]))
        arrays[place] = reader.read(values[place])
    check_cells(sum(array.size for array in arrays), Text("what.tables"))
    return index, states, Factors.of([len(each) for each in states], scopes, arrays)


def _family(key: object) -> tuple[str, list[str]]:
    match key:
        case str():
            node, *rest = _BAR.split(key, 1)
            return names_in([node.strip()])[0], names_in(rest[0]) if rest else []
        case (node, tuple() as parents):
            return names_in([node])[0], names_in(parents)
    raise PerpendError(Text("table.key", key=repr(key)[:60]))


def _parents_first(names: list[str], scopes: list[list[int]]) -> list[int]:
    pairs = [(parent, scope[-1]) for scope in scopes for parent in scope[:-1]]
    index = {name: place for place, name in enumerate(names)}
    order: list[int] = core_of(Graph(index, Edges.of_pairs(pairs, ARROW), Marks())).order.tolist()
    return order


class _Table:
    """Reads one node's table, once its parents' states are known, and settles its own."""

    def __init__(
        self, names: list[str], states: list[States], scope: list[int], own: States | None
    ) -> None:
        self._names, self._states, self._scope, self._own = names, states, scope, own
        self._node = names[scope[-1]]
        self._shape = tuple(len(states[parent]) for parent in scope[:-1])
        self._rows = math.prod(self._shape)

    def read(self, value: object) -> Floats:
        if isinstance(value, Mapping):
            rows = self._keyed(value) if self._shape else [value]
            value = [self._row(row) for row in rows]
        elif isinstance(value, list | tuple) and any(hasattr(row, "keys") for row in value):
            value = [self._row(row) for row in value]
        array = numbers_in(value, show(self._node))
        row_shapes = self._shape, (self._rows,)
        if array.shape[:-1] in row_shapes and array.ndim:
            width = array.shape[-1]
        elif array.shape in row_shapes and self._own in (None, numbered(2)):
            if array.max() > 1:
                label = self._label(int(array.argmax()))
                raise PerpendError(Text("row.above_one", row=label, value=array.max()))
            array, width = np.stack([1 - array, array], axis=-1), 2
        else:
            width = 0
        own = self._own or numbered(width or 2)
        if width != len(own) and array.shape in row_shapes:
            raise PerpendError(Text("table.whole_rows", node=show(self._node)))
        if width != len(own):
            shapes = {"found": str(array.shape), "wanted": str((*self._shape, len(own)))}
            raise PerpendError(Text("table.shape", table=show(self._node), **shapes))
        self._states[self._scope[-1]] = own
        return array

    def _keyed(self, rows: Mapping[Any, Any]) -> Iterable[object]:
        parents = self._scope[:-1]
        placed: dict[int, object] = {}
        for key, row in rows.items():
            parts = key if isinstance(key, tuple) else (key,)
            if len(parts) != len(parents):
                raise PerpendError(Text("row.key", node=show(self._node), count=len(parents)))
            place = 0
            for parent, state in zip(parents, parts, strict=True):
                known = self._states[parent]
                place = place * len(known) + state_index(self._names[parent], known, state)
            if place in placed:
                raise PerpendError(Text("row.twice", row=self._label(place)))
            placed[place] = row
        if len(placed) < self._rows:
            absent = next(place for place in range(self._rows) if place not in placed)
            raise PerpendError(Text("row.missing", row=self._label(absent)))
        return map(placed.__getitem__, range(self._rows))

    def _row(self, row: object) -> object:
        if not isinstance(row := with_labels(row), Mapping):
            return row
        own = self._own = self._own or declared(self._node, list(row))
        return by_state(self._node, own, row)

    def _label(self, row: int) -> str:
        return row_label(self._names, self._states, self._scope, row)


def by_state(node: str, states: States, numbers: Mapping[Any, Any]) -> list[Any]:
    """The values of a mapping that names every state, in the states' order."""
    placed = {state_index(node, states, state): number for state, number in numbers.items()}
    if absent := [state for place, state in enumerate(states) if place not in placed]:
        raise PerpendError(Text("states.missing", node=show(node), state=show(absent[0])))
    return [placed[place] for place in range(len(states))]
