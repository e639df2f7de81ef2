"""`select`: the features that stay in the target's Markov blanket from resample to resample."""

from typing import Any

from perpend._support.arguments import (
    Nodes,
    generator,
    node_names,
    one_of,
    positive_number,
    whole_number,
)
from perpend._support.names import show
from perpend.data import Dataset, as_table, dataset_of, row_doubts
from perpend.errors import PerpendError, warn
from perpend.learning._bic import usable
from perpend.learning._learn import LEAST_ROWS
from perpend.learning._workers import MAX_RESAMPLES, checked_jobs
from perpend.learning.selection._selection import Selection
from perpend.learning.selection._steps import Options, choose
from perpend.messages import Text

METHODS = ("subsample", "bootstrap")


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
    keep: Nodes = (),
    min_features: int = 0,
    max_features: int | None = None,
) -> Selection:
    """Choose the features that are in the target's Markov blanket in most resamples.

    Parameters
    ----------
    table : Table, data frame, array or mapping
        The data. Give weights and groups to `table` or `read_table`. A column that looks like an
        ID is left out, unless it is the target or `keep` names it.
    target : str
        The name of a column of numbers or of categories.
    resamples : int
        At most so many vote. Voting stops once more would hardly change the selection.
    seed : int
        For the resamples, and for filling in missing values.
    method : {"subsample", "bootstrap"}
        Draw 70% of the rows or groups, or draw with replacement.
    threshold : float
        The share of the votes that a feature needs.
    penalty : float
        The weight of the penalties. More gives fewer features.
    compare : bool
        Also cross-validate the choice beside other ways of choosing.
    n_jobs : int, optional
        Threads: by default all cores, or as joblib's context says. The answer is the same.
    keep : str or iterable of str
        Features to choose whatever their votes.
    min_features, max_features : int, optional
        Bounds on the number of features, those kept included. The ones that add most to the
        prediction of the target are added, or stay.

    Returns
    -------
    Selection
        The features, and how often each column was in the Markov blanket.

    Raises
    ------
    PerpendError
        If the target is constant or in too few rows, or the bounds conflict.

    Warns
    -----
    PerpendWarning
        If the rows do not look independent, or the target has more neighbours than are searched.

    Notes
    -----
    The columns near the target are screened, and each resample learns a sparse network over them
    alone. So the time grows about in step with the columns. It needs the extra ``data``.

    References
    ----------
    Meinshausen and Bühlmann (2010), Stability selection.

    Examples
    --------
    >>> import perpend as pp
    >>> pp.select(pp.sample(pp.example_model("chain"), 1000), "slip").features
    ('wet',)
    """
    one_of(method, METHODS)
    generator(seed)
    options = Options(
        resamples=whole_number("resamples", resamples, 1, MAX_RESAMPLES),
        seed=seed,
        bootstrap=method == "bootstrap",
        threshold=positive_number("threshold", threshold, 1),
        penalty=positive_number("penalty", penalty, 1e6),
        jobs=checked_jobs(n_jobs),
        keep=tuple(dict.fromkeys(node_names(keep))),
        least=whole_number("min_features", min_features, 0),
        most=None if max_features is None else whole_number("max_features", max_features, 1),
    )
    whole = dataset_of(table)
    if not isinstance(target, str):
        raise PerpendError(Text("select.one", type=type(target).__name__))
    whole = whole.using([target, *options.keep])
    used = _with_target(whole, target)
    _check_bounds(used, target, options)
    doubts = row_doubts(used, used.names)
    for doubt in doubts:
        warn(doubt)
    choice, comparison = choose(used, target, options), None
    choice = choice._replace(notes=(*choice.notes, *doubts))
    if compare:
        from perpend.learning.selection._compare import cross_validated

        comparison = cross_validated(
            used, target, lambda part: choose(part, target, options).features, seed
        )
    return Selection(
        target, choice, comparison, as_table(used), whole.rows, method, resamples, threshold
    )


def _with_target(table: Dataset, target: str) -> Dataset:
    """The rows that have the target."""
    column = usable(table, target)
    if column.kind == "constant":
        raise PerpendError(
            Text("select.constant", column=show(target), state=show(column.states[0]))
        )
    used = table.take(column.present())
    if used.total < LEAST_ROWS:
        raise PerpendError(
            Text("select.rows", column=show(target), rows=used.total, least=LEAST_ROWS)
        )
    if len(used.usable()) < 2:
        raise PerpendError(Text("select.alone", left_out=used.note_on_left_out()))
    return used


def _check_bounds(table: Dataset, target: str, options: Options) -> None:
    if target in options.keep:
        raise PerpendError(Text("select.keep_target", column=show(target)))
    if options.most is not None and options.most < len(options.keep):
        raise PerpendError(Text("select.keep_many", count=len(options.keep), most=options.most))
    if options.most is not None and options.most < options.least:
        raise PerpendError(Text("select.bounds", least=options.least, most=options.most))
    if options.least > (count := len({*table.names, *options.keep}) - 1):
        raise PerpendError(Text("select.too_few", least=options.least, count=count))
