"""The result of `falsify`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

from perpend.data import IndependenceTest, Table, p_text
from perpend.graphs import Graph, Statement, chain, core_of, graph_notes, unlisted_notes
from perpend.messages import Listing, Readable, Text, table


@dataclass(frozen=True)
class Repair:
    """One more edge for a graph. The data cannot choose among the `edges`, which join one pair."""

    edges: tuple[tuple[str, str, str], ...]
    failures_left: int
    """How many statements still fail with this repair and those before it."""

    def __str__(self) -> str:
        choices = [
            Text("repair.hidden", edge=text) if mark == "<->" else text
            for a, mark, b in self.edges
            for text in [chain([a, b], [mark])]
        ]
        listed = Listing(choices, len(choices), joint="list.or")
        return str(Text("repair.line", choices=listed, left=self.failures_left))


class Falsification(Readable):
    """What `falsify` gives."""

    def __init__(
        self,
        graph: Graph,
        tests: Sequence[IndependenceTest],
        adjusted: Sequence[float],
        alpha: float,
        repairs: Sequence[Repair],
        table: Table,
    ) -> None:
        self._graph, self._tests, self._adjusted = graph, tuple(tests), adjusted
        self._alpha, self._repairs, self._table = alpha, tuple(repairs), table
        self._failures = sum(p_value <= alpha for p_value in adjusted)

    @property
    def tests(self) -> tuple[IndependenceTest, ...]:
        """All of them, worst first, and last those that are untestable."""
        return self._tests

    @property
    def rejected(self) -> tuple[Statement, ...]:
        """Worst first."""
        return tuple(test.statement for test in self._tests[: self._failures])

    @property
    def untestable(self) -> tuple[Statement, ...]:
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
        return self._table

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        adjusted = [*self._adjusted, *[None] * (len(self._tests) - len(self._adjusted))]
        tests = [
            test.to_dict() | {"adjusted_p_value": p_value}
            for test, p_value in zip(self._tests, adjusted, strict=True)
        ]
        return {
            "alpha": self._alpha,
            "rejected": [statement.to_dict() for statement in self.rejected],
            "tests": tests,
            "repairs": [
                {"edges": list(map(list, each.edges)), "failures_left": each.failures_left}
                for each in self._repairs
            ],
            "table": self._table.to_dict(),
            "notes": list(map(str, self._notes())),
        }

    def _notes(self) -> list[Text]:
        core = core_of(self._graph)
        doubts = self._table._doubts() if self._failures else []
        return graph_notes(core) + unlisted_notes(core) + doubts

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "adjusted_p_values"}

    def __repr__(self) -> str:
        return f"<Falsification: {self._failures:,} of {len(self._tests):,} statements rejected>"

    def __str__(self) -> str:
        return "\n".join(map(str, self._lines(20)))

    def _lines(self, most: int) -> list[object]:
        tested, untestable = len(self._adjusted), self._tests[len(self._adjusted) :]
        if not tested:
            lines: list[object] = [Text("falsify.no_test" if untestable else "falsify.nothing")]
        else:
            key = "falsify.rejected" if self._failures else "falsify.kept"
            lines = [Text(key, count=self._failures, tested=tested, alpha=self._alpha)]
            lines += self._rows(most)
        if self._repairs:
            lines += [Text("falsify.repairs"), *Listing(self._repairs, len(self._repairs)).rows()]
        if untestable:
            items = (Text("falsify.why", statement=t._claim, reason=t.reason) for t in untestable)
            lines += [Text("falsify.untestable"), *Listing(items, len(untestable), most).rows()]
        lines += [Text("falsify.no_proof")] * (tested > 0 == self._failures)
        return [
            *lines,
            *self._notes(),
            Text("falsify.rows", rows=len(self._table)),
            *self._table._lines(),
        ]

    def _rows(self, most: int) -> list[str]:
        heads = [
            "",
            *(Text(f"falsify.{head}") for head in ("p", "holm", "effect", "count", "test")),
        ]
        rows: list[list[object]] = [[*heads, Text("falsify.statement")]]
        for place, (test, adjusted) in enumerate(
            zip(self._tests[:most], self._adjusted, strict=False)
        ):
            verdict = Text("falsify.failed") if place < self._failures else ""
            numbers = (
                p_text(test.p_value or 0),
                p_text(adjusted),
                f"{test.effect:.2f}",
                f"{test.rows:,}",
            )
            rows.append([verdict, *numbers, Text(f"tested_by.{test.method}"), test._claim])
        rest = len(self._adjusted) - most
        shown = table(row[not self._failures :] for row in rows)
        return shown + [f"  {Text('list.more', rest=rest)}"] * (rest > 0)
