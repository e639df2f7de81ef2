"""The result of a test of independence."""

from typing import Any, NamedTuple

from perpend.data._table import Table
from perpend.graphs import Claim, Statement
from perpend.messages import Readable, Text

ALPHA = 0.05


class Outcome(NamedTuple):
    method: str | None = None
    statistic: float | None = None
    df: int | None = None
    p_value: float | None = None
    effect: float | None = None
    rows: int = 0
    reason: Text | None = None


def p_text(p_value: float) -> str:
    return "<1e-300" if p_value < 1e-300 else f"{p_value:.{3 if p_value >= 0.001 else 2}g}"


class IndependenceTest(Readable):
    """What `ci_test` gives. Where the data cannot test the statement, its numbers are None."""

    __slots__ = ("_claim", "_outcome", "_table")

    def __init__(self, claim: Claim, outcome: Outcome, table: Table) -> None:
        self._claim, self._outcome, self._table = claim, outcome, table

    @property
    def statement(self) -> Statement:
        return Statement(*self._claim[:3])

    @property
    def method(self) -> str | None:
        """ "g2", "permutation", "partial_correlation", "wilks" or "likelihood_ratio"."""
        return self._outcome.method

    @property
    def statistic(self) -> float | None:
        """G², the partial correlation, F for Wilks's test, or the likelihood ratio as χ²."""
        return self._outcome.statistic

    @property
    def df(self) -> int | None:
        return self._outcome.df

    @property
    def p_value(self) -> float | None:
        return self._outcome.p_value

    @property
    def effect(self) -> float | None:
        """The strength of the dependence from 0 to 1, on the scale of a correlation."""
        return self._outcome.effect

    @property
    def rows(self) -> int:
        """How many rows have all the columns."""
        return self._outcome.rows

    @property
    def reason(self) -> str | None:
        """Why it is untestable, or None."""
        return None if self._outcome.reason is None else str(self._outcome.reason)

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        return self.statement.to_dict() | self._outcome._asdict() | {"reason": self.reason}

    def __repr__(self) -> str:
        p_value = "untestable" if self.p_value is None else f"p {p_text(self.p_value)}"
        return f"<IndependenceTest: {self._claim}, {p_value}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines(ALPHA)))

    def _read(self) -> Table:
        return self._table._only(self._claim.x + self._claim.y + self._claim.given)

    def _lines(self, alpha: float) -> list[object]:
        claim, found = self._claim, self._outcome
        read = self._read()._lines()
        if found.p_value is None:
            return [Text("test.untestable", statement=claim), f"  {found.reason}", *read]
        key = "test.rejected" if found.p_value <= alpha else "test.kept"
        p_value = ("" if found.p_value < 1e-300 else "= ") + p_text(found.p_value)
        return [
            Text(key, statement=claim, alpha=alpha, p=p_value),
            f"  {Text(f'test.{found.method}', statistic=found.statistic, df=found.df)}",
            f"  {Text('test.effect', effect=found.effect)}",
            *([Text("test.no_proof")] if found.p_value > alpha else self._read()._doubts()),
            Text("data.used", used=found.rows, rows=len(self._table)),
            *read,
        ]
