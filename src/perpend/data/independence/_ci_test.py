"""`ci_test`: check the question, read its columns, and run the test."""

import math
from typing import Any

from perpend._support.arguments import Nodes, node_names, one_of, whole_number
from perpend.data._bits import Found
from perpend.data._dataset import Dataset
from perpend.data._row_warnings import row_doubts
from perpend.data._table import Table, dataset_for
from perpend.data.independence._methods import METHODS, counted, single_outcome
from perpend.data.independence._missing_values import MissingValues
from perpend.data.independence._outcome import ALPHA, Outcome, by_chi_squared, chi_squared_tail
from perpend.data.independence._permutation import Draws
from perpend.data.independence._result import IndependenceTest
from perpend.errors import warn
from perpend.graphs import Claim, check_claim


def ci_test(
    table: Any, x: Nodes, y: Nodes, given: Nodes = (), *, method: str = "auto", seed: int = 0
) -> IndependenceTest:
    """Test the conditional independence `x ⊥ y | given` on the rows that have all those columns.

    Parameters
    ----------
    table : Table, data frame, array or mapping
        A `Table` may have weights and groups, which every method honours.
    x, y, given : str or iterable of str
        Disjoint sets of columns. Sets are tested jointly. A column that is named here is used
        even if it looks like an ID.
    method : {"auto", "linear", "nonlinear", "g2", "permutation"}
        "auto" gives categories G², corrected where the strata are sparse, and gives numbers and
        mixtures the nonlinear test, unless there are too few rows for more than the linear one.
        "linear" is the partial correlation, or for a mixture a likelihood ratio. The last two are
        for categories. All but "g2" also ask whether the missing values explain a rejection.
    seed : int
        For permutations, and for filling in missing values.

    Returns
    -------
    IndependenceTest
        Its `p_value` is None if the data cannot test the statement.

    Raises
    ------
    PerpendError
        If a column is unknown, the sets overlap, or the method does not fit the columns.

    Warns
    -----
    PerpendWarning
        If the rows look like counts, like repeated measurements, or like a time series.

    Notes
    -----
    The time is linear in the rows. Of a frame, only the named columns are read. For many tests,
    make a `Table` once: its categories are then counted as bitsets, which is much faster.

    References
    ----------
    Shah and Peters (2020), The hardness of conditional independence testing and the generalised
    covariance measure.

    Examples
    --------
    >>> import perpend as pp
    >>> rows = pp.sample(pp.example_model("chain"), 1000)
    >>> pp.ci_test(rows, "rain", "slip").p_value < 0.05
    True
    >>> pp.ci_test(rows, "rain", "slip", given="wet").p_value < 0.05
    False
    """
    if type(seed) is not int or seed < 0 or method not in METHODS:
        one_of(method, METHODS)
        seed = whole_number("seed", seed, 0, math.inf)
    given = tuple(given) if type(given) is list or type(given) is tuple else _distinct(given)
    # A shortcut for searches, which ask millions of these. A faulty one is checked below.
    if type(table) is Table and type(x) is str and type(y) is str:
        dataset = table._dataset
        found = counted(dataset, x, y, given, method)
        if (
            found
            and (method == "g2" or found[2] == dataset.rows)
            and (dataset.bits.plain_rows or _plain_rows(dataset))
        ):
            return _Counted(x, y, given, found, dataset)
    claim = Claim(_distinct(x), _distinct(y), _distinct(given))
    check_claim(claim)
    names = claim.x + claim.y + claim.given
    read, draws = dataset_for(table, names), Draws(seed)
    outcome = single_outcome(read, claim, method, draws)
    if method != "g2" and outcome.rows < read.total and outcome.rejects(ALPHA):
        outcome = MissingValues(table, names, method, draws).examined(claim, outcome)
    if doubts := row_doubts(read, names):
        for doubt in doubts:
            warn(doubt)
        outcome = outcome.noting(*doubts)
    return IndependenceTest(claim, outcome, read)


def _plain_rows(table: Dataset) -> bool:
    """Whether no statement on this table would be warned of its rows."""
    bits = table.bits
    if bits.plain_rows is None:
        bits.plain_rows = not row_doubts(table, table.names)
    return bits.plain_rows


class _Counted(IndependenceTest):
    """A result from bitsets. Its claim is built on demand, as that takes as long as the test."""

    __slots__ = ("_parts", "p_value")

    def __init__(
        self, x: str, y: str, given: tuple[str, ...], found: Found, table: Dataset
    ) -> None:
        self._parts, self._table = (x, y, given, found), table
        self.p_value = chi_squared_tail()(found[1], found[0])  # type: ignore[misc]

    @property
    def _claim(self) -> Claim:  # type: ignore[override]
        return Claim((self._parts[0],), (self._parts[1],), self._parts[2])

    @property
    def _outcome(self) -> Outcome:  # type: ignore[override]
        return by_chi_squared("g2", *self._parts[3][:3])

    def __reduce__(self) -> tuple[Any, ...]:
        return IndependenceTest, (self._claim, self._outcome, self._table)


def _distinct(nodes: Nodes) -> tuple[str, ...]:
    if type(nodes) is str:
        return (nodes,)
    return tuple(dict.fromkeys(node_names(nodes)))
