"""A junction tree with its tables: built once, then asked under any evidence, from any thread."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from perpend._support.arrays import Floats, Ints, Longs
from perpend.inference._draws import Conditionals
from perpend.inference.exact._cliques import CELLS, SPLIT, START, STOP, TABLE, Cliques, cliques_for
from perpend.inference.exact._message_passing import BLOCK, collect, propagate
from perpend.models import Factors, cuts_of

_SLICE = 20_000_000
"""The cells of one call of a kernel, which Ctrl-C cannot interrupt."""


class Tree:
    """The distribution that is proportional to a product of factors."""

    def __init__(self, factors: Factors, cliques: Cliques | None = None) -> None:
        self._factors = factors
        self._cliques = cliques = cliques or cliques_for(factors, [])
        rows, sizes = cliques.rows, factors.sizes
        self._largest = int(rows[:, CELLS].max(initial=1))
        widest = min(self._largest, BLOCK * int(sizes.max()))
        self._space_size = len(sizes) + 2 * widest + 2 * (self._largest // BLOCK) + 4
        starts = np.flatnonzero(np.diff(rows[:, TABLE] // _SLICE, prepend=-1)).tolist()
        self._slices = list(pairwise([*starts, len(rows)]))
        self._tables: Floats
        self.log_z = self._collect(in_logs=False)
        """-inf if the product is zero everywhere."""
        self._delicate = math.isnan(self.log_z)
        if self._delicate:
            del self._tables
            self.log_z = self._collect(in_logs=True)

    def _shape(self) -> tuple[Ints, Longs, Longs, Longs]:
        space = np.zeros(self._space_size, np.int64)
        return self._cliques.rows, self._cliques.variables, self._factors.sizes, space

    def _collect(self, in_logs: bool) -> float:
        factors, cliques = self._factors, self._cliques
        count = len(cliques.rows)
        # Of a factor's variables, the one that is summed out first is owned lowest in the tree.
        homes = np.full(len(factors), count, np.int64)
        np.minimum.at(homes, factors.owners, cliques.home[factors.scopes] % (count + 1))
        homed = np.argsort(homes, kind="stable").astype(np.int64, copy=False)
        homed_cuts = cuts_of(np.bincount(homes, minlength=count + 1))
        tops, floors, values = _scaled(factors, in_logs)
        self._tables = np.empty(cliques.table_cells)
        self._floors = np.bincount(homes, floors, count + 1).astype(np.float64, copy=False)

        constants = values[factors.value_cuts[homed[homed_cuts[count] :]]]
        with np.errstate(divide="ignore"):
            log_z = float(tops.sum() + (constants if in_logs else np.log(constants)).sum())
        shape, messages = self._shape(), np.empty(cliques.message_cells)
        arrays = homed_cuts, homed, factors.scope_cuts, factors.scopes, factors.value_cuts, values
        run: Callable[..., float] = collect.for_loops(4 * cliques.table_cells + 40 * count)
        for first, last in self._slices:
            if math.isfinite(log_z):
                log_z += run(
                    *shape, first, last, *arrays, in_logs, self._tables, messages, self._floors
                )
        return log_z

    def marginals(self, weights: Floats, weighted: Longs, floors: Floats) -> tuple[float, Floats]:
        """The log of the evidence's chance, and every marginal, end to end.

        The evidence is `weights` of at most 1 on the states of the `weighted` variables, none of
        which has only one state. `floors` are the logs of their least positive weights.
        """
        if not (self._delicate and len(weighted)):
            log_chance, marginals = self._propagate(weights, weighted, floors)
            if not math.isnan(log_chance):
                return log_chance, marginals
        evidence = Factors.unary(self._factors.sizes, weighted, weights)
        tree = Tree(self._factors.times(evidence), self._cliques)
        if tree.log_z == -math.inf:
            return -math.inf, weights
        return tree.log_z - self.log_z, tree._propagate(weights, weighted[:0], floors[:0])[1]

    def _propagate(self, weights: Floats, weighted: Longs, sunk: Floats) -> tuple[float, Floats]:
        cliques, state_cuts = self._cliques, self._factors.state_cuts
        homes, count = cliques.home[weighted], len(cliques.rows)
        floors = self._floors + np.bincount(homes, sunk, count + 1)
        is_weighted, touched = np.zeros(len(cliques.home), np.bool_), np.zeros(count, np.bool_)
        is_weighted[weighted] = touched[homes] = True
        up, down = np.empty((2, cliques.message_cells))
        marginals, shape, log_chance = np.ones(len(weights)), self._shape(), 0.0
        arrays = self._tables, floors, state_cuts, weights, is_weighted, touched, up, down
        buffer = np.empty(self._largest)
        run: Callable[..., float] = propagate.for_loops(4 * cliques.table_cells + 40 * count)
        for first, last, climbing in self._legs():
            if math.isfinite(log_chance):
                log_chance += run(*shape, first, last, climbing, *arrays, buffer, marginals)
        return log_chance, marginals

    def _legs(self) -> Iterator[tuple[int, int, bool]]:
        yield from ((first, last, True) for first, last in self._slices)
        yield from ((first, last, False) for first, last in reversed(self._slices))

    def root_table(self, variables: list[int]) -> Floats:
        """The joint of the variables that `cliques_for` was told to keep for last."""
        sizes = self._factors.sizes
        kept = [variable for variable in variables if sizes[variable] > 1]
        if not kept:
            return np.ones(sizes[variables])
        root = self._cliques.rows[-1]
        over = self._cliques.variables[root[START] : root[STOP]].tolist()[-len(kept) :]
        table = self._tables[root[TABLE] :].reshape(-1, *sizes[over]).sum(axis=0)
        return np.asarray(table.transpose([over.index(v) for v in kept]).reshape(sizes[variables]))

    def conditionals(self) -> Conditionals:
        rows, sizes = self._cliques.rows, self._factors.sizes
        scope_cuts = cuts_of(rows[:, STOP] - rows[:, START])
        scopes = self._cliques.variables[: scope_cuts[-1]]
        tables = Factors(sizes, scope_cuts, scopes, cuts_of(rows[:, CELLS]), self._tables)
        order = np.arange(len(rows), dtype=np.int64)[::-1].copy()
        return Conditionals(tables, order, scope_cuts[:-1], rows[:, SPLIT].astype(np.int64))


def _scaled(factors: Factors, in_logs: bool) -> tuple[Floats, Floats, Floats]:
    """The log of a scale taken out of each factor, its floor, and values of at most 1."""
    values = factors.values
    tops = factors.each(np.maximum, values)
    least = factors.each(np.minimum, np.where(values > 0, values, 1e308))
    if in_logs:
        return np.zeros(len(tops)), np.zeros(len(tops)), factors.logs()
    if tops.max(initial=0) <= 1:
        return np.zeros(len(tops)), np.log(least), values
    tops[tops == 0] = 1
    scaled = values / np.repeat(tops, np.diff(factors.value_cuts))
    return np.log(tops), np.log(least) - np.log(tops), scaled
