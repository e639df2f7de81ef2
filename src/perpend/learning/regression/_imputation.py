"""Missing cells are filled from donors, by predictive mean matching (Little 1988).

Each column is regressed on its neighbours, and a blank takes the value of a known cell with about
the same prediction. A blank that took the mean, or a draw from the whole column, would no longer
screen its neighbours off from each other, and a search would join them.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from perpend._support.arrays import Floats, Longs, Mask
from perpend.data import Column
from perpend.learning.regression._basis import Basis, Singles
from perpend.learning.regression._neighbourhoods import Neighbourhood
from perpend.learning.regression._responses import response_of

_ROUNDS = 4
"""The neighbours have blanks too, so the columns are filled in turn several times."""
_DONORS = 3
"""One is drawn from so many on either side."""


def imputed(
    basis: Basis, neighbourhoods: Mapping[int, Neighbourhood], rng: np.random.Generator
) -> dict[int, Column]:
    """Those of these nodes that have missing cells, with the cells filled."""
    incomplete = {v: basis.columns[v].present() for v in neighbourhoods if basis.columns[v].missing}
    blocks = {node: basis.block(node).copy() for node in incomplete}
    responses = {
        v: response_of(basis.columns[v], basis.normal[v]).alternatives()[-1] for v in incomplete
    }
    donors = {}
    for _ in range(_ROUNDS):
        for node, present in incomplete.items():
            found = neighbourhoods[node]
            design = [blocks.get(other, basis.block(other)) for other in found.gains]
            design += [basis.product(*pair) for pair in found.products]
            predicted = _predicted(responses[node], design, present)
            donors[node] = _matched(predicted, present, rng)
            blocks[node][:, ~present] = blocks[node][:, donors[node]]
    return {node: _filled(basis.columns[node], donors[node]) for node in incomplete}


def drawn_at_random(column: Column, rng: np.random.Generator) -> Column:
    """For a column that is not thought to be joined to any other."""
    if not column.missing:
        return column
    return _filled(column, rng.choice(np.flatnonzero(column.present()), column.missing))


def _filled(column: Column, donors: Longs) -> Column:
    values = column.values.copy()
    values[~column.present()] = values[donors]
    return replace(column, values=values)


def _predicted(responses: Singles, design: list[Singles], present: Mask) -> Floats:
    """Of several responses, the combination that is predicted best."""
    functions = np.concatenate([np.ones((1, len(present))), *design])
    known = functions[:, present]
    slopes = np.linalg.solve(known @ known.T + np.eye(len(known)), known @ responses[:, present].T)
    fitted = functions.T @ slopes
    return np.asarray(fitted @ np.linalg.eigh(fitted.T @ fitted)[1][:, -1]).round(6)


def _matched(predicted: Floats, present: Mask, rng: np.random.Generator) -> Longs:
    """A donor for each blank. Among equal predictions, any may be drawn."""
    known = np.flatnonzero(present)
    known = known[predicted[known].argsort(kind="stable")]
    low, high = (
        predicted[known].searchsorted(predicted[~present], side) for side in ("left", "right")
    )
    reach = np.where(high - low < 2 * _DONORS, _DONORS, 0)
    return np.asarray(
        known[rng.integers((low - reach).clip(0), (high + reach).clip(max=len(known)))]
    )
