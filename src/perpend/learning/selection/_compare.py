"""One model, cross-validated on several choices of features, each made inside the fold."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from perpend._extras import need
from perpend.data import Column, Table
from perpend.errors import PerpendError
from perpend.graphs import show
from perpend.graphs.arrays import Flags, Floats
from perpend.learning.selection._selection import Scores
from perpend.messages import Text

FOLDS = 5
_LEAST_ROWS = 30
_MOST_DUMMIES = 30
"""A category's rarer states share the code of all zeros."""


def cross_validated(
    table: Table, target: str, blanket: Callable[[Table], Sequence[str]], seed: int
) -> dict[str, Scores]:
    forests, splitters = need("sklearn.ensemble"), need("sklearn.model_selection")
    column, seed = table._column(target), seed % 2**32
    y, classes = column.values, bool(column.states)
    if len(table) < _LEAST_ROWS or (classes and np.sort(np.bincount(y))[-2] < FOLDS):
        raise PerpendError(Text("compared.few", column=show(target), rows=_LEAST_ROWS, least=FOLDS))
    features = [each for each in table._usable() if each is not column]
    forest = forests.RandomForestClassifier if classes else forests.RandomForestRegressor
    folds = (splitters.StratifiedKFold if classes else splitters.KFold)(
        FOLDS, shuffle=True, random_state=seed
    )
    found: dict[str, list[tuple[float, int]]] = {}
    with warnings.catch_warnings(action="ignore"):  # Of rare classes, and of slow convergence.
        for rows, _ in folds.split(y, y):
            train = np.isin(np.arange(len(y)), rows)
            blocks = {each.name: _encoded(each, train) for each in features}
            seen = {name: block[train] for name, block in blocks.items()}
            part = table._take(train)
            chosen = list(blanket(part)) if target in part.columns and part.columns[1:] else []
            ways = {
                "blanket": chosen,
                "l1": _by_l1(seen, y[train], classes, folds),
                "correlation": _by_correlation(seen, _encoded(column, train)[train], len(chosen)),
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
    return {way: _summary(runs, "accuracy" if classes else "r2") for way, runs in found.items()}


def _summary(runs: list[tuple[float, int]], metric: str) -> Scores:
    scores, sizes = np.transpose(runs)
    error = float(scores.std(ddof=1) / np.sqrt(len(runs)))
    return Scores(metric, float(scores.mean()), error, float(sizes.mean()))


def _encoded(column: Column, train: Flags) -> Floats:
    """Standardised by the training rows, whose mean also stands for what is missing."""
    values = column.values[:, None]
    if column.states:
        counts = np.bincount(column.values[train] + 1, minlength=len(column.states) + 1)[1:]
        common = np.argsort(-counts, kind="stable")[: 1 if len(counts) == 2 else _MOST_DUMMIES]
        values = np.where(values < 0, np.nan, values == common)
    spread = np.nanstd(values[train], axis=0)
    centred = values - np.nanmean(values[train], axis=0)
    return np.asarray(np.nan_to_num(centred / np.where(spread, spread, 1)))


def _by_l1(blocks: dict[str, Floats], y: Any, classes: bool, folds: Any) -> list[str]:
    """The lasso, or L1 logistic regression, with its weight tuned by an inner cross-validation."""
    linear, x = need("sklearn.linear_model"), np.hstack(list(blocks.values()))
    if classes:
        weights = _logistic_weights(linear, x, y, folds)
    else:
        weights = linear.LassoCV(cv=folds).fit(x, y).coef_[None]
    cuts = np.cumsum([block.shape[1] for block in blocks.values()])[:-1]
    parts = np.split(weights.any(axis=0), cuts)
    return [name for name, part in zip(blocks, parts, strict=True) if part.any()]


def _logistic_weights(linear: Any, x: Floats, y: Any, folds: Any) -> Any:
    common = np.bincount(y)[y] >= min(FOLDS, np.sort(np.bincount(y))[-2])
    model = linear.LogisticRegressionCV(
        Cs=np.geomspace(1, 10_000, 10) / len(y) ** 0.5 / 2,
        l1_ratios=(1,),
        solver="saga",
        scoring="neg_log_loss",
        cv=folds,
        tol=1e-3,
        random_state=0,
    )
    return model.fit(x[common], y[common]).coef_


def _by_correlation(blocks: dict[str, Floats], y: Floats, count: int) -> list[str]:
    """As many as the blanket has, by the largest correlation of any state with any class."""
    strength = {name: np.abs(block.T @ y).max() for name, block in blocks.items()}
    return sorted(strength, key=strength.__getitem__, reverse=True)[:count]
