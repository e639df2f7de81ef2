"""Columns as predictors: for each, a few orthonormal functions, grouped into terms.

A number has a linear term and two nonlinear ones, the *bend* and the finer *wiggle*, which together
make a smooth curve of its rank. A category's linear term is all its contrasts, unless its states
are numbers: then it is their trend, and the bend holds the other contrasts. A missing cell is zero
in every function.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from perpend._support.arrays import Floats, Longs
from perpend.data import Column, standard_units

Singles = NDArray[np.float32]

LINEAR, BEND, WIGGLE, PRODUCT = range(4)
MOST_LEVELS = 100
"""As a predictor, a category keeps so many of its states apart, and pools the rarest."""
_MOST_FACTORS = 4
"""So many contrasts of a category enter its products with other columns."""
_BUMPS, _BUMP_WIDTH = np.linspace(-1.8, 1.8, 5), 0.7
_NOT_NORMAL = 6
"""A bound on n (1 − r²) of the normal plot (Shapiro and Francia) that normal data seldom pass."""


class Block(NamedTuple):
    """The functions of one column."""

    values: Singles
    """A row for each function, with mean 0 and variance 1 over the known cells."""
    kinds: Longs
    """For each row, the kind of its term."""
    normal: bool = False
    """Whether the column is a number that passes for normal."""


class Basis:
    """The blocks of some columns, stacked. A column is known by its place, as a node."""

    def __init__(self, columns: Sequence[Column], blocks: Sequence[Block] = ()) -> None:
        blocks = blocks or [_block_of(column) for column in columns]
        self.columns, self.rows = list(columns), len(columns[0].values)
        self.normal = [block.normal for block in blocks]
        self.matrix: Singles = np.concatenate([block.values for block in blocks])
        sizes = [len(block.kinds) for block in blocks]
        self.cuts = np.cumsum([0, *sizes])
        """Node v has the rows `cuts[v]` to `cuts[v + 1]` of the matrix."""
        self.row_owners = np.repeat(np.arange(len(blocks)), sizes)
        self.row_kinds = np.concatenate([block.kinds for block in blocks])
        self.starts = np.flatnonzero(
            np.diff(self.row_owners * PRODUCT + self.row_kinds, prepend=-1)
        )
        """The first row of each term."""
        self.widths = np.diff(self.starts, append=len(self.matrix))
        self.owners, self.kinds = self.row_owners[self.starts], self.row_kinds[self.starts]
        self.term_cuts = np.searchsorted(self.owners, np.arange(len(blocks) + 1))

    @property
    def linear_widths(self) -> Longs:
        return self.widths[self.term_cuts[:-1]]

    def part(self, nodes: Sequence[int]) -> "Basis":
        return Basis([self.columns[node] for node in nodes], [self._whole(node) for node in nodes])

    def replacing(self, columns: Mapping[int, Column]) -> "Basis":
        """The basis with other columns for some nodes."""
        if not columns:
            return self
        nodes = range(len(self.columns))
        return Basis(
            [columns.get(v, self.columns[v]) for v in nodes],
            [_block_of(columns[v]) if v in columns else self._whole(v) for v in nodes],
        )

    def _whole(self, node: int) -> Block:
        kinds = self.row_kinds[self.cuts[node] : self.cuts[node + 1]]
        return Block(self.block(node), kinds, self.normal[node])

    def block(self, node: int) -> Singles:
        return self.matrix[self.cuts[node] : self.cuts[node + 1]]

    def terms_of(self, node: int) -> range:
        return range(self.term_cuts[node], self.term_cuts[node + 1])

    def rows_of(self, term: int) -> range:
        return range(self.starts[term], self.starts[term] + self.widths[term])

    def factor_rows(self, node: int) -> range:
        """The rows by which a node enters a product."""
        start, stop = self.cuts[node : node + 2]
        width = _MOST_FACTORS if self.columns[node].states else 1
        return range(start, min(start + width, stop))

    def product(self, a: int, b: int) -> Singles:
        """The interaction of two nodes. Skewed numbers multiply as ranks and as they stand."""
        first, second = (self.matrix[self.factor_rows(node)] for node in (a, b))
        products = [first[:, None] * second]
        if any(not self.normal[node] and not self.columns[node].states for node in (a, b)):
            products.append(self._as_it_stands(a)[:, None] * self._as_it_stands(b))
        stacked = np.concatenate(products).reshape(-1, self.rows)
        return orthonormal(stacked.astype(float))[0]

    def _as_it_stands(self, node: int) -> NDArray[Any]:
        column = self.columns[node]
        if column.states:
            return self.matrix[self.factor_rows(node)]
        values, present = np.zeros((1, self.rows)), column.present()
        values[0, present] = standard_units(column.values[present])
        return values


def width_of(column: Column) -> int:
    """The most functions that a basis has for it."""
    return min(len(column.states), MOST_LEVELS) - 1 if column.states else 4 + len(_BUMPS)


def orthonormal(functions: Floats) -> tuple[Singles, Longs]:
    """Gram–Schmidt on the rows, and the places of those that add something to the earlier ones."""
    functions = functions - functions.mean(axis=1, keepdims=True)
    gram = functions @ functions.T / functions.shape[1]
    scale = np.diag(gram) + 1e-12
    factor = np.linalg.cholesky(gram + np.diag(1e-9 * scale))
    kept = np.flatnonzero(np.diag(factor) ** 2 > 1e-4 * scale)
    return (np.linalg.inv(factor)[kept] @ functions).astype(np.float32), kept


@lru_cache(8)
def _by_rank(count: int) -> Floats:
    """For each rank and half rank: the normal score, its square, the rank itself, and bumps."""
    share = np.arange(1, 2 * count) / (2 * count)
    score = ndtri(share)
    bumps = np.exp(-0.5 * ((score - _BUMPS[:, None]) / _BUMP_WIDTH) ** 2)
    return np.vstack([score, score * score, share, bumps])


def _block_of(column: Column) -> Block:
    return _of_category(column) if column.states else _of_number(column)


def _of_number(column: Column) -> Block:
    known = column.values[column.present()] if column.missing else column.values
    count, order = len(known), known.argsort()
    firsts = np.flatnonzero(np.diff(known[order], prepend=-np.inf))
    ties = np.diff(firsts, append=count)
    half_ranks = np.empty(count, np.int64)
    half_ranks[order] = np.repeat(2 * firsts + ties - 1, ties)
    of_rank, raw = _by_rank(count).take(half_ranks, axis=1), standard_units(known)
    score = standard_units(of_rank[0])
    normal = bool(count * (1 - (score @ raw / count) ** 2) < _NOT_NORMAL)
    lead = [raw] if normal else [score, raw]
    values, kept = orthonormal(np.vstack([*lead, of_rank[1:]]))
    kinds = np.array([LINEAR, BEND, BEND, *[WIGGLE] * len(of_rank)])[kept]
    return _among_all_rows(column, Block(values, kinds, normal))


def _of_category(column: Column) -> Block:
    codes = column.values[column.present()] if column.missing else column.values
    counts = np.bincount(codes, minlength=len(column.states))
    common = np.argsort(-counts, kind="stable")[: min(len(counts), MOST_LEVELS) - 1]
    dummies = (codes == common[:, None]).astype(float)
    if not column.numbered:
        values, kept = orthonormal(dummies)
        return _among_all_rows(column, Block(values, np.full(len(kept), LINEAR)))
    values, kept = orthonormal(np.vstack([codes, dummies]))
    return _among_all_rows(column, Block(values, np.where(kept, BEND, LINEAR)))


def _among_all_rows(column: Column, block: Block) -> Block:
    """A column that does not vary keeps one function, which is zero."""
    if not len(block.values):
        return Block(np.zeros((1, len(column.values)), np.float32), np.array([LINEAR]))
    if not column.missing:
        return block
    values = np.zeros((len(block.values), len(column.values)), np.float32)
    values[:, column.present()] = block.values
    return block._replace(values=values)
