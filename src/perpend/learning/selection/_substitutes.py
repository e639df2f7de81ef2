"""Features that stand in for each other, and so split the vote."""

from collections.abc import Iterator

import numpy as np

from perpend.graphs.arrays import Flags, Floats
from perpend.learning.scores import gains_given
from perpend.learning.selection._resample import Job
from perpend.learning.selection._screen import TARGET

_COPY, _RELATED = 0.85, 0.5
"""What two columns share, on the scale of r², to be near copies; or to be able to split a vote."""
_LEAK = 0.995
_NOTABLE = 0.1


def groups_of(job: Job, votes: Flags, threshold: float) -> Iterator[list[int]]:
    """Every feature with a vote, or with a near copy that has some, is in one group.

    The first of a group has the most votes, `votes[resample, feature]`. A near copy joins it unless
    the blanket needs both; a related feature, if their votes avoid each other.
    """
    frequency, scorer = votes.mean(axis=0), job.scorer(np.ones(job.filled.rows, np.int64), 0.0)
    free = np.arange(len(job.owners)) < job.features
    free[TARGET] = False
    for first in np.argsort(-frequency, kind="stable")[: np.count_nonzero(frequency)].tolist():
        if not free[first]:
            continue
        free[first], group, voted = False, [first], votes[:, first].copy()
        if frequency[first] >= _NOTABLE:
            shared = _shared(job, first, gains_given(scorer, first, [], free))
            for other in np.argsort(-shared, kind="stable")[: (shared >= _RELATED).sum()].tolist():
                both = (voted & votes[:, other]).mean()
                split = frequency[other] >= _NOTABLE and 2 * both <= voted.mean() * frequency[other]
                if split or (shared[other] >= _COPY and both < threshold):
                    group.append(other)
                    free[other] = False
                    voted |= votes[:, other]
        yield [first, *sorted(group[1:], key=lambda other: -frequency[other])]


def copies_of_target(job: Job, nodes: list[int]) -> list[int]:
    wanted = np.isin(np.arange(len(job.owners)), nodes)
    scorer = job.scorer(np.ones(job.filled.rows, np.int64), 0.0)
    shared = _shared(job, TARGET, gains_given(scorer, TARGET, [], wanted))
    return [node for node in nodes if shared[node] >= _LEAK]


def _shared(job: Job, node: int, gains: Floats) -> Floats:
    """How much each column has in common with the node, from 0 to 1, on the scale of r²."""
    columns, information = job.filled.columns, gains.clip(0) / job.filled.rows
    shared = -np.expm1(-2 * information)
    if columns[node].states:
        entropy = _entropy(job, node)
        for other in np.flatnonzero(information > 0.01 * entropy).tolist():
            if columns[other].states:
                share = information[other] / max(entropy, _entropy(job, other))
                shared[other] = 1 - (1 - share) ** 2
    return np.asarray(shared[: job.features])


def _entropy(job: Job, node: int) -> float:
    shares = np.bincount(job.filled.columns[node].values) / job.filled.rows
    return float(-shares @ np.log(shares))
