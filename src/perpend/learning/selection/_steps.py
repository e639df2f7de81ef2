"""The steps of a selection: screen, vote, pool the substitutes, and check what was left out."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perpend._support.arrays import Mask
from perpend._support.names import show
from perpend.data import Dataset
from perpend.errors import warn
from perpend.learning._workers import resamples_of
from perpend.learning.regression import Basis, Inflation, Screen
from perpend.learning.search._sampling import pooling_notes, rows_for_regressions, unweighted
from perpend.learning.selection._by_counts import ByCounts
from perpend.learning.selection._by_regression import MOST_PAIRED, ByRegression
from perpend.learning.selection._count_screen import MOST_NEAR
from perpend.learning.selection._final_features import Features
from perpend.learning.selection._missing_indicators import indicators
from perpend.learning.selection._selection import Choice
from perpend.learning.selection._stopping import decided
from perpend.learning.selection._substitutes import copies_of_target, groups_of
from perpend.learning.selection._vote import TARGET, Model, Penalties, Resampler, Vote
from perpend.messages import Text

_MOST_GRADES = 5
"""A target with more states than this, all of them numbers, is likely to be a count."""


class Options(NamedTuple):
    resamples: int
    seed: int
    bootstrap: bool
    threshold: float
    penalty: float
    jobs: int | None
    keep: tuple[str, ...]
    least: int
    most: int | None


def choose(table: Dataset, target: str, options: Options) -> Choice:
    """The target is node 0, the features follow, and then the indicators of missing values."""
    names = [target, *(name for name in table.names if name != target)]
    first, *seeds = np.random.SeedSequence(options.seed).spawn(options.resamples + 1)
    rng = np.random.default_rng(first)
    columns, groups = unweighted(table, names, rows_for_regressions(table), rng, balanced=True)
    blanks = indicators(columns)
    owners, columns = [*range(len(names)), *blanks], [*columns, *blanks.values()]
    screen = Screen(Basis(columns), Inflation.of(columns, groups), groups)
    around = screen.around(TARGET, MOST_NEAR, MOST_PAIRED)
    screen.add_curved_children(TARGET, around)
    # Repeated rows double what chance gains.
    penalties = Penalties.of(options.penalty * (2 if options.bootstrap else 1), len(columns))
    model: Model
    if all(column.states for column in columns):
        model = ByCounts(screen, penalties, rng)
    else:
        model = ByRegression(screen, around, penalties, rng)
    resampler = Resampler(model, penalties, screen.basis.rows, groups, options.bootstrap)
    votes = _votes(resampler, seeds, owners, options)

    by_node = np.zeros((len(votes), len(columns)), np.bool_)
    by_feature = np.zeros((len(votes), len(names)), np.bool_)
    roles: dict[int, Counter[str]] = {}
    for number, vote in enumerate(votes):
        for node, role in vote.roles.items():
            by_node[number, node] = by_feature[number, owners[node]] = True
            roles.setdefault(owners[node], Counter())[role] += 1
    kept = [names.index(name) for name in options.keep if name in names]
    pools = _pools(screen, by_feature, options.threshold, kept)
    unread = [name for name in options.keep if name not in names]
    # A feature screens the target off from other columns only where its cells are known or imputed.
    if filled := {node: model.filled[node] for node in pools if node in model.filled}:
        screen = Screen(screen.basis.replacing(filled), screen.inflation, groups)
    features = Features(screen, owners, around.products, list(pools), kept, rng)
    features.complete(options.penalty)
    most = None if options.most is None else options.most - len(unread)
    features.bound(options.least - len(unread), most)
    frequency = by_feature.mean(axis=0)
    notes = pooling_notes(columns)
    if features.remainder.p_value is None and len(features.chosen) < len(names) - 1:
        notes.append(Text("select.unchecked"))
    notes += _limits_reached(table, screen.basis, votes, options.threshold)
    chosen = {}
    for node in features.chosen:  # A substitute that was added stands for itself.
        pool, share = pools.get(node, ((node,), frequency[node]))
        chosen[node, *(other for other in pool if other not in features.chosen)] = share
    absent = [
        owners[node]
        for node in range(len(names), len(columns))
        if owners[node] in features.chosen and by_node[:, node].mean() >= options.threshold
    ]
    return Choice(
        groups={tuple(names[v] for v in pool): float(share) for pool, share in chosen.items()}
        | {(name,): 0.0 for name in unread},
        frequency={
            names[v]: float(frequency[v]) for v in np.argsort(-frequency, kind="stable") if v
        },
        roles={names[node]: _role(counts) for node, counts in sorted(roles.items())},
        leaks=[names[node] for node in copies_of_target(screen.covariances, features.chosen)],
        model=model.name,
        votes=len(votes),
        reasons={names[v]: why for v, why in features.reasons.items()}
        | dict.fromkeys(unread, "kept"),
        absent=tuple(names[node] for node in absent),
        left_out_p_value=features.remainder.p_value,
        still_predictive=tuple(names[node] for node in features.still_predictive()),
        notes=tuple(notes),
    )


def _limits_reached(
    table: Dataset, basis: Basis, votes: list[Vote], threshold: float
) -> list[Text]:
    notes, target = [], basis.columns[TARGET]
    if basis.rows < table.total:
        notes.append(Text("search.rows", used=basis.rows, rows=table.total))
    if len(target.states) > _MOST_GRADES and target.numbered:
        notes.append(Text("select.numbered", column=show(target.name)))
    if len(basis.columns) > MOST_PAIRED + 1:
        notes.append(Text("search.pairs", limit=MOST_PAIRED))
    if sum(vote.cut and bool(vote.roles) for vote in votes) >= threshold * len(votes):
        notes.append(Text("select.cut", limit=MOST_NEAR))
        warn(notes[-1])
    return notes


def _votes(
    resampler: Resampler,
    seeds: Sequence[np.random.SeedSequence],
    owners: list[int],
    options: Options,
) -> list[Vote]:
    counts = Counter[int]()

    def enough(votes: list[Vote]) -> bool:
        counts.update({owners[node] for node in votes[-1].roles})
        return decided(np.array(list(counts.values())), len(votes), len(seeds), options.threshold)

    return resamples_of(resampler.vote, seeds, options.jobs, enough)


def _pools(
    screen: Screen, votes: Mask, threshold: float, kept: list[int]
) -> dict[int, tuple[tuple[int, ...], float]]:
    """By its first member, each group of substitutes that has the votes or is kept, and its share
    of the votes. The stablest come first."""
    groups = groups_of(screen.covariances, votes, threshold, kept)
    shares = [(tuple(group), float(votes[:, group].any(axis=1).mean())) for group in groups]
    return {
        group[0]: (group, share)
        for group, share in sorted(shares, key=lambda each: -each[1])
        if share >= threshold or group[0] in kept
    }


def _role(counts: Counter[str]) -> str:
    """A neighbour's direction is named only if most votes agree on it."""
    adjacent = counts.total() - counts["spouse"]
    if counts["spouse"] > adjacent:
        return "spouse"
    for role in ("parent", "child"):
        if 3 * counts[role] > 2 * adjacent:
            return role
    return "neighbour"
