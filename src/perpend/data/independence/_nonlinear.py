"""The nonlinear test, for numbers and categories in any mixture.

If X ⊥ Y | Z, any function of X and Z is uncorrelated with any function of Y and Z, once each has
lost its mean given Z. So a few features of each side are regressed on curves and products of Z, and
their residuals are compared. An error in one regression does no harm unless the other shares it.

Each kind of dependence has its own pairs of features, and its share of the significance level:

    monotone      the level of X's residual with the level of Y's
    u_shape       the size of one with the level of the other: a U, or an effect on the variance
    spread        the sizes of both
    wave          cosines of one side's rank with the level of the other
    sign_change   the levels of both, times a trend or a contrast of Z

A large sample is cut into blocks of similar Z, which are fitted apart. The time is then linear in
the rows, and the fit grows finer with them.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from perpend._support.arrays import Floats, Longs
from perpend._support.progress import progress
from perpend.data.independence._coding import by_frequency, indicators, ranks
from perpend.data.independence._covariance import Covariances, Evidence, Groups, Residuals
from perpend.data.independence._curves import CUBIC
from perpend.data.independence._features import MOST_STATES, Features, features_of, pooled
from perpend.data.independence._neighbours import less_neighbours
from perpend.data.independence._outcome import Outcome
from perpend.data.independence._permutation import Draws
from perpend.data.independence._sample import Sample, Untestable, numbers_of
from perpend.data.independence._terms import Terms
from perpend.messages import Text

_KINDS = "monotone", "u_shape", "u_shape", "spread", "wave", "wave", "sign_change"
_SHARES = 0.42, 0.11, 0.11, 0.08, 0.06, 0.06, 0.16
_BLOCK = 8_192
_LEAST_GROUPS = 7
"""With fewer, the products could all agree and still not be significant."""
_CONTRASTS, _LEADING = 12, 3
_MOST_OF = 0.8
_ROWS_A_STATE = 10
"""With fewer on average, the test has much less power than an analysis of variance."""


def nonlinear_test(sample: Sample, draws: Draws) -> Outcome:
    sample = sample.expanded()
    count, units = count_groups(sample), _units(sample)
    notes = []
    for side in (sample.x, sample.y):
        if (side[0].states or len(side) > 1) and sample.codes(side).max() >= MOST_STATES:
            notes.append(Text("test.pooled", states=MOST_STATES - 1))
    sample = sample._replace(x=pooled(sample, sample.x), y=pooled(sample, sample.y))
    if max(sample.x[0].states, sample.y[0].states) * _ROWS_A_STATE > sample.length:
        notes.append(Text("test.sparse_states"))
    modifiers, sums = Modifiers(sample), [Covariances(count) for _ in _KINDS]
    with progress(Text("test.progress"), sample.length) as advance:
        for rows in _blocks(sample, np.arange(sample.length)):
            block = sample if len(rows) == sample.length else sample.take(rows)
            terms = Terms(block, min(units, len(rows)))
            groups = None if sample.groups is None else Groups(sample.groups[rows])
            pairs = _pairs(block, terms, groups, modifiers.at(rows))
            for each, pair in zip(sums, pairs, strict=True):
                each.add(*pair, groups)
            if terms.numbers and terms.size < CUBIC:
                notes.append(Text("test.crowded"))
            advance(len(rows))
    found = [each.evidence() for each in sums]
    if found[0] is None:
        fixed = any(all(np.ptp(each.values) == 0 for each in side) for side in sample[:2])
        raise Untestable(Text("untestable.fixed" if fixed else "untestable.function"))
    place, (statistic, df, p_value, effect) = strongest(found, _SHARES)
    if effect:  # A strong trend shows in every kind, so the first that sees most of it names it.
        place = next(k for k, each in enumerate(found) if each and each.effect >= _MOST_OF * effect)
    categorical = sample.x[0].states or sample.y[0].states
    kind = "association" if categorical and not place else _KINDS[place]
    notes = list({note.key: note for note in notes}.values())
    outcome = Outcome("nonlinear", statistic, df, p_value, effect, sample.length)
    return outcome._replace(dependence=kind, groups=count, notes=tuple(notes))


def _pairs(
    block: Sample, terms: Terms, groups: Groups | None, modifiers: Floats
) -> list[tuple[Residuals, Residuals]]:
    """The features of X and of Y that are compared for each of `_KINDS`."""
    x, y = features_of(block.x, terms), features_of(block.y, terms)
    if terms.interacting:
        y = y._replace(residuals=y.projection.residuals(less_neighbours(y.residuals, terms)))
    x_level, x_size, x_waves = _residuals(x, groups)
    y_level, y_size, y_waves = _residuals(y, groups)
    return [
        (x_level, y_level),
        (x_size, y_level),
        (x_level, y_size),
        (x_size, y_size),
        (x_waves, y_level),
        (x_level, y_waves),
        (x_level.part(0, _LEADING).times(modifiers), y_level.part(0, _LEADING)),
    ]


def strongest(found: list[Evidence | None], shares: tuple[float, ...]) -> tuple[int, Evidence]:
    """The place of the strongest evidence, and its p-value adjusted by Šidák's rule with weights.

    The share of a kind that does not apply goes to the others.
    """
    whole = sum(share for share, each in zip(shares, found, strict=True) if each)
    adjusted = {}
    for place, (share, each) in enumerate(zip(shares, found, strict=True)):
        if each:
            log_kept = math.log1p(-min(each.p_value, 1 - 1e-16))
            adjusted[place] = each._replace(p_value=-math.expm1(log_kept * whole / share))
    return min(adjusted.items(), key=lambda item: (item[1].p_value, -item[1].effect))


def count_groups(sample: Sample) -> int | None:
    """The number of groups, if there are groups. Raises `Untestable` if they are too few."""
    if sample.groups is None:
        return None
    count = int(sample.groups.max()) + 1
    if count < _LEAST_GROUPS:
        raise Untestable(Text("untestable.groups", count=count, least=_LEAST_GROUPS))
    return count


def _units(sample: Sample) -> int:
    """The number of independent units: the rows, or the groups if a side is constant in each."""
    if sample.groups is None:
        return sample.length
    member = np.empty(sample.groups.max() + 1, np.int64)
    member[sample.groups] = np.arange(sample.length)
    twin = member[sample.groups]
    fixed = (all((each.values == each.values[twin]).all() for each in side) for side in sample[:2])
    return len(member) if any(fixed) else sample.length


def _residuals(features: Features, groups: Groups | None) -> list[Residuals]:
    together = Residuals.of(features.residuals, features.projection, groups)
    return [together.part(*ends) for ends in pairwise(features.cuts)]


class Modifiers:
    """Functions of the given columns with mean zero, along which an effect may change its sign."""

    def __init__(self, sample: Sample) -> None:
        self._ranks = [ranks(values) for values in numbers_of(sample.given)]
        categories = [each.values for each in sample.given if each.states]
        if len(categories) > 1:
            categories.append(sample.codes(sample.given))
        self._codes = [by_frequency(codes) for codes in categories]
        self._shares = [np.bincount(codes)[:_CONTRASTS] / len(codes) for codes in self._codes]

    def at(self, rows: Longs) -> Floats:
        trends = [2 * rank[rows] - 1 for rank in self._ranks]
        contrasts = [
            indicators(codes[rows], len(shares)) - shares[:, None]
            for codes, shares in zip(self._codes, self._shares, strict=True)
        ]
        bends = [trend**2 - 1 / 3 for trend in trends]
        return np.vstack([np.empty((0, len(rows))), *trends, *contrasts, *bends])


def _blocks(sample: Sample, rows: Longs, turn: int = 0) -> Iterator[Longs]:
    """Halve the rows by the given categories while those vary, and then by each number in turn."""
    if len(rows) <= _BLOCK:
        yield rows
        return
    numbers = numbers_of(sample.given)
    first = turn % max(len(numbers), 1)
    categories = [each.values for each in sample.given if each.states]
    for column in categories + numbers[first:] + numbers[:first]:
        values = column[rows]
        median = np.partition(values, len(rows) // 2)[len(rows) // 2]
        low = min(values < median, values <= median, key=lambda part: abs(part.mean() - 0.5))
        if _BLOCK // 8 <= np.count_nonzero(low) <= len(rows) - _BLOCK // 8:
            yield from _blocks(sample, rows[low], turn + 1)
            yield from _blocks(sample, rows[~low], turn + 1)
            return
    # Z is nearly constant here. Dealing the sorted rows out gives blocks that are all alike.
    rows = rows[np.lexsort([each.values[rows] for each in sample.x + sample.y + sample.given])]
    count = -(-len(rows) // _BLOCK)
    yield from (rows[start::count] for start in range(count))
