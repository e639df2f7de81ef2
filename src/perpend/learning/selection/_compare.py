"""One model, cross-validated on several choices of features, each made inside the fold."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from perpend._support.arrays import Floats, Longs, Mask
from perpend._support.extras import need
from perpend._support.names import show
from perpend._support.progress import progress
from perpend.data import Column, Dataset
from perpend.errors import PerpendError
from perpend.learning.search._sampling import rows_for_regressions, unweighted
from perpend.learning.selection._selection import Scores
from perpend.messages import Text

FOLDS = 5
_LEAST_ROWS, _LEAST_GROUPS = 30, 2 * FOLDS
_MOST_BOOSTED = 5_000
"""The most rows that each boosted tree sees."""
_MOST_DUMMIES = 30
"""A category's rarer states share the code of all zeros."""


def cross_validated(
    table: Dataset, target: str, blanket: Callable[[Dataset], Sequence[str]], seed: int
) -> dict[str, Scores]:
    """A row counts as often as its weight says, and a group stays in one fold."""
    forests, seed = need("sklearn.ensemble"), seed % 2**32
    table = _expanded(table, seed)
    column, groups = table.column(target), table.groups
    y, classes = column.values, bool(column.states)
    if table.rows < _LEAST_ROWS or (classes and np.sort(np.bincount(y))[-2] < FOLDS):
        raise PerpendError(Text("compared.few", column=show(target), rows=_LEAST_ROWS, least=FOLDS))
    if groups is not None and table.group_count < _LEAST_GROUPS:
        raise PerpendError(Text("compared.groups", count=table.group_count, least=_LEAST_GROUPS))
    features = [each for each in table.usable() if each is not column]
    forest = forests.RandomForestClassifier if classes else forests.RandomForestRegressor
    found: dict[str, list[tuple[float, int]]] = {}
    with (
        warnings.catch_warnings(action="ignore"),  # Of rare classes, and of slow convergence.
        progress(Text("compared.progress"), FOLDS) as advance,
    ):
        for rows, _ in _folds(y, groups, classes, seed):
            train = np.isin(np.arange(len(y)), rows)
            blocks = {each.name: _encoded(each, train) for each in features}
            seen = {name: block[train] for name, block in blocks.items()}
            part = table.take(train)
            chosen = list(blanket(part)) if target in part.names and part.names[1:] else []
            ways = {
                "blanket": chosen,
                "l1": _by_l1(seen, y[train], part.groups, classes, seed),
                "correlation": _by_correlation(seen, _encoded(column, train)[train])[: len(chosen)],
                "boosting": _by_boosting(seen, y[train], classes, seed)[: len(chosen)],
                "all": list(blocks),
                "none": [],
            }
            for way, names in ways.items():
                parts = [block for name, block in blocks.items() if name in names]
                x = np.hstack(parts) if parts else np.zeros((len(y), 1))
                model = forest(min_samples_leaf=3, random_state=seed, n_jobs=-1)
                with need("joblib").parallel_config(backend="threading"):
                    model.fit(x[train], y[train]).set_params(n_jobs=1)
                found.setdefault(way, []).append((model.score(x[~train], y[~train]), len(names)))
            advance()
    return {way: _summary(runs, "accuracy" if classes else "r2") for way, runs in found.items()}


def _expanded(table: Dataset, seed: int) -> Dataset:
    if table.weights is None:
        return table
    most = max(table.rows, rows_for_regressions(table))
    columns, groups = unweighted(table, table.names, most, np.random.default_rng(seed))
    return Dataset(columns, len(columns[0].values), groups=groups)


def _folds(y: Any, groups: Longs | None, classes: bool, seed: int) -> list[tuple[Longs, Longs]]:
    """The training rows and the test rows of each fold."""
    module = need("sklearn.model_selection")
    if groups is None:
        splitter = module.StratifiedKFold if classes else module.KFold
    else:
        splitter = module.StratifiedGroupKFold if classes else module.GroupKFold
    return list(splitter(FOLDS, shuffle=True, random_state=seed).split(y, y, groups))


def _summary(runs: list[tuple[float, int]], metric: str) -> Scores:
    scores, sizes = np.transpose(runs)
    error = float(scores.std(ddof=1) / np.sqrt(len(runs)))
    return Scores(metric, float(scores.mean()), error, float(sizes.mean()))


def _encoded(column: Column, train: Mask) -> Floats:
    """Standardised by the training rows, whose mean also stands for what is missing."""
    values = column.values[:, None]
    if column.states:
        counts = np.bincount(column.values[train] + 1, minlength=len(column.states) + 1)[1:]
        common = np.argsort(-counts, kind="stable")[: 1 if len(counts) == 2 else _MOST_DUMMIES]
        values = np.where(values < 0, np.nan, values == common)
    spread = np.nanstd(values[train], axis=0)
    centred = values - np.nanmean(values[train], axis=0)
    return np.asarray(np.nan_to_num(centred / np.where(spread, spread, 1)))


def _by_block(blocks: dict[str, Floats], values: Floats) -> dict[str, float]:
    """The sum of each feature's values. `values` has one for each column of the stacked blocks."""
    starts = np.cumsum([0, *(block.shape[1] for block in blocks.values())])[:-1]
    return dict(zip(blocks, np.add.reduceat(values, starts).tolist(), strict=True))


def _by_l1(
    blocks: dict[str, Floats], y: Any, groups: Longs | None, classes: bool, seed: int
) -> list[str]:
    """The lasso, or L1 logistic regression, with its weight tuned by an inner cross-validation."""
    linear, x = need("sklearn.linear_model"), np.hstack(list(blocks.values()))
    if classes:
        common = np.bincount(y)[y] >= min(FOLDS, np.sort(np.bincount(y))[-2])
        model = linear.LogisticRegressionCV(
            Cs=np.geomspace(1, 10_000, 10) / len(y) ** 0.5 / 2,
            l1_ratios=(1,),
            solver="saga",
            scoring="neg_log_loss",
            cv=_folds(y[common], None if groups is None else groups[common], classes, seed),
            tol=1e-3,
            random_state=0,
        )
        weights = model.fit(x[common], y[common]).coef_
    else:
        weights = linear.LassoCV(cv=_folds(y, groups, classes, seed)).fit(x, y).coef_[None]
    return [name for name, size in _by_block(blocks, np.abs(weights).sum(axis=0)).items() if size]


def _by_correlation(blocks: dict[str, Floats], y: Floats) -> list[str]:
    """The features in the order of the largest correlation of any state with any class."""
    strength = {name: np.abs(block.T @ y).max() for name, block in blocks.items()}
    return sorted(strength, key=strength.__getitem__, reverse=True)


def _by_boosting(blocks: dict[str, Floats], y: Any, classes: bool, seed: int) -> list[str]:
    """The features by their importance in gradient boosting: what the splits on them gained."""
    ensembles = need("sklearn.ensemble")
    kind = ensembles.GradientBoostingClassifier if classes else ensembles.GradientBoostingRegressor
    share = min(0.5, _MOST_BOOSTED / len(y))
    model = kind(subsample=share, max_features=0.3, random_state=seed)
    importances = model.fit(np.hstack(list(blocks.values())), y).feature_importances_
    strength = _by_block(blocks, importances)
    return sorted(strength, key=strength.__getitem__, reverse=True)
