"""The arguments of `separated_many`, as the flat arrays that the batch kernels read."""

from collections.abc import Iterable, Mapping, Set
from itertools import repeat
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from perpend.errors import PerpendError
from perpend.graphs import Core, ask
from perpend.graphs.arrays import Ints, ints
from perpend.messages import Text

_SIDES = ("x", "y", "given")


class BadQuestion(PerpendError):
    """Question number `place` of a batch is at fault, for the reason `cause`."""

    def __init__(self, place: int, cause: object) -> None:
        super().__init__(place, cause)
        self.place, self.cause = place, cause

    def __str__(self) -> str:
        return str(Text("batch.question", place=self.place, cause=self.cause))


class Questions(Protocol):
    count: int

    def part(self, start: int, stop: int) -> tuple[Ints, Ints]:
        """`ids` and `cuts`: question start + q is cut out of `ids` by cuts[3q:3q+4]."""


def questions_of(core: Core, x: object, y: object, given: object) -> Questions:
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
    count = max(counts.values())
    arrays = [column for column in columns if isinstance(column, np.ndarray)]
    if len(arrays) == 3 - nothing:
        return _Arrays(core, count, [*arrays, np.empty((count, 0), np.int32)][:3])
    return _Lists(core, count, columns)


def explain_fault(core: Core, questions: Questions, place: int) -> BadQuestion:
    """The error of a question that a kernel found invalid."""
    ids, cuts = questions.part(place, place + 1)
    sides = (ids[cuts[side] : cuts[side + 1]] for side in range(3))
    try:
        ask(core, *(core.named(side[side >= 0]) for side in sides))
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
    if array.ndim not in (1, 2) or (array.size and array.dtype.kind not in "iuUOT"):
        shape = f"{array.ndim}-D {array.dtype}"
        raise PerpendError(Text("batch.column", side=side, type=shape))
    if array.dtype.kind in "iu":
        return array[:, None] if array.ndim == 1 else array
    return array.tolist()


def _out_of_range(core: Core, value: object) -> Text:
    return Text("batch.position", value=int(value), last=len(core.names) - 1)  # type: ignore[call-overload]


class _Arrays:
    """Positions in integer arrays. Each worker copies and checks only its own part."""

    def __init__(self, core: Core, count: int, columns: list[NDArray[Any]]) -> None:
        self.count = count
        self._core = core
        self._columns = columns
        self._cuts = ints([])

    def part(self, start: int, stop: int) -> tuple[Ints, Ints]:
        parts = [column[start:stop] for column in self._columns]
        nodes = len(self._core.names)
        if any(part.size and (part.min() < -1 or part.max() >= nodes) for part in parts):
            rows = np.concatenate(parts, axis=1, dtype=object)
            row, column = np.argwhere((rows < -1) | (rows >= nodes))[0]
            raise BadQuestion(start + int(row), _out_of_range(self._core, rows[row, column]))
        ids = np.empty((stop - start, sum(part.shape[1] for part in parts)), np.int32)
        np.concatenate(parts, axis=1, out=ids, casting="unsafe")
        cuts = self._cuts
        if len(cuts) <= 3 * len(ids):
            widths = np.tile([part.shape[1] for part in parts], len(ids))
            cuts = self._cuts = ints(np.concatenate([[0], widths.cumsum()]))
        return ids.ravel(), cuts


class _Lists:
    """Names, or positions, in Python lists; an entry is one node or any number of them."""

    def __init__(self, core: Core, count: int, columns: list[Any]) -> None:
        self.count = count
        self._core = core
        entries = [
            repeat(column or (), count) if isinstance(column, str | None) else column
            for column in columns
        ]
        index = core.index
        ids: list[int] = []
        cuts = [0]
        try:
            for question in zip(*entries, strict=True):
                for entry in question:
                    if isinstance(entry, str | bytes) or not hasattr(entry, "__iter__"):
                        entry = () if entry is None else (entry,)
                    for node in entry:
                        known = index.get(node) if type(node) is str else None
                        ids.append(self._position(node) if known is None else known)
                    cuts.append(len(ids))
        except PerpendError as error:
            raise BadQuestion((len(cuts) - 1) // 3, error) from None
        self._ids, self._cuts = ints(ids), ints(cuts)

    def _position(self, node: object) -> int:
        if isinstance(node, bool) or not isinstance(node, int | np.integer):
            return self._core.position(node)
        if not -1 <= node < len(self._core.names):
            raise PerpendError(_out_of_range(self._core, node))
        return int(node)

    def part(self, start: int, stop: int) -> tuple[Ints, Ints]:
        return self._ids, self._cuts[3 * start : 3 * stop + 1]
