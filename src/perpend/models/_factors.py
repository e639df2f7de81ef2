"""The array form of a model, which every inference kernel reads.

Variables are the numbers 0..n-1. Factor f is over `scopes[scope_cuts[f] : scope_cuts[f + 1]]`, and
its table is `values[value_cuts[f] : value_cuts[f + 1]]`, with the last variable changing fastest.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._jit import Kernel
from perpend._support.arrays import Flags, Floats, Longs
from perpend.errors import PerpendError
from perpend.messages import Text, byte_size

MAX_CELLS = 1 << 28
"""Of all the tables of a model, or of one junction tree: 2 GiB."""
MAX_SCOPE = 60
"""Nodes in one table. numpy has 64 axes, and only nodes of one state get a table so far."""


def check_cells(cells: float, what: object) -> None:
    if cells > MAX_CELLS:
        sizes = {"size": byte_size(8 * cells), "limit": byte_size(8 * MAX_CELLS)}
        raise PerpendError(Text("model.too_large", what=what, **sizes))


def check_scope(nodes: int) -> None:
    if nodes > MAX_SCOPE:
        raise PerpendError(Text("limit.scope", limit=MAX_SCOPE))


def cuts_of(lengths: object) -> Longs:
    """Where each of some consecutive pieces starts, and where the last one ends."""
    counts = np.asarray(lengths, np.int64)
    cuts = np.zeros(len(counts) + 1, np.int64)
    counts.cumsum(out=cuts[1:])
    return cuts


def spans(starts: NDArray[Any], lengths: NDArray[Any]) -> Longs:
    """The ranges with these starts and lengths, end to end."""
    cuts = cuts_of(lengths)
    return np.asarray(np.arange(cuts[-1]) + np.repeat(starts - cuts[:-1], lengths))


@dataclass(frozen=True, eq=False)
class Factors:
    sizes: Longs
    """How many states each variable has."""
    scope_cuts: Longs
    scopes: Longs
    value_cuts: Longs
    values: Floats

    @classmethod
    def of(
        cls, sizes: object, scopes: Sequence[Sequence[int]], tables: Iterable[NDArray[Any]]
    ) -> "Factors":
        flat = [table.ravel() for table in tables]
        return cls(
            np.asarray(sizes, np.int64),
            cuts_of([len(scope) for scope in scopes]),
            np.fromiter(chain.from_iterable(scopes), np.int64),
            cuts_of([len(table) for table in flat]),
            np.concatenate([np.empty(0), *flat]),
        )

    @classmethod
    def unary(cls, sizes: Longs, variables: Longs, weights: Floats) -> "Factors":
        """A factor for each of `variables`, out of `weights` for the states of all variables."""
        values = weights[spans(cuts_of(sizes)[variables], sizes[variables])]
        one_each = np.arange(len(variables) + 1, dtype=np.int64)
        return cls(sizes, one_each, variables, cuts_of(sizes[variables]), values)

    def __len__(self) -> int:
        return len(self.scope_cuts) - 1

    def scope(self, factor: int) -> list[int]:
        scope: list[int] = self.scopes[
            self.scope_cuts[factor] : self.scope_cuts[factor + 1]
        ].tolist()
        return scope

    def table(self, factor: int) -> Floats:
        """A view that cannot be written to, with an axis for each variable."""
        view = self.values[self.value_cuts[factor] : self.value_cuts[factor + 1]]
        view.flags.writeable = False
        return view.reshape(self.sizes[self.scope(factor)])

    @cached_property
    def state_cuts(self) -> Longs:
        """Where each variable starts in an array with an entry for every state of every one."""
        return cuts_of(self.sizes)

    @cached_property
    def owners(self) -> Longs:
        """The factor of each entry of `scopes`."""
        return np.repeat(np.arange(len(self), dtype=np.int64), np.diff(self.scope_cuts))

    @cached_property
    def strides(self) -> Longs:
        """For each entry of `scopes`, how far apart its states lie in the table."""
        strides = np.empty_like(self.scopes)
        _stride.for_loops(len(strides))(self.sizes, self.scope_cuts, self.scopes, strides)
        return strides

    @cached_property
    def entries(self) -> tuple[Longs, Longs]:
        """Cuts, and the places in `scopes` at which each variable stands."""
        counts = np.bincount(self.scopes, minlength=len(self.sizes))
        return cuts_of(counts), np.argsort(self.scopes, kind="stable").astype(np.int64, copy=False)

    def each(self, combine: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """Something like `self.values`, reduced to one entry a factor."""
        return np.asarray(combine.reduceat(values, self.value_cuts[:-1]))

    def logs(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.values)

    def holding(self, values: Floats) -> "Factors":
        return replace(self, values=values)

    def take(self, which: Flags | Longs) -> "Factors":
        widths, cells = np.diff(self.scope_cuts)[which], np.diff(self.value_cuts)[which]
        scopes = self.scopes[spans(self.scope_cuts[:-1][which], widths)]
        values = self.values[spans(self.value_cuts[:-1][which], cells)]
        return Factors(self.sizes, cuts_of(widths), scopes, cuts_of(cells), values)

    def times(self, other: "Factors") -> "Factors":
        return Factors(
            self.sizes,
            np.concatenate([self.scope_cuts, other.scope_cuts[1:] + self.scope_cuts[-1]]),
            np.concatenate([self.scopes, other.scopes]),
            np.concatenate([self.value_cuts, other.value_cuts[1:] + self.value_cuts[-1]]),
            np.concatenate([self.values, other.values]),
        )

    def at(self, states: Longs) -> "Factors":
        """With each variable whose state is not -1 fixed there. It leaves the scopes, and has one
        state from then on. A factor with no variable left is a constant."""
        sizes = np.where(states < 0, self.sizes, 1)
        free = sizes[self.scopes] > 1
        scope_cuts = cuts_of(free)[self.scope_cuts]
        values, value_cuts = np.empty(len(self.values)), np.zeros_like(self.value_cuts)
        arrays = self.sizes, self.scope_cuts, self.scopes, self.strides, self.value_cuts
        _slice.for_loops(len(values))(*arrays, self.values, states, value_cuts, values)
        return Factors(sizes, scope_cuts, self.scopes[free], value_cuts, values[: value_cuts[-1]])


@Kernel
def _stride(sizes: Longs, scope_cuts: Longs, scopes: Longs, strides: Longs) -> None:
    for factor in range(len(scope_cuts) - 1):
        stride = 1
        for entry in range(scope_cuts[factor + 1] - 1, scope_cuts[factor] - 1, -1):
            strides[entry] = stride
            stride *= sizes[scopes[entry]]


@Kernel
def _slice(
    sizes: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    strides: Longs,
    value_cuts: Longs,
    values: Floats,
    states: Longs,
    new_cuts: Longs,
    new: Floats,
) -> None:
    """Each new table is first filled with the places of its cells in the old one."""
    for factor in range(len(scope_cuts) - 1):
        start, count, first = new_cuts[factor], 1, value_cuts[factor]
        new[start] = 0
        for entry in range(scope_cuts[factor + 1] - 1, scope_cuts[factor] - 1, -1):
            variable = scopes[entry]
            if states[variable] >= 0:
                first += states[variable] * strides[entry]
                continue
            for cell in range(start, start + count * (sizes[variable] - 1)):
                new[cell + count] = new[cell] + strides[entry]
            count *= sizes[variable]
        for cell in range(start, start + count):
            new[cell] = values[first + int(new[cell])]
        new_cuts[factor + 1] = start + count
