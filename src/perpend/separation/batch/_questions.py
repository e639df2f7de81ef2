"""The arguments of `separated_many`, as the flat arrays that the batch kernels read."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from perpend._support.arguments import members_of
from perpend._support.arrays import Longs
from perpend._support.names import is_integer, name_of, node_name, show
from perpend.errors import PerpendError, warn
from perpend.graphs import Core, ask
from perpend.messages import Text
from perpend.separation._verdict import Sides

_SIDES = ("x", "y", "given")
_BLOCK = 1024
"""So many sets of names stay in the processor's cache from one pass over them to the next."""


class BadQuestion(PerpendError):
    """Question number `args[0]` of a batch is at fault, for the reason `args[1]`."""

    def __str__(self) -> str:
        return str(Text("batch.question", place=self.args[0], cause=self.args[1]))


class _Side(Protocol):
    """The X, the Y or the Z of every question."""

    def part(self, start: int, stop: int) -> tuple[Longs, Longs]:
        """`ids` and `cuts`: question start + q has the nodes ids[cuts[q] : cuts[q + 1]]."""

    def entry(self, place: int) -> Iterable[int]:
        """The positions of one question, with any padding."""


class Questions:
    """The three sides of a batch. Names are checked here, and the rest by the kernels."""

    def __init__(self, core: Core, x: object, y: object, given: object) -> None:
        nothing = given is None or (isinstance(given, tuple | list) and not given)
        columns = [_column(core, x, "x"), _column(core, y, "y")]
        columns.append(None if nothing else _column(core, given, "given"))
        counts = {
            side: len(column)
            for side, column in zip(_SIDES, columns, strict=True)
            if not isinstance(column, str | None)
        }
        if not counts:
            raise PerpendError(Text("batch.single"))
        if len(set(counts.values())) > 1:
            lengths = ", ".join(f"{side}: {count:,}" for side, count in counts.items())
            raise PerpendError(Text("batch.lengths", lengths=lengths))
        self.count = max(counts.values())
        self._core = core
        has_positions = any(isinstance(column, np.ndarray) for column in columns)
        self._integers_are_nodes = core.marks.integer_nodes and not has_positions
        if has_positions and core.marks.integer_nodes and not core.derived(_numbered_in_order):
            warn(Text("batch.positions"))
        self._sides = [self._side(column) for column in columns]

    def _side(self, column: Any) -> _Side:
        if isinstance(column, list):
            try:
                return _flatten_names(self._core, column)
            except (KeyError, TypeError):
                return self._flatten_any(column)
        if isinstance(column, np.ndarray):
            return _Rows(column)
        row = np.array([] if column is None else [self._core.position(column)], np.int64)
        return _Rows(np.broadcast_to(row, (self.count, len(row))))

    def _flatten_any(self, entries: list[Any]) -> "_Ragged":
        """Take entries of any shape one by one, and name the question of the first bad node."""
        core = self._core
        index, set_types = core.index, core.set_types
        ids: list[int] = []
        cuts = [0]
        try:
            for entry in entries:
                if type(entry) not in set_types:
                    entry = () if entry is None else members_of(entry, index)
                for node in entry:
                    known = index.get(node) if type(node) is str else None
                    ids.append(self._position_in_list(node) if known is None else known)
                cuts.append(len(ids))
        except PerpendError as error:
            raise BadQuestion(len(cuts) - 1, error) from None
        return _Ragged(np.array(ids, np.int64), np.array(cuts, np.int64))

    def _position_in_list(self, node: Any) -> int:
        """An integer in a list is a node where the graph came with integer nodes.

        In any other graph, or beside an array of positions, it is a position as well. It is then
        refused if it is also the name of another node.
        """
        core = self._core
        if self._integers_are_nodes or not is_integer(node):
            return core.position(node)
        named = core.index.get(str(node))
        if named is None:
            return _checked_position(core, node)
        if named != node and 0 <= node < len(core.names):
            other = show(core.names[node])
            raise PerpendError(Text("batch.ambiguous", value=int(node), other=other))
        return named

    def part(self, start: int, stop: int) -> Sides:
        """The questions from `start` up to `stop`."""
        return Sides(*(array for side in self._sides for array in side.part(start, stop)))

    def fault(self, place: int) -> BadQuestion:
        """The error of a question that a kernel found invalid."""
        core = self._core
        sides = [side.entry(place) for side in self._sides]
        try:
            ask(core, *(_names_at(core, side) for side in sides))
        except PerpendError as error:
            return BadQuestion(place, error)
        raise AssertionError("a kernel refused a sound question")


def _numbered_in_order(core: Core) -> bool:
    return all(name == str(position) for position, name in enumerate(core.names))


def _column(core: Core, values: Any, side: str) -> Any:
    """One name for all questions, a 2-D integer array, or a list with an entry for each."""
    if isinstance(values, str) or type(values) is list:
        return values
    if (is_integer(values) and core.marks.integer_nodes) or _is_tuple_node(core, values):
        return node_name(values)
    if isinstance(values, Set | Mapping | bytes) or not isinstance(values, Iterable):
        raise PerpendError(Text("batch.column", side=side, type=type(values).__name__))
    if not hasattr(values, "__array__"):
        return list(values)
    array = np.asarray(values)
    if hasattr(values, "filled") and array.dtype.kind in "iu":  # What is masked is padding.
        array = np.ma.filled(np.ma.asarray(values, np.int64), -1)
    if array.ndim not in (1, 2) or (array.size and array.dtype.kind not in "iuUOT"):
        shape = f"{array.ndim}-D {array.dtype}"
        raise PerpendError(Text("batch.column", side=side, type=shape))
    if array.dtype.kind in "iu":
        return array[:, None] if array.ndim == 1 else array
    return array.tolist()


def _is_tuple_node(core: Core, value: object) -> bool:
    """Whether a tuple is one node, rather than a column with an entry for each question."""
    return (
        isinstance(value, tuple)
        and name_of(value) in core.index
        and len(members_of(value, core.index)) == 1
    )


def _checked_position(core: Core, position: int) -> int:
    if not -1 <= position < len(core.names):
        raise PerpendError(Text("batch.position", value=int(position), last=len(core.names) - 1))
    return int(position)


def _names_at(core: Core, positions: Iterable[int]) -> list[str]:
    return [core.names[place] for place in positions if _checked_position(core, place) >= 0]


class _Rows:
    """Positions in a 2-D integer array. The kernels read an int64 one in place, and check it."""

    def __init__(self, rows: NDArray[Any]) -> None:
        self._rows = rows
        self._cuts = np.empty(0, np.int64)

    def part(self, start: int, stop: int) -> tuple[Longs, Longs]:
        rows, cuts = self._rows[start:stop], self._cuts
        if rows.dtype.kind == "u" and rows.dtype.itemsize == 8:  # The largest would turn into -1.
            rows = rows.clip(max=1 << 62)
        if len(cuts) <= len(rows):
            cuts = self._cuts = np.arange(len(rows) + 1, dtype=np.int64) * rows.shape[1]
        return np.require(rows, np.int64, ("C", "A", "W")).ravel(), cuts

    def entry(self, place: int) -> Iterable[int]:
        return list(self._rows[place])


class _Ragged:
    """Sets of any size, end to end: question q has the positions `ids[cuts[q] : cuts[q + 1]]`."""

    def __init__(self, ids: Longs, cuts: Longs) -> None:
        self._ids, self._cuts = ids, cuts

    def part(self, start: int, stop: int) -> tuple[Longs, Longs]:
        return self._ids, self._cuts[start : stop + 1]

    def entry(self, place: int) -> Iterable[int]:
        return list(self._ids[self._cuts[place] : self._cuts[place + 1]])


def _flatten_names(core: Core, entries: Sequence[Any]) -> _Side:
    """The fast path, with no Python code run for an entry. Each is a name, or each a set of names.

    Raises KeyError or TypeError on anything else.
    """
    position_of = core.index.__getitem__
    if not entries or isinstance(entries[0], str):
        return _Rows(np.fromiter(map(position_of, entries), np.int64, len(entries))[:, None])
    sizes, names = [0], list[str]()
    for start in range(0, len(entries), _BLOCK):
        block = entries[start : start + _BLOCK]
        if not core.set_types.issuperset(map(type, block)):
            raise TypeError("not every entry is a set")
        sizes += map(len, block)
        names += chain.from_iterable(block)
    ids = np.fromiter(map(position_of, names), np.int64, len(names))
    return _Ragged(ids, np.fromiter(sizes, np.int64, len(sizes)).cumsum())
