"""LightGBM as the judge of a selection, and BorutaPy on LightGBM as its rival, on one thread."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from boruta import BorutaPy
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.metrics import r2_score, roc_auc_score

import perpend as pp

_TREES, _ROUNDS = 60, 30


def selected(frame: pd.DataFrame, target: str) -> list[str]:
    """By `select`, with its defaults."""
    with warnings.catch_warnings(action="ignore", category=pp.PerpendWarning):
        return list(pp.select(frame, target, n_jobs=1).features)


def boruta(frame: pd.DataFrame, target: str) -> list[str]:
    """The confirmed columns. Boruta takes neither text nor blanks, so both become numbers."""
    features = frame.drop(columns=target)
    x = np.column_stack([_numbers(features[name]) for name in features])
    model = _model(frame[target], n_estimators=_TREES, max_depth=5, importance_type="gain")
    y = frame[target] if _is_number(frame[target]) else _numbers(frame[target])
    with warnings.catch_warnings(action="ignore"):
        found = BorutaPy(model, n_estimators=_TREES, max_iter=_ROUNDS, random_state=0).fit(x, y)
    return list(features.columns[found.support_])


def score(train: pd.DataFrame, test: pd.DataFrame, target: str, names: Sequence[str]) -> float:
    """R² for a number and AUC for two classes, of LightGBM with its defaults."""
    numeric = _is_number(train[target])
    if not names:
        return 0.0 if numeric else 0.5
    both = pd.concat([train, test])[[name for name in train if name in names]]
    both = both.apply(lambda column: column if _is_number(column) else column.astype("category"))
    both.columns = [f"x{place}" for place in range(len(names))]
    model = _model(train[target]).fit(both[: len(train)], train[target])
    if numeric:
        return r2_score(test[target], model.predict(both[len(train) :]))
    return roc_auc_score(test[target], model.predict_proba(both[len(train) :])[:, 1])


def _model(target: pd.Series, **options: object) -> LGBMRegressor | LGBMClassifier:
    kind = LGBMRegressor if _is_number(target) else LGBMClassifier
    return kind(n_jobs=1, verbose=-1, random_state=0, **options)


def _is_number(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def _numbers(column: pd.Series) -> np.ndarray:
    """A blank comes below all other values, where a tree can split it off."""
    if _is_number(column):
        return column.fillna(column.min() - 1).to_numpy(float)
    return pd.factorize(column, sort=True)[0]
