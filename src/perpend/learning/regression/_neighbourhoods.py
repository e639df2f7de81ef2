"""The columns that may be joined to a node: those that help to predict it, in any way.

Forward regression finds curves, a second regression of the size of its residuals finds the columns
that set the variance, and the residuals' covariances with products find interactions. The screen
is generous, since the search that follows drops what does not belong.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from perpend._support.arrays import Floats, Longs, Mask
from perpend.learning.regression._basis import WIGGLE, Basis, Singles, orthonormal
from perpend.learning.regression._inflation import Inflation, clustering
from perpend.learning.regression._responses import MOST_SPLITS, response_of
from perpend.learning.regression._stepwise import Covariances, Stepwise

Pair = tuple[int, int]

_MOST_SPREADS, _MOST_CURVED, _MOST_PRODUCTS, _SHORTLIST = 4, 8, 8, 48
_LEAST_PRICE = 1.5
_PAIRED_ROWS = 5_000
"""All products are ranked on so many rows, and the best of them judged on all."""


@dataclass
class Neighbourhood:
    gains: dict[int, float] = field(default_factory=dict)
    """For each neighbour, what it gained beyond its price."""
    wiggles: set[int] = field(default_factory=set)
    """The neighbours whose finest curve is worth trying."""
    products: list[Pair] = field(default_factory=list)
    cut: bool = False
    """Whether it has more neighbours than were asked for."""

    def note(self, node: int, gain: float) -> None:
        self.gains[node] = max(gain, self.gains.get(node, 0))

    def renumbered(self, place: Mapping[int, int]) -> "Neighbourhood":
        """Without the nodes that have no new place."""
        return Neighbourhood(
            {place[node]: gain for node, gain in self.gains.items() if node in place},
            {place[node] for node in self.wiggles if node in place},
            [(place[a], place[b]) for a, b in self.products if a in place and b in place],
            self.cut,
        )


class Screen:
    """Finds neighbourhoods among the nodes of a basis. It notes how clustered residuals are."""

    def __init__(self, basis: Basis, inflation: Inflation, groups: Longs | None) -> None:
        self.basis, self.covariances = basis, Covariances(basis)
        self.inflation, self.groups = inflation, groups
        self._price = max(_LEAST_PRICE, math.log(len(basis.columns)) - 2)
        """What a neighbour must gain, beside 1 for each parameter."""
        self._factors = np.concatenate([basis.factor_rows(v) for v in range(len(basis.columns))])

    def around(self, node: int, most: int, paired: int | None) -> Neighbourhood:
        """Up to `most` neighbours by their mean effect, and a few more by the other two.

        If there are at most `paired` columns, all their products are tried. Otherwise one factor
        must be a neighbour already. With None, no product is tried.
        """
        column, found = self.basis.columns[node], Neighbourhood()
        response, present = response_of(column, self.basis.normal[node]), column.present()
        allowed = self._varying(present)
        allowed[node] = False
        effects = np.where(allowed, self.inflation.at(node), np.inf)
        if len(column.states) > MOST_SPLITS + 1:  # Its splits pool states, which may differ.
            self._forward(self.basis.block(node), effects, most, found)
        for values in response.alternatives():
            fit = self._forward(values, effects, most, found)
        residuals = fit.residuals_among(present)
        if len(response.jacobians):
            sizes = np.zeros_like(residuals)
            sizes[:, present] = np.abs(residuals[:, present]) - np.abs(residuals[:, present]).mean()
            self._forward(sizes, effects, _MOST_SPREADS, Neighbourhood(found.gains))
        if paired is not None:
            anchors = allowed if allowed.sum() <= paired else self._flags(found)
            shortlist = self._shortlist(residuals, allowed, anchors, min(3 * most, _SHORTLIST))
            if explained := list(self._interactions(fit, residuals, shortlist, effects, found)):
                fit = self._forward(values - sum(explained), effects, most, found)
        if self.groups is not None:
            clustered = self.inflation.clustered
            clustered[node] = max(clustered[node], clustering(fit.residuals(), self.groups))
        return found

    def add_curved_children(self, node: int, found: Neighbourhood) -> None:
        """Add the columns that predict a curve of a number.

        A child that follows the square of its parent says nothing of that parent's mean, so
        `around` may find the edge only from the child's side.
        """
        basis, column = self.basis, self.basis.columns[node]
        curves = basis.block(node)[1:]
        if column.states or not len(curves):
            return
        allowed = self._varying(column.present())
        allowed[node] = False
        effects = np.where(allowed, self.inflation.at(node), np.inf)
        most = len(found.gains) + _MOST_CURVED
        self._forward(curves, effects, most, Neighbourhood(found.gains))

    def strongest_alone(self, node: int, most: int) -> list[int]:
        """The columns that tell most of a node by themselves. Two causes of one effect may cancel
        given that effect, and then neither is in the other's neighbourhood."""
        basis, column = self.basis, self.basis.columns[node]
        responses = response_of(column, basis.normal[node]).alternatives()[-1]
        net = Stepwise(self.covariances, responses).gains() - basis.widths * len(responses)
        net = np.maximum.reduceat(net, basis.term_cuts[:-1]) - self._price
        net[node] = 0
        return [other for other in np.argsort(-net)[:most].tolist() if net[other] > 0]

    def _varying(self, rows: Mask) -> Mask:
        """The nodes that vary on these rows. The indicator of a column's blanks does not on its
        known rows, and so tells nothing of its values."""
        if rows.all():
            return np.ones(len(self.basis.columns), np.bool_)
        linear = self.basis.matrix[self.basis.cuts[:-1]].compress(rows, axis=1)
        return np.asarray((self.basis.linear_widths > 1) | (np.ptp(linear, axis=1) > 0))

    def _flags(self, found: Neighbourhood) -> Mask:
        return np.isin(np.arange(len(self.basis.columns)), list(found.gains))

    def _forward(
        self, responses: Singles, effects: Floats, most: int, found: Neighbourhood
    ) -> Stepwise:
        basis, fit = self.basis, Stepwise(self.covariances, responses)
        costs = effects[basis.owners] * basis.widths * len(responses)
        prices, taken = effects[basis.owners] * self._price, set[int]()
        alone = gains = fit.gains() - costs
        while (net := gains - prices)[term := int(net.argmax())] > 0:
            owner = int(basis.owners[term])
            if owner not in taken and len(taken) == most:
                found.cut = True
                break
            taken.add(owner)
            found.note(owner, net[term])
            prices[basis.terms_of(owner)] = effects[owner]
            prices[term] = np.inf
            fit.add(term)
            gains = fit.gains() - costs
        wiggly = basis.kinds == WIGGLE
        wiggly &= np.maximum(alone, gains) > 0
        wiggly[fit.terms] = basis.kinds[fit.terms] == WIGGLE
        found.wiggles.update(basis.owners[wiggly].tolist())
        return fit

    def _shortlist(
        self, residuals: Singles, allowed: Mask, anchors: Mask, most: int
    ) -> dict[Pair, float]:
        """The pairs whose product follows a residual best, each with what chance may gain."""
        basis, rows = self.basis, slice(None, None, -(-self.basis.rows // _PAIRED_ROWS))
        seconds = self._factors[allowed[basis.row_owners[self._factors]]]
        firsts = seconds[anchors[basis.row_owners[seconds]]]
        if not len(firsts):
            return {}
        partners = basis.matrix[seconds, rows]
        squares = np.zeros((len(firsts), len(seconds)), np.float32)
        for residual in residuals[:, rows]:
            weighted = basis.matrix[firsts, rows] * residual
            weighted /= np.linalg.norm(weighted, axis=1, keepdims=True) + 1e-9
            squares += np.square(weighted @ partners.T)
        first_owners, second_owners = basis.row_owners[firsts], basis.row_owners[seconds]
        squares[first_owners[:, None] == second_owners] = 0
        chance = math.log(squares.size)
        best = np.argwhere(squares > chance + len(residuals))
        best = best[np.argsort(-squares[tuple(best.T)], kind="stable")[:most]]
        pairs = zip(
            first_owners[best[:, 0]].tolist(), second_owners[best[:, 1]].tolist(), strict=True
        )
        return {(min(pair), max(pair)): chance for pair in pairs}

    def _interactions(
        self,
        fit: Stepwise,
        residuals: Singles,
        shortlist: dict[Pair, float],
        effects: Floats,
        found: Neighbourhood,
    ) -> Iterator[Singles]:
        """Take products from the shortlist while one gains. Yields what each explains."""
        made = {pair: block for pair in shortlist if len(block := self.basis.product(*pair))}
        if not made:
            return
        pairs, blocks, rows = list(made), list(made.values()), self.basis.rows
        widths = np.array([len(block) for block in blocks])
        starts, products = widths.cumsum() - widths, fit.residuals(np.concatenate(blocks))
        prices = np.array([effects[list(pair)].max() for pair in pairs])
        prices *= widths * len(residuals) + np.array([shortlist[pair] for pair in pairs]) - 1
        for _ in range(_MOST_PRODUCTS):
            # Each covariance is weighed by its own variance, as the noise may grow with a product.
            first, second = np.square(residuals), np.square(products)
            usual = np.outer(first.sum(axis=1), second.mean(axis=1) + 1e-3)
            variances = np.maximum(first @ second.T, usual)
            squares = (np.square(residuals @ products.T) / (variances + 1e-9)).sum(axis=0)
            net = np.add.reduceat(squares, starts) / 2 - prices
            if net[best := int(net.argmax())] <= 0:
                return
            found.products.append(pairs[best])
            for factor in pairs[best]:
                found.note(factor, net[best])
            taken, _ = orthonormal(products[starts[best] :][: widths[best]].astype(float))
            explained = (residuals @ taken.T / rows) @ taken
            residuals = residuals - explained
            products -= (products @ taken.T / rows) @ taken
            yield explained
