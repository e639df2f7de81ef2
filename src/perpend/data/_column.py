"""One column of a table, coded for counting or for arithmetic."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend.errors import PerpendError
from perpend.graphs.arrays import Flags, Longs
from perpend.messages import Text

CATEGORICAL, NUMERIC = "categorical", "numeric"
WEIGHTS, GROUPS = "weights", "groups"
MAX_STATES = 1_000
_HEAD = 500
"""Most columns show all their states in so many rows."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: str
    """`CATEGORICAL`, `NUMERIC`, or else the reason for which the column is left out."""
    values: NDArray[Any]
    """The numbers of the states as int16, -1 where missing; or floats, NaN where missing."""
    states: tuple[str, ...] = ()
    fault: Text | None = None
    """Why it cannot be read. It is raised only by a job that needs this column."""

    @classmethod
    def left_out(cls, name: str, reason: str, fault: Text | None = None) -> "Column":
        return cls(name, reason, np.empty(0), (), fault)

    @property
    def usable(self) -> bool:
        return self.kind in (CATEGORICAL, NUMERIC)

    def checked(self) -> "Column":
        if self.fault is not None:
            raise PerpendError(self.fault)
        return self

    @property
    def numbered(self) -> bool:
        """Whether its states are all whole numbers."""
        return all(state.lstrip("-").isdecimal() for state in self.states)

    def present(self) -> Flags:
        return self.values >= 0 if self.states else ~np.isnan(self.values)

    @cached_property
    def missing(self) -> int:
        return len(self.values) - int(np.count_nonzero(self.present()))

    def without_rows(self) -> "Column":
        made = Column(self.name, self.kind, np.empty(0, self.values.dtype), self.states, self.fault)
        vars(made)["missing"] = self.missing if self.usable else 0
        return made

    def take(self, rows: Flags | Longs) -> "Column":
        """Some rows, with only the states that occur in them."""
        if not self.usable:
            return self
        values = self.values[rows]
        if self.states:
            return categories(self.name, values, self.states)
        known = values[~np.isnan(values)]
        if not len(known) or known.min() == known.max():
            return Column.left_out(self.name, "constant" if len(known) else "empty")
        return Column(self.name, NUMERIC, values)


def categories(name: str, codes: NDArray[Any], states: tuple[str, ...]) -> Column:
    """Without the states that never occur."""
    counts = np.bincount(codes[:_HEAD] + 1, minlength=len(states) + 1)[1:]
    if len(codes) > _HEAD and not counts.all():
        counts = np.bincount(codes + 1, minlength=len(states) + 1)[1:]
    if np.count_nonzero(counts) < len(states):
        occurs = counts > 0
        codes = np.append(occurs.cumsum() - 1, -1)[codes]
        states = tuple(state for state, kept in zip(states, occurs, strict=True) if kept)
    values = codes.astype(np.int16, copy=False)
    return Column(
        name, CATEGORICAL if states[1:] else "constant" if states else "empty", values, states
    )
