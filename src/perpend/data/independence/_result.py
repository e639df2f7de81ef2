"""The result of a test of independence."""

from collections.abc import Sequence
from typing import Any

from perpend._support.frames import frame_of
from perpend._support.results import Result
from perpend.data._dataset import Dataset
from perpend.data.independence._outcome import ALPHA, Outcome, p_text
from perpend.graphs import Claim, Statement
from perpend.messages import Text

_NUMBERS = "method", "statistic", "df", "p_value", "effect", "rows"


class IndependenceTest(Result):
    """The test of one statement, from `ci_test` or `falsify`.

    Where the data cannot test the statement, its numbers are None and `reason` says why.

    Attributes
    ----------
    statement : Statement
        The conditional independence that was tested.
    method : str or None
        The test that was run.
    statistic, p_value, effect : float or None
        The test statistic, its p-value, and the effect size on the scale of a correlation.
    df : int or None
        The degrees of freedom.
    rows : int
        How many rows have all the columns.
    reason : str or None
        Why the statement is untestable.
    dependence : str or None
        The kind of dependence that the nonlinear test found.
    explained_by : tuple of str
        The columns that predict the missing values, if those explain a small p-value.
    assumptions, notes : tuple of str
        What the p-value rests on, and what speaks against that.

    Examples
    --------
    >>> import perpend as pp
    >>> found = pp.ci_test(pp.sample(pp.example_model("chain"), 1000), "rain", "slip")
    >>> found.method, found.df
    ('g2', 1)
    >>> found.assumptions[0]
    'The rows are independent draws.'
    """

    __slots__ = ("_claim", "_outcome", "_table")

    def __init__(self, claim: Claim, outcome: Outcome, table: Dataset) -> None:
        self._claim, self._outcome, self._table = claim, outcome, table

    @property
    def statement(self) -> Statement:
        """The conditional independence that was tested."""
        return Statement(*self._claim[:3])

    @property
    def method(self) -> str | None:
        """The test that was run.

        For categories, "g2", "g2_corrected" or "permutation". With numbers, "nonlinear", or one of
        the linear tests "partial_correlation", "wilks" and "likelihood_ratio".
        """
        return self._outcome.method

    @property
    def statistic(self) -> float | None:
        """G², the partial correlation, F for Wilks's test, or the likelihood ratio as χ².

        For the nonlinear test, the sum of `df` squared z-scores, of the kind with most evidence.
        """
        return self._outcome.statistic

    @property
    def df(self) -> int | None:
        """The degrees of freedom."""
        return self._outcome.df

    @property
    def p_value(self) -> float | None:
        """The p-value, or None if the data cannot test the statement."""
        return self._outcome.p_value

    @property
    def effect(self) -> float | None:
        """The strength of the dependence from 0 to 1, on the scale of a correlation."""
        return self._outcome.effect

    @property
    def dependence(self) -> str | None:
        """The simplest kind that describes what the nonlinear test found, however little.

        "monotone", "association" (with a category), "u_shape" (or an effect on the variance),
        "spread", "wave" or "sign_change". None for the other tests.
        """
        return self._outcome.dependence

    @property
    def rows(self) -> int:
        """How many rows have all the columns, each counted as often as its weight says."""
        return self._outcome.rows

    @property
    def reason(self) -> str | None:
        """Why it is untestable, or None."""
        return None if self._outcome.reason is None else str(self._outcome.reason)

    @property
    def explained_by(self) -> tuple[str, ...]:
        """If missing values explain a small p-value, the columns on which their absence depends."""
        return self._outcome.explained_by

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the p-value rests on, as sentences."""
        return tuple(map(str, self._outcome.assumptions(self._table.total)))

    @property
    def notes(self) -> tuple[str, ...]:
        """What speaks against those assumptions, and what else bears on the result."""
        return tuple(map(str, self._outcome.notes))

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        return {
            **self.statement.to_dict(),
            **{name: getattr(self, name) for name in (*_NUMBERS, "reason", "dependence")},
            "explained_by": list(self.explained_by),
            "assumptions": list(self.assumptions),
            "notes": list(self.notes),
        }

    def to_frame(self) -> Any:
        """The result as a pandas data frame of one row."""
        return frame_of(columns_of_tests([self]))

    def __repr__(self) -> str:
        p_value = "untestable" if self.p_value is None else f"p {p_text(self.p_value)}"
        blame = ", explained by missing values" if self.explained_by else ""
        return f"<IndependenceTest: {self._claim}, {p_value}{blame}>"

    def __str__(self) -> str:
        return "\n".join(map(str, Decision(self, ALPHA)._lines_(0)))


class Decision(Result):
    """A test judged at a significance level, as it is printed."""

    def __init__(self, test: IndependenceTest, alpha: float) -> None:
        self._test, self._alpha, claim = test, alpha, test._claim
        self._table = test._table.only(claim.x + claim.y + claim.given)
        self.rejected = test._outcome.rejects(alpha)

    def to_dict(self) -> dict[str, Any]:
        rejected = [self._test.statement.to_dict()] if self.rejected else []
        more = {"alpha": self._alpha, "rejected": rejected, "table": self._table.to_dict()}
        return self._test.to_dict() | more

    def _lines_(self, limit: int) -> list[object]:
        claim, found, read, alpha = self._test._claim, self._test._outcome, self._table, self._alpha
        if found.p_value is None:
            head = Text("test.untestable", statement=claim)
            return [head, f"  {found.reason}", *found.notes, *read.brief_summary()]
        significant = found.p_value <= alpha
        key = "test.rejected" if significant else "test.kept"
        if significant and found.explained_by:
            key = "test.explained"
        p_value = ("" if found.p_value < 1e-300 else "= ") + p_text(found.p_value)
        details = [Text(f"test.{found.method}", statistic=found.statistic, df=found.df)]
        if found.groups is not None:
            details.append(Text("test.groups", count=found.groups))
        if significant and found.dependence:
            details.append(Text("test.strongest", kind=Text(f"dependence.{found.dependence}")))
        details.append(Text("test.effect", effect=found.effect))
        return [
            Text(key, statement=claim, alpha=alpha, p=p_value),
            *(f"  {detail}" for detail in details),
            *(read.notes_on_codes() if significant else [Text("test.no_proof")]),
            *found.notes,
            Text("test.assumed"),
            *(f"  {assumption}" for assumption in found.assumptions(read.total)),
            Text("data.used", used=found.rows, rows=self._table.total),
            *read.brief_summary(),
        ]


def columns_of_tests(tests: Sequence[IndependenceTest]) -> dict[str, list[Any]]:
    """The columns of a data frame with a row for each test."""
    columns: dict[str, list[Any]] = {"statement": [str(test._claim) for test in tests]}
    for side in ("x", "y", "given"):
        columns[side] = [getattr(test._claim, side) for test in tests]
    for name in (*_NUMBERS, "dependence", "explained_by", "reason"):
        columns[name] = [getattr(test, name) for test in tests]
    return columns
