"""The terms that each node may take in the regression score, laid out once for all resamples."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from perpend._support.arrays import Floats, Ints, Longs, Mask, ints
from perpend.learning.regression import (
    BEND,
    LINEAR,
    MOST_SPLITS,
    PRODUCT,
    WIGGLE,
    Basis,
    Inflation,
    Neighbourhood,
    Pair,
    Singles,
    response_of,
)
from perpend.learning.scores._entropy import Histogram
from perpend.learning.scores._regression import FUNCTIONS, Regression

_TERM_PRICE = 3.0
"""The penalty for a nonlinear term beyond its parameters, since a parent has several to try."""


def _terms_of(basis: Basis, parents: Longs, wiggly: Mask) -> list[tuple[int | Pair, int, int, int]]:
    """Each term of these parents: its key, its owner twice as it has no partner, and its kind."""
    return [
        (term, parent, parent, basis.kinds[term])
        for parent in parents.tolist()
        for term in basis.terms_of(parent)
        if basis.kinds[term] != WIGGLE or wiggly[parent]
    ]


class Design:
    """A node's candidate parents are its neighbours, and the nodes whose neighbour it is."""

    def __init__(
        self,
        basis: Basis,
        neighbourhoods: Mapping[int, Neighbourhood],
        inflation: Inflation,
        cost: float,
        weight: float,
    ) -> None:
        """`cost` is the penalty for a parameter, and `weight` multiplies every penalty."""
        count = len(basis.columns)
        self.allowed, wiggles = np.zeros((2, count, count), np.bool_)
        """`allowed[child, parent]`"""
        products: list[dict[Pair, None]] = [{} for _ in range(count)]
        for node, found in neighbourhoods.items():
            self.allowed[node, list(found.gains)] = wiggles[node, list(found.wiggles)] = True
            for a, b in found.products:  # Any one of the three may be the child.
                for child, *pair in ((node, a, b), (a, node, b), (b, node, a)):
                    products[child][min(pair), max(pair)] = None
                    self.allowed[child, pair] = True
        self.allowed |= self.allowed.T
        self.has_products, self._repeats = any(products), 1 + inflation.clustered**2
        self._blocks: list[Singles] = []
        self._rows_of: dict[object, range] = {}
        self._height = 0
        functions: list[int] = []
        terms: list[tuple[int, ...]] = []
        penalties: list[tuple[float, float]] = []
        self._nodes, self._jacobians = np.zeros((count + 1, 5), np.int64), np.zeros((count, 2))
        for node, column in enumerate(basis.columns):
            response, first = response_of(column, basis.normal[node]), len(functions)
            effects, scales = weight * inflation.at(node), len(response.jacobians)
            own = _terms_of(
                basis, np.flatnonzero(self.allowed[node]), wiggles[node] | wiggles[:, node]
            )
            own += [(pair, *pair, PRODUCT) for pair in products[node]]
            for key, owner, partner, kind in own:
                if key not in self._rows_of:
                    if isinstance(key, int):
                        self._store(key, basis.matrix[basis.rows_of(key)])
                    else:
                        self._store(key, basis.product(owner, partner))
                rows, start = self._rows_of[key], len(functions) - first
                functions += rows
                terms.append((start, start + len(rows), owner, partner, kind))
                parameters = cost * len(rows) * (1 if scales else len(response.values))
                optional = max(effects[owner], effects[partner]) * (parameters + _TERM_PRICE)
                as_mean = weight * parameters if kind == LINEAR else optional
                penalties.append((as_mean, optional if kind in (LINEAR, BEND) else np.inf))
            functions += self._store(("response", node), response.values)
            ends = len(functions), len(terms), self._nodes[node, 2] + (len(functions) - first) ** 2
            self._nodes[node + 1, :3], self._nodes[node, 3:] = ends, (len(response.values), scales)
            self._jacobians[node, :scales] = response.jacobians
        self._values = np.concatenate(self._blocks)
        self._functions, self._terms = ints(functions), ints(terms).reshape(-1, 5)
        self._penalties = np.array(penalties).reshape(-1, 2).T.copy()
        del self._blocks, self._rows_of
        self._all_sums = self._sums(self._values)

    def _store(self, key: object, block: Singles) -> range:
        self._blocks.append(block)
        self._rows_of[key] = range(self._height, self._height + len(block))
        self._height += len(block)
        return self._rows_of[key]

    def score(self, rows: Longs | None = None) -> Regression:
        """The score on these rows, which may repeat, or on all."""
        values = self._values if rows is None else self._values.take(rows, axis=1)
        means, nodes = values.mean(axis=1, dtype=float), len(self._jacobians)
        widest = int(np.diff(self._nodes[:, FUNCTIONS]).max())
        return Regression(
            values,
            means,
            self._functions,
            self._covariances(np.arange(values.shape[1]) if rows is None else rows, means),
            self._nodes,
            self._terms,
            self._penalties,
            self._jacobians,
            self._repeats,
            is_parent=np.empty(nodes, np.bool_),
            taken=np.empty(len(self._terms), np.bool_),
            factor=np.empty((2, widest + 1, widest)),
            inverse=np.empty((2, widest, widest)),
            pivots=np.empty((2, widest), np.int64),
            factored=np.zeros((2, 2), np.int64),
            variances=np.empty(widest),
            shared=np.zeros((MOST_SPLITS, widest)),
            left=np.empty(MOST_SPLITS),
            slopes=np.empty((MOST_SPLITS, widest)),
            fitted=np.empty(values.shape[1], np.float32),
            histogram=Histogram.of(values.shape[1]),
            changes=np.empty((2, nodes)),
        )

    def _covariances(self, rows: Longs, means: Floats) -> Floats:
        """Each node's matrix, flat. A subsample lacks few of the rows, so what those contribute is
        taken from the sums over all."""
        times = np.bincount(rows, minlength=self._values.shape[1])
        if times.max() > 1:
            sums = self._sums(self._values.take(rows, axis=1))
        else:
            sums = self._all_sums - self._sums(self._values.compress(times == 0, axis=1))
        offsets = [np.outer(means[own], means[own]).ravel() for own in self._functions_by_node()]
        return sums / len(rows) - np.concatenate(offsets)

    def _functions_by_node(self) -> list[Ints]:
        """The functions of each node."""
        return [self._functions[a:b] for a, b in pairwise(self._nodes[:, FUNCTIONS].tolist())]

    def _sums(self, values: Singles) -> Floats:
        """Each node's sums of products. Where nodes share most functions, one matrix serves all."""

        def among(functions: Ints | slice) -> Floats:
            doubles = values[functions].astype(float)
            return np.asarray(doubles @ doubles.T)

        by_node = self._functions_by_node()
        if len(values) ** 2 > 2 * sum(len(own) ** 2 for own in by_node):
            return np.concatenate([among(own).ravel() for own in by_node])
        whole = among(slice(None))
        return np.concatenate([whole[own].take(own, axis=1).ravel() for own in by_node])
