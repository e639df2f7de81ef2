"""The arguments of `separated_many`, as the flat arrays that the batch kernels read."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from perpend._support.arrays import Longs
from perpend.errors import PerpendError
from perpend.graphs import Core, ask
from perpend.messages import Text
from perpend.separation._verdict import Sides

_SIDES = ("x", "y", "given")


class BadQuestion(PerpendError):
    """Question number `args[0]` of a batch is at fault, for the reason `args[1]`."""

    def __str__(self) -> str:
        return str(Text("batch.question", place=self.args[0], cause=self.args[1]))


class _Side(Protocol):
    def part(self, start: int, stop: int) -> tuple[Longs, Longs]:
        """`ids` and `cuts`: question start + q has the nodes ids[cuts[q] : cuts[q + 1]]."""

    def entry(self, place: int) -> Iterable[object]:
        """The nodes of one question, as they were given."""


class Questions:
    def __init__(self, core: Core, x: object, y: object, given: object) -> None:
        nothing = given is None or (isinstance(given, tuple | list) and not given)
        columns = [_column(x, "x"), _column(y, "y"), None if nothing else _column(given, "given")]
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
        self._sides = [self._side(column) for column in columns]

    def _side(self, column: Any) -> _Side:
        if isinstance(column, list):
            return _Lists(self._core, column)
        if isinstance(column, np.ndarray):
            return _Rows(column)
        row = np.array([] if column is None else [self._core.position(column)], np.int64)
        return _Rows(np.broadcast_to(row, (self.count, len(row))))

    def part(self, start: int, stop: int) -> Sides:
        return Sides(*(array for side in self._sides for array in side.part(start, stop)))

    def fault(self, place: int) -> BadQuestion:
        """The error of a question that a kernel found invalid."""
        core = self._core
        sides = [side.entry(place) for side in self._sides]
        try:
            sets = [[_position(core, node) for node in side] for side in sides]
            ask(core, *([core.names[node] for node in nodes if node >= 0] for nodes in sets))
        except PerpendError as error:
            return BadQuestion(place, error)
        raise AssertionError("a kernel refused a sound question")


def _column(values: Any, side: str) -> Any:
    """One name for all questions, a 2-D integer array, or a list with an entry a question."""
    if isinstance(values, str):
        return values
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


def _position(core: Core, node: object) -> int:
    if isinstance(node, bool) or not isinstance(node, int | np.integer):
        return core.position(node)
    if not -1 <= node < len(core.names):
        raise PerpendError(Text("batch.position", value=int(node), last=len(core.names) - 1))
    return int(node)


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

    def entry(self, place: int) -> Iterable[object]:
        return list(self._rows[place])


class _Lists:
    """Names, or positions, in a Python list; an entry is one node or any number of them."""

    def __init__(self, core: Core, entries: list[Any]) -> None:
        index = core.index
        ids: list[int] = []
        cuts = [0]
        for entry in entries:
            if isinstance(entry, str | bytes) or not hasattr(entry, "__iter__"):
                entry = () if entry is None else (entry,)
            for node in entry:
                known = index.get(node) if type(node) is str else None
                ids.append(_placed(core, node, len(cuts) - 1) if known is None else known)
            cuts.append(len(ids))
        self._ids, self._cuts = np.array(ids, np.int64), np.array(cuts, np.int64)

    def part(self, start: int, stop: int) -> tuple[Longs, Longs]:
        return self._ids, self._cuts[start : stop + 1]

    def entry(self, place: int) -> Iterable[object]:
        return list(self._ids[self._cuts[place] : self._cuts[place + 1]])


def _placed(core: Core, node: object, place: int) -> int:
    try:
        return _position(core, node)
    except PerpendError as error:
        raise BadQuestion(place, error) from None
