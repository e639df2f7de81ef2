"""Features that stand in for each other, and so split the vote."""

from collections.abc import Collection, Iterator

import numpy as np

from perpend._support.arrays import Floats, Mask
from perpend.data import Column, joined
from perpend.learning.regression import LINEAR, Covariances
from perpend.learning.selection._vote import TARGET

_COPY, _RELATED = 0.85, 0.5
"""What two columns share, on the scale of r², to be near copies; or to be able to split a vote."""
_LEAK = 0.995
_NOTABLE = 0.1
_UNRELATED = 0.1
"""Two categories whose contrasts share less are not counted against each other."""


def groups_of(
    covariances: Covariances, votes: Mask, threshold: float, kept: Collection[int]
) -> Iterator[list[int]]:
    """Every feature with a vote, or with a near copy that has some, is in one group.

    The first of a group is `kept`, or else has the most votes, `votes[resample, feature]`. A near
    copy joins it unless the blanket needs both; a related feature, if their votes avoid each other.
    """
    frequency, free = votes.mean(axis=0), np.ones(votes.shape[1], np.bool_)
    free[[TARGET, *kept]] = False
    by_votes = np.argsort(-frequency, kind="stable")[: np.count_nonzero(frequency)].tolist()
    for first in [*kept, *(node for node in by_votes if node not in kept)]:
        if not (free[first] or first in kept):
            continue
        free[first], group, voted = False, [first], votes[:, first].copy()
        if frequency[first] >= _NOTABLE or first in kept:
            shared = _shared(covariances, first, free)
            for other in np.argsort(-shared, kind="stable")[: (shared >= _RELATED).sum()].tolist():
                both = (voted & votes[:, other]).mean()
                split = frequency[other] >= _NOTABLE and 2 * both < voted.mean() * frequency[other]
                if split or (shared[other] >= _COPY and both < threshold):
                    group.append(other)
                    free[other] = False
                    voted |= votes[:, other]
        yield [first, *sorted(group[1:], key=lambda other: -frequency[other])]


def copies_of_target(covariances: Covariances, nodes: list[int]) -> list[int]:
    wanted = np.isin(np.arange(len(covariances.basis.columns)), nodes)
    shared = _shared(covariances, TARGET, wanted)
    return [node for node in nodes if shared[node] >= _LEAK]


def _shared(covariances: Covariances, node: int, wanted: Mask) -> Floats:
    """How much each wanted column has in common with the node, from 0 to 1, on the scale of r²."""
    basis, column = covariances.basis, covariances.basis.columns[node]
    terms = basis.terms_of(node)[: None if column.states else 1]
    squares = sum(np.square(covariances[term]).sum(axis=0) for term in terms)
    is_category = np.array([bool(each.states) for each in basis.columns])
    squares = squares * (is_category[basis.row_owners] | (basis.row_kinds == LINEAR))
    known = covariances.variances[basis.cuts[:-1]]  # Missing cells are zero.
    shared = (
        np.add.reduceat(squares, basis.cuts[:-1]) / np.minimum(known, known[node]).clip(1e-9) ** 2
    )
    shared = shared[: len(wanted)] * wanted
    if column.states:
        for other in np.flatnonzero((shared > _UNRELATED) & is_category[: len(wanted)]):
            shared[other] = 1 - (1 - _shared_information(column, basis.columns[other])) ** 2
    return np.asarray(shared)


def _shared_information(a: Column, b: Column) -> float:
    """The mutual information of two categories, as a share of the greater entropy."""
    rows = a.present() & b.present()

    def entropy(*columns: Column) -> float:
        counts = np.bincount(joined([column.values[rows] for column in columns], int(rows.sum())))
        return float(-counts @ np.log(counts / rows.sum()) / rows.sum())

    first, second = entropy(a), entropy(b)
    return (first + second - entropy(a, b)) / max(first, second, 1e-9)
