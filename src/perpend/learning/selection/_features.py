"""The columns as the search for a blanket sees them.

A linear score cannot see a U-shaped effect, so each numeric feature has a second column, its
*curve*: its square, less the part that a line explains. A vote for a curve goes to its feature.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from perpend.data import CATEGORICAL, NUMERIC, Column, normal_scores, standardised
from perpend.graphs.arrays import Flags, Floats

_MOST_KURTOSIS = 30
"""With heavier tails a few rows decide every correlation, so the ranks are used instead."""
_MOST_SKEW, _SKEW_OF_SQUARES = 0.25, 2.8
_MOSTLY = 0.8
"""Ranks cannot even out a column that has one value in more of its rows, so it becomes a flag."""
_FARTHEST = 4
"""Standard deviations. A curve is flat beyond them."""


def prepared(columns: Sequence[Column]) -> tuple[list[Column], dict[int, Column]]:
    """The target and the features, with their numbers standardised; and the curves, by feature."""
    skews = [_skew(column) for column in columns]
    target = _tamed(columns[0], skews[0], max(skews[1:]))
    partner = _skew(target)
    features = [_tamed(c, skew, partner) for c, skew in zip(columns[1:], skews[1:], strict=True)]
    curves = {
        place: curve
        for place, column in enumerate(features, 1)
        if not column.states and (curve := _curve(column, partner))
    }
    return [target, *features], curves


def _skew(column: Column) -> float:
    """Its size; for categories, that of the rarest one."""
    known = column.values[column.present()]
    if column.states:
        share = np.bincount(known).min() / len(known)
        return float((1 - 2 * share) / math.sqrt(share * (1 - share)))
    known = _standard(known)
    return abs(float(known * known @ known)) / len(known)


def _tamed(column: Column, skew: float, partner: float) -> Column:
    if column.states:
        return column
    present = column.present()
    known = _standard(column.values[present])
    squares = known * known
    if squares @ squares > _MOST_KURTOSIS * len(known) or _lopsided(skew, partner, len(known)):
        usual = known == np.median(known)
        known = _standard(normal_scores(known))
        if usual.mean() > _MOSTLY and _lopsided(abs((known**3).mean()), partner, len(known)):
            codes = np.full(len(present), -1, np.int16)
            codes[present] = usual
            return Column(column.name, CATEGORICAL, codes, ("other", "usual"))
    return replace(column, values=_among(known, present))


def _lopsided(skew: float, partner: float, rows: int) -> bool:
    """Whether the correlation of two such independent columns is itself too skewed to trust."""
    return skew > 0.5 and skew * partner > _MOST_SKEW * math.sqrt(rows)


def _curve(column: Column, partner: float) -> Column | None:
    """None if the column has only two values."""
    present = column.present()
    known = column.values[present].astype(float)
    squares = np.minimum(known * known, _FARTHEST**2)
    if _lopsided(_SKEW_OF_SQUARES, partner, len(known)):
        squares = normal_scores(squares)
    squares -= squares.mean() + known * (known @ squares) / len(known)
    if squares.std() < 1e-4:
        return None
    return Column(column.name, NUMERIC, _among(_standard(squares), present))


def _standard(values: Floats) -> Floats:
    return standardised(values[:, None])[:, 0] * math.sqrt(len(values))


def _among(known: Floats, present: Flags) -> NDArray[np.float32]:
    values = np.full(len(present), np.nan, np.float32)
    values[present] = known
    return values
