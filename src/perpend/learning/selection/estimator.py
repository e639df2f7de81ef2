"""`BlanketSelector`. It is apart from the package's other names, since it loads scikit-learn."""

from numbers import Integral
from typing import Any, Self

import numpy as np

from perpend._support.arguments import node_names, one_of
from perpend._support.arrays import Mask
from perpend._support.extras import need
from perpend._support.names import listing
from perpend.data import (
    CATEGORICAL,
    NUMERIC,
    Dialect,
    cells_of,
    column_options,
    columns_of,
    dataset_of,
    headers_of,
    missing_words,
    read_columns,
)
from perpend.errors import warn
from perpend.learning._learn import LEAST_ROWS
from perpend.learning.selection._select import select
from perpend.learning.selection._selection import without_rows
from perpend.messages import Text

_base, _selection = need("sklearn.base"), need("sklearn.feature_selection")
_validation = need("sklearn.utils.validation")

_OPTIONS = "method", "threshold", "penalty", "n_jobs", "min_features", "max_features"


class BlanketSelector(_selection.SelectorMixin, _base.BaseEstimator):  # type: ignore[misc, name-defined]
    """`select` as a scikit-learn transformer, for a class or a numeric target.

    It takes raw data frames, with text and missing values, and gives back the same kind of frame.
    A pickled selector holds no rows of the table that it was fitted on.

    Parameters
    ----------
    resamples : int
        At most so many resamples vote.
    method : {"subsample", "bootstrap"}
        Draw 70% of the rows or groups, or draw with replacement.
    threshold : float
        The share of the votes that a feature needs.
    penalty : float
        The weight of the penalties. More gives fewer features.
    categorical, numeric, ignore : str or iterable of str
        Columns to read as categories, to read as numbers, and to leave out.
    missing : str, number or iterable of them
        Further words that stand for a missing value.
    target_kind : {"categorical", "numeric"}, optional
        By default the target is read as any other column.
    random_state : int, RandomState or None
        The seed of the resamples.
    n_jobs : int, optional
        Threads: by default all cores, or as joblib's context says. The answer is the same.
    keep : str or iterable of str
        Features to choose whatever their votes.
    min_features, max_features : int, optional
        Bounds on the number of features, those kept included.

    Attributes
    ----------
    selection_ : Selection
        The full result of `select`.
    frequency_ : ndarray
        For each column, the share of the resamples that had it in the Markov blanket.

    Examples
    --------
    >>> import perpend as pp
    >>> import pandas as pd
    >>> rows = pd.DataFrame(pp.sample(pp.example_model("chain"), 1000))
    >>> selector = pp.BlanketSelector().fit(rows[["rain", "wet"]], rows["slip"])
    >>> selector.get_feature_names_out().tolist()
    ['wet']
    """

    # A selector that was pickled by release 0.1.0 lacks these.
    keep: Any = ()
    min_features: int = 0
    max_features: int | None = None

    def __init__(
        self,
        resamples: int = 100,
        *,
        method: str = "subsample",
        threshold: float = 0.5,
        penalty: float = 1.0,
        categorical: Any = (),
        numeric: Any = (),
        ignore: Any = (),
        missing: Any = (),
        target_kind: str | None = None,
        random_state: Any = 0,
        n_jobs: int | None = None,
        keep: Any = (),
        min_features: int = 0,
        max_features: int | None = None,
    ) -> None:
        self.resamples, self.method, self.threshold = resamples, method, threshold
        self.penalty, self.categorical, self.numeric = penalty, categorical, numeric
        self.ignore, self.missing = ignore, missing
        self.target_kind, self.random_state, self.n_jobs = target_kind, random_state, n_jobs
        self.keep, self.min_features, self.max_features = keep, min_features, max_features

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Select among the columns of `X`.

        Parameters
        ----------
        X : data frame or array
            The candidate features.
        y : array-like
            The target.
        groups : array-like or str, optional
            The group of each row, such as its patient, or the name of the column that has them.

        Returns
        -------
        BlanketSelector
            The selector itself, fitted.
        """
        checks = {"dtype": None, "ensure_all_finite": False, "ensure_min_samples": LEAST_ROWS}
        X, y = _validation.validate_data(self, X, y, skip_check_array=True)
        X = X if _is_frame(X) else _validation.check_array(X, **checks)
        if not (hasattr(y, "iloc") and y.ndim == 1):
            y = _validation.check_array(y, dtype=None, ensure_all_finite=False, ensure_2d=False)
            y = _validation.column_or_1d(y, warn=True)
        _validation.check_consistent_length(X, y)
        found, rows = columns_of(X)
        names, target = list(found), _added(found, y, "y")
        if groups is not None and not isinstance(groups, str):
            if not hasattr(groups, "iloc"):
                groups = _validation.column_or_1d(groups)
            _validation.check_consistent_length(X, groups)
            groups = _added(found, groups, "groups")
        kinds = column_options(self.categorical, self.numeric, self.ignore, groups=groups)
        one_of(self.target_kind, (None, CATEGORICAL, NUMERIC))
        kinds[target] = self.target_kind or _kind_of(y)
        read = read_columns(found, rows, kinds, Dialect(missing_words(self.missing, ())))
        keep = list(headers_of(node_names(self.keep), found).values())
        left_out = read.left_out.items()
        if doubtful := [
            name for name, why in left_out if why in ("id", "many") and name not in keep
        ]:
            warn(Text("selector.left_out", names=listing(doubtful, 8)))
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = _validation.check_random_state(seed).randint(2**31)
        options = {name: getattr(self, name) for name in _OPTIONS}
        self.selection_ = select(read, target, self.resamples, int(seed), keep=keep, **options)
        frequency, chosen = self.selection_.frequency, set(self.selection_.features)
        self.frequency_ = np.array([frequency[name] for name in names])
        self._support = np.array([name in chosen for name in names])
        return self

    def transform(self, X: Any) -> Any:
        """Keep the chosen columns, unchanged.

        Parameters
        ----------
        X : data frame or array
            It has the columns that the selector was fitted on.

        Returns
        -------
        data frame or array
            Of the same kind as `X`.
        """
        if not _is_frame(X):
            return super().transform(X)
        _validation.check_is_fitted(self)
        _validation.validate_data(self, X, skip_check_array=True, reset=False)
        frame = need("narwhals").from_native(X, eager_only=True)
        if self._support.any():
            return frame[:, self.get_support(indices=True).tolist()].to_native()
        warn(Text("selector.empty"))
        if hasattr(X, "iloc"):
            return X.iloc[:, :0]
        return np.empty((len(frame), 0))  # Other frames lose their rows with their last column.

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if "selection_" in state:
            state["selection_"] = without_rows(state["selection_"])
        return state

    def _get_support_mask(self) -> Mask:
        _validation.check_is_fitted(self)
        return self._support

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _added(columns: dict[str, Any], values: Any, name: str) -> str:
    """Add a column under its own name, or else this one, and give the name that it got."""
    name = str(getattr(values, "name", None) or name)
    while name in columns:
        name += "_"
    columns[name] = lambda: cells_of(values)
    return name


def _kind_of(y: Any) -> str:
    """The kind of the target. It is read as any column is, except that it is never left out."""
    column = dataset_of({"y": y}).column("y")
    values = np.unique(column.values[column.present()]) if column.kind == NUMERIC else np.empty(0)
    if 0 < 10 * len(values) <= len(y) and values[0] in (0, 1) and (np.diff(values) == 1).all():
        warn(Text("selector.classes", count=len(values)))
    if column.usable:
        return column.kind
    return NUMERIC if y.dtype.kind in "iuf" else CATEGORICAL


def _is_frame(value: object) -> bool:
    return bool(need("narwhals").dependencies.is_into_dataframe(value))
