"""The result of `falsify`."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

from perpend._support.charts import BarChart
from perpend._support.frames import frame_of
from perpend._support.results import Result
from perpend.data import (
    Dataset,
    IndependenceTest,
    Outcome,
    Table,
    as_table,
    columns_of_tests,
    p_text,
)
from perpend.graphs import (
    Claim,
    Graph,
    Statement,
    chain,
    graph_notes,
    queryable_core,
    unlisted_notes,
)
from perpend.messages import Listing, Text, aligned


@dataclass(frozen=True)
class Repair:
    """One more edge that would mend a graph which the data reject.

    Attributes
    ----------
    edges : tuple of (str, str, str)
        Alternative edges between one pair of nodes, among which the data cannot choose.
    failures_left : int
        How many statements still fail with this repair and those before it.

    Examples
    --------
    >>> import perpend as pp
    >>> rows = pp.sample(pp.example_model("chain"), 1000)
    >>> repair = pp.falsify(pp.graph("rain -> wet; slip"), rows, tiers=["wet", "slip"]).repairs[0]
    >>> repair.edges, repair.failures_left
    ((('wet', '->', 'slip'),), 0)
    """

    edges: tuple[tuple[str, str, str], ...]
    failures_left: int

    def __str__(self) -> str:
        choices: list[object] = []
        for a, mark, b in self.edges:
            text = chain([a, b], [mark])
            choices.append(Text("repair.hidden", edge=text) if mark == "<->" else text)
        listed = Listing(choices, len(choices), joint="list.or")
        return str(Text("repair.line", choices=listed, left=self.failures_left))


class Falsification(Result):
    """The tests of a graph against data, from `falsify`, with the edges that would mend it.

    Attributes
    ----------
    tests : tuple of IndependenceTest
        All the tests, worst first.
    rejected, explained, untestable : tuple of Statement
        The statements that fail, that fail only through missing values, and that have no test.
    adjusted_p_values : mapping of Statement to float
        Holm's p-value for each statement that could be tested.
    repairs : tuple of Repair
        Up to five edges that together mend the most failures.
    method : str
        The method that was asked for.
    assumptions, notes : tuple of str
        What the p-values rest on, and what speaks against that.
    table : Table
        The columns that were tested.

    Examples
    --------
    >>> import perpend as pp
    >>> rows = pp.sample(pp.example_model("chain"), 1000)
    >>> report = pp.falsify(pp.graph("rain -> wet -> slip"), rows)
    >>> report.rejected, report.method, report.tests[0].method
    ((), 'auto', 'g2')
    """

    def __init__(
        self,
        graph: Graph,
        outcomes: Mapping[Claim, Outcome],
        adjusted: Sequence[float],
        alpha: float,
        repairs: Sequence[Repair],
        table: Dataset,
        method: str = "auto",
        doubts: Sequence[Text] = (),
    ) -> None:
        self._graph, self._outcomes, self._adjusted = graph, outcomes, adjusted
        self._claims = list(outcomes)
        self._tests = tuple(IndependenceTest(*each, table) for each in outcomes.items())
        self._alpha, self._repairs, self._table = alpha, tuple(repairs), table
        self._method, self._doubts = method, doubts
        failed = self._claims[: sum(p_value <= alpha for p_value in adjusted)]
        self._rejected = [claim for claim in failed if not outcomes[claim].explained_by]
        self._explained = [claim for claim in failed if outcomes[claim].explained_by]

    @property
    def tests(self) -> tuple[IndependenceTest, ...]:
        """All the tests, worst first, and last those that are untestable."""
        return self._tests

    @property
    def rejected(self) -> tuple[Statement, ...]:
        """The statements that the data reject, worst first."""
        return tuple(Statement(*claim[:3]) for claim in self._rejected)

    @property
    def explained(self) -> tuple[Statement, ...]:
        """The statements that fail in the complete rows only because of the missing values."""
        return tuple(Statement(*claim[:3]) for claim in self._explained)

    @property
    def untestable(self) -> tuple[Statement, ...]:
        """The statements that the data cannot test. Each one's test has the `reason`."""
        return tuple(test.statement for test in self._tests[len(self._adjusted) :])

    @cached_property
    def adjusted_p_values(self) -> Mapping[Statement, float]:
        """Holm's p-value for each statement that could be tested."""
        pairs = zip(self._tests, self._adjusted, strict=False)
        return MappingProxyType({test.statement: p_value for test, p_value in pairs})

    @property
    def repairs(self) -> tuple[Repair, ...]:
        """Up to five edges that together mend the most failures, the most useful first."""
        return self._repairs

    @property
    def table(self) -> Table:
        """The columns that were tested, as they were read."""
        return as_table(self._table)

    @property
    def method(self) -> str:
        """The method that was asked for. Each of the `tests` names the test that it got."""
        return self._method

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the p-values rest on, as sentences."""
        assumed = []
        for outcome in self._outcomes.values():
            assumed += outcome.assumptions(self._table.total)
        return tuple(_distinct(assumed))

    @property
    def notes(self) -> tuple[str, ...]:
        """What speaks against those assumptions, and what else bears on the result."""
        core = queryable_core(self._graph)
        notes = [*graph_notes(core), *unlisted_notes(core), *self._doubts]
        if self._rejected:
            notes += self._table.notes_on_codes()
        for outcome in self._outcomes.values():
            if not outcome.explained_by:
                notes += outcome.notes
        return tuple(_distinct(notes))

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        tests = [
            test.to_dict() | {"adjusted_p_value": p_value}
            for test, p_value in zip(self._tests, self._all_adjusted(), strict=True)
        ]
        return {
            "alpha": self._alpha,
            "method": self._method,
            "rejected": [statement.to_dict() for statement in self.rejected],
            "explained": [statement.to_dict() for statement in self.explained],
            "tests": tests,
            "repairs": [
                {"edges": list(map(list, each.edges)), "failures_left": each.failures_left}
                for each in self._repairs
            ],
            "table": self._table.to_dict(),
            "assumptions": list(self.assumptions),
            "notes": list(self.notes),
        }

    def to_frame(self) -> Any:
        """The `tests` as a pandas data frame, with Holm's p-value and the verdict of each."""
        rejected = set(self._rejected)
        verdicts = {
            "adjusted_p_value": self._all_adjusted(),
            "rejected": [claim in rejected for claim in self._claims],
        }
        return frame_of(columns_of_tests(self._tests) | verdicts)

    def _all_adjusted(self) -> list[float | None]:
        untestable = self._tests[len(self._adjusted) :]
        return [*self._adjusted, *(None for _ in untestable)]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "adjusted_p_values"}

    def _picture_(self) -> BarChart:
        from perpend.learning.falsification._chart import falsification_chart

        return falsification_chart(self)

    def __repr__(self) -> str:
        counts = f"{len(self._rejected):,} of {len(self._tests):,}"
        blame = f", {len(self._explained):,} explained by missing values" if self._explained else ""
        return f"<Falsification: {counts} statements rejected{blame}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines_(20)))

    def _lines_(self, limit: int) -> list[object]:
        most = limit or sys.maxsize
        tested, untestable = len(self._adjusted), self._claims[len(self._adjusted) :]
        if not tested:
            lines: list[object] = [Text("falsify.no_test" if untestable else "falsify.nothing")]
        else:
            key = "falsify.rejected" if self._rejected else "falsify.kept"
            lines = [Text(key, count=len(self._rejected), tested=tested, alpha=self._alpha)]
            lines += self._rows(most)
        if self._repairs:
            lines += [Text("falsify.repairs"), *Listing(self._repairs, len(self._repairs)).rows()]
        elif self._rejected:
            lines.append(Text("falsify.no_repair"))
        if self._explained:
            reasons: list[tuple[Claim, object]]
            reasons = [(claim, self._outcomes[claim].notes[-1]) for claim in self._explained]
            lines += [Text("falsify.explained"), *_with_reasons(reasons, most)]
        if untestable:
            reasons = [(claim, self._outcomes[claim].reason) for claim in untestable]
            lines += [Text("falsify.untestable"), *_with_reasons(reasons, most)]
        if tested and not self._rejected:
            lines.append(Text("falsify.no_proof"))
        notes = self.notes
        lines += notes[:most]
        if notes[most:]:
            lines.append(Text("list.more", rest=len(notes) - most))
        if tested:
            lines += [Text("test.assumed"), *(f"  {each}" for each in self.assumptions)]
        return [*lines, Text("falsify.rows", rows=self._table.total), *self._table.brief_summary()]

    def _rows(self, most: int) -> list[str]:
        heads = ("p", "holm", "effect", "count", "test", "statement")
        rows: list[list[object]] = [["", *(Text(f"falsify.{head}") for head in heads)]]
        for claim, adjusted in zip(self._claims[:most], self._adjusted, strict=False):
            test = self._outcomes[claim]
            key = "falsify.blanks" if test.explained_by else "falsify.failed"
            verdict = Text(key) if adjusted <= self._alpha else ""
            numbers = p_text(test.p_value or 0), p_text(adjusted), f"{test.effect:.2f}"
            method = Text(f"tested_by.{test.method}")
            rows.append([verdict, *numbers, f"{test.rows:,}", method, claim])
        shown = aligned(rows if self._rejected or self._explained else (row[1:] for row in rows))
        if len(self._adjusted) > most:
            shown.append(f"  {Text('list.more', rest=len(self._adjusted) - most)}")
        return shown


def _distinct(sentences: Iterable[Text]) -> Iterable[str]:
    return dict.fromkeys(map(str, sentences))


def _with_reasons(reasons: Sequence[tuple[Claim, object]], most: int) -> list[str]:
    items = (Text("falsify.why", statement=claim, reason=str(why)) for claim, why in reasons)
    return Listing(items, len(reasons), most).rows()
