"""`select`: the features that stay in the target's Markov blanket from resample to resample."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from perpend._arguments import generator, positive_number, whole_number
from perpend.data import Table, table_of
from perpend.errors import PerpendError, warn
from perpend.graphs import one_of, show
from perpend.learning._bic import usable
from perpend.learning._learn import LEAST_ROWS
from perpend.learning.selection._resample import Job
from perpend.learning.selection._screen import MOST_NEAR
from perpend.learning.selection._selection import Choice, Selection
from perpend.learning.selection._substitutes import copies_of_target, groups_of
from perpend.learning.selection._workers import votes_of
from perpend.messages import Text

METHODS = ("subsample", "bootstrap")
MAX_RESAMPLES = 100_000


def select(
    table: Any,
    target: str,
    resamples: int = 100,
    seed: int = 0,
    *,
    method: str = "subsample",
    threshold: float = 0.5,
    penalty: float = 1,
    compare: bool = False,
    n_jobs: int | None = None,
) -> Selection:
    """The features in the target's Markov blanket in at least `threshold` of the resamples.

    A larger `penalty` gives fewer features. `compare` also cross-validates the choice beside
    others. The resamples run on `n_jobs` threads, by default all cores, or as joblib's context
    says; the answer is the same.

    >>> import perpend as pp
    >>> pp.select(pp.sample(pp.example_model("chain"), 1000), "slip", resamples=20).features
    ('wet',)
    """
    one_of(method, METHODS)
    generator(seed)
    choose = partial(
        _choose,
        target=target,
        resamples=whole_number("resamples", resamples, 1, MAX_RESAMPLES),
        seed=seed,
        bootstrap=method == "bootstrap",
        threshold=positive_number("threshold", threshold, 1),
        penalty=positive_number("penalty", penalty, 1e6),
        jobs=_jobs(n_jobs),
    )
    whole = table_of(table)
    used = _with_target(whole, target)
    choice, comparison = choose(used), None
    if compare:
        from perpend.learning.selection._compare import cross_validated

        comparison = cross_validated(used, target, lambda part: choose(part).features, seed)
    return Selection(target, choice, comparison, used, len(whole), method, resamples, threshold)


def _jobs(count: int | None) -> int | None:
    """As joblib has it, -1 is all cores, and -2 all but one."""
    if count is None or (type(count) is int and count < 0):
        return count
    return whole_number("n_jobs", count, 1, 4096)


def _with_target(table: Table, target: str) -> Table:
    """The rows that have the target."""
    if not isinstance(target, str):
        raise PerpendError(Text("select.one", type=type(target).__name__))
    column = usable(table, target)
    if column.kind == "constant":
        raise PerpendError(
            Text("select.constant", column=show(target), state=show(column.states[0]))
        )
    used = table._take(column.present())
    if len(used) < LEAST_ROWS:
        raise PerpendError(
            Text("select.rows", column=show(target), rows=len(used), least=LEAST_ROWS)
        )
    if len(used._usable()) < 2:
        raise PerpendError(Text("select.alone", account=used._left_out()))
    return used


def _choose(
    table: Table,
    target: str,
    resamples: int,
    seed: int,
    bootstrap: bool,
    threshold: float,
    penalty: float,
    jobs: int | None,
) -> Choice:
    names = [target, *(name for name in table.columns if name != target)]
    filling, *seeds = np.random.SeedSequence(seed).spawn(resamples + 1)
    job = Job(list(map(table._column, names)), bootstrap, penalty, np.random.default_rng(filling))
    votes = votes_of(job, seeds, jobs)
    if any(vote.cut for vote in votes):
        warn(Text("select.cut", limit=MOST_NEAR))
    voted = np.zeros((resamples, len(names)), np.bool_)
    roles: dict[int, Counter[str]] = {}
    for number, vote in enumerate(votes):
        for node, role in vote.roles.items():
            voted[number, node] = True
            roles.setdefault(node, Counter())[role] += 1
    together = [(voted[:, g].any(axis=1).mean(), g) for g in groups_of(job, voted, threshold)]
    kept = sorted((each for each in together if each[0] >= threshold), key=lambda each: -each[0])
    frequency = voted.mean(axis=0)
    return Choice(
        {tuple(names[node] for node in group): float(share) for share, group in kept},
        {names[v]: float(frequency[v]) for v in np.argsort(-frequency, kind="stable") if v},
        {names[node]: _role(counts) for node, counts in sorted(roles.items())},
        [names[node] for node in copies_of_target(job, [group[0] for _, group in kept])],
    )


def _role(counts: Counter[str]) -> str:
    """A neighbour's direction is named only if most votes agree on it."""
    adjacent = counts.total() - counts["spouse"]
    if counts["spouse"] > adjacent:
        return "spouse"
    return next((r for r in ("parent", "child") if 3 * counts[r] > 2 * adjacent), "neighbour")
